import type { GitHub } from "../../github/api.ts";
import type { Config } from "../../registry/schemas.ts";
import type { Fault } from "../fault.ts";

export type Installation = { github: GitHub; hasToken: boolean; config: Config; dataDir: string };

/** For each thing that a check looks at, a fault or a false value. */
export type Faults = (Fault | false | undefined)[];

/** One line of `findling doctor`. */
export type Check = { name: string; run: () => Promise<Faults> };

/** GitHub shows a setting only to the repository's administrators. The message says how to look at it by hand. */
export class NeedsToken extends Error {}
