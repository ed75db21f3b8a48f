import type { PhraseName } from "./phrases.ts";
import type { SignalName } from "./signals.ts";

/** Every reason for which a block is not main text. */
export type Rule = SignalName | PhraseName | "outside" | "epilogue" | "links" | "date-line" | "empty-section";

/** For each block, the rule that keeps it out of the main text, or undefined if it belongs. */
export type BlockExclusions = (Rule | undefined)[];
