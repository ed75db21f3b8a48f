import type { Fault } from "../settings/fault.ts";

/** One line of `findling doctor`. `run` gives a fault or a false value for each thing that it looks at. */
export type Check = { name: string; run: () => Promise<(Fault | false | undefined)[]> };

/** GitHub shows a setting only to the repository's administrators. The message says how to look at it by hand. */
export class NeedsToken extends Error {}
