/** Runs the steps of a build on worker threads, or for a single one in this thread. Each does one step at a time. */
import { getCompileCacheDir } from "node:module";
import { extname } from "node:path";
import pLimit from "p-limit";
import { toPortable } from "./source.ts";
import type * as Steps from "./steps.ts";

type Threads = Pick<typeof Steps, keyof typeof Steps> & AsyncDisposable;

/** Far more than a thread needs. The lower its limit, the less garbage V8 lets a heap gather. */
const HEAP = { maxOldGenerationSizeMb: 1200, maxYoungGenerationSizeMb: 48 };

async function inThisThread(): Promise<Threads> {
  const [steps, limit] = [await import("./steps.ts"), pLimit(1)];
  return {
    writeSeries: (task) => limit(steps.writeSeries, task),
    writeParts: (task) => limit(steps.writeParts, task),
    writeWordLists: (task) => limit(steps.writeWordLists, task),
    // After a failure, nothing may go on writing into a folder that is about to be deleted.
    async [Symbol.asyncDispose]() {
      limit.clearQueue();
      await limit(() => {});
    },
  };
}

export async function startThreads(count: number): Promise<Threads> {
  if (count === 1) return inThisThread();
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: new URL(`./steps${extname(import.meta.url)}`, import.meta.url).href,
    minThreads: count,
    maxThreads: count,
    recordTiming: false,
    resourceLimits: HEAP,
    // A worker does not inherit the cache of compiled code.
    env: { ...process.env, NODE_COMPILE_CACHE: getCompileCacheDir() ?? "" },
  });
  return {
    writeSeries: (task) => pool.run({ ...task, source: toPortable(task.source) }, { name: "writeSeries" }),
    writeParts: (task) => pool.run(task, { name: "writeParts" }),
    writeWordLists: (task) => pool.run(task, { name: "writeWordLists" }),
    [Symbol.asyncDispose]: () => pool.destroy(),
  };
}
