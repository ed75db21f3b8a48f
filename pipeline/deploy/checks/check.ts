/** What the checks of `findling doctor` have in common. */
import { UserError } from "../../errors.ts";
import { type GitHub, isRefusal } from "../../github/api.ts";
import type { Config } from "../../registry/schemas.ts";
import type { Fault } from "../step.ts";

export type Installation = { github: GitHub; hasToken: boolean; config: Config; dataDir: string };

/** For each thing that a check looks at, a fault or a false value. */
export type Faults = (Fault | false | undefined)[];

/** One line of `findling doctor`. */
export type Check = { name: string; run: () => Promise<Faults> };

/** GitHub shows a setting only to the repository's administrators. `byHand` says where to look instead. */
export class NeedsToken extends UserError {
  constructor(byHand: string) {
    super(`Run this with an administrator's token in GH_TOKEN, or look ${byHand}.`);
  }
}

export function readSetting<T>(read: Promise<T>, byHand: string): Promise<T> {
  return read.catch((error) => Promise.reject(isRefusal(error, 401, 403, 404) ? new NeedsToken(byHand) : error));
}
