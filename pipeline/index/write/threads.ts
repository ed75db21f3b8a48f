/** Runs the steps of a build on worker threads, or for a single one in this thread. */

import { getCompileCacheDir } from "node:module";
import { extname } from "node:path";
import pLimit from "p-limit";
import { UserError } from "../../errors.ts";
import type { RunStep, StepReply } from "./worker.ts";

type Threads = { run: RunStep } & AsyncDisposable;

/** Far more than a thread needs. The lower its limit, the less garbage V8 lets a heap gather. */
const HEAP = { maxOldGenerationSizeMb: 1200, maxYoungGenerationSizeMb: 48 };

/** Two steps take turns, so that one has work to do while the other waits for Pagefind. */
async function inThisThread(): Promise<Threads> {
  const [{ runStep }, limit] = [await import("./worker.ts"), pLimit(2)];
  return {
    run: ((name, task) => limit<[], unknown>(() => runStep(name, task))) as RunStep,
    // After a failure, nothing may go on writing into a folder that is about to be deleted.
    async [Symbol.asyncDispose]() {
      limit.clearQueue();
      limit.concurrency = 1;
      await limit(() => {});
    },
  };
}

export async function startThreads(count: number): Promise<Threads> {
  if (count === 1) return inThisThread();
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: new URL(`./worker${extname(import.meta.url)}`, import.meta.url).href,
    minThreads: count,
    maxThreads: count,
    recordTiming: false,
    resourceLimits: HEAP,
    // A worker does not inherit the cache of compiled code.
    env: { ...process.env, NODE_COMPILE_CACHE: getCompileCacheDir() ?? "" },
  });
  async function run(...step: Parameters<RunStep>): Promise<unknown> {
    const reply: StepReply = await pool.run(step);
    if ("refusal" in reply) throw new UserError(reply.refusal);
    return reply.result;
  }
  return { run: run as RunStep, [Symbol.asyncDispose]: () => pool.destroy() };
}
