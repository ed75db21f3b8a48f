/** A worker thread of the build. An error loses its class between threads, so one for the operator goes back as text. */

import { UserError } from "../../errors.ts";
import { writeBatch } from "./batch.ts";
import { writeParts } from "./parts.ts";
import { writeWordLists } from "./word-lists.ts";

const STEPS = { batch: writeBatch, parts: writeParts, wordLists: writeWordLists };

type StepName = keyof typeof STEPS;
export type RunStep = <Name extends StepName>(
  name: Name,
  task: Parameters<(typeof STEPS)[Name]>[0],
) => ReturnType<(typeof STEPS)[Name]>;

export const runStep = ((name, task) => STEPS[name](task as never)) as RunStep;

export type StepReply = { result: unknown } | { refusal: string };

export default async function work(step: Parameters<typeof runStep>): Promise<StepReply> {
  try {
    return { result: await runStep(...step) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}
