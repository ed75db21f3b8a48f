/** A worker thread of the build. An error loses its class between threads, so one for the operator goes back as text. */
import { UserError } from "../../errors.ts";
import { runStep } from "./steps.ts";

export type StepReply = { result: unknown } | { refusal: string };

export default async function work(step: Parameters<typeof runStep>): Promise<StepReply> {
  try {
    return { result: await runStep(...step) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}
