/** The steps of a build that a thread can be given. */
import { writeWordLists } from "../word-lists.ts";
import { writeParts } from "./parts.ts";
import { writeSeries } from "./series.ts";

const STEPS = { series: writeSeries, parts: writeParts, wordLists: writeWordLists };

type StepName = keyof typeof STEPS;
export type RunStep = <Name extends StepName>(
  name: Name,
  task: Parameters<(typeof STEPS)[Name]>[0],
) => ReturnType<(typeof STEPS)[Name]>;

export const runStep = ((name, task) => STEPS[name](task as never)) as RunStep;
