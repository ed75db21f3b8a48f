/** Runs the steps of a build on worker threads, or for a single one in this thread. */
import { getCompileCacheDir } from "node:module";
import { extname } from "node:path";
import { toPortable } from "./source.ts";
import * as steps from "./steps.ts";

export type Threads = typeof steps & AsyncDisposable;

export async function startThreads(count: number): Promise<Threads> {
  if (count === 1) return { ...steps, [Symbol.asyncDispose]: async () => {} };
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: new URL(`./steps${extname(import.meta.url)}`, import.meta.url).href,
    minThreads: count,
    maxThreads: count,
    recordTiming: false,
    // A worker does not inherit the cache of compiled code.
    env: { ...process.env, NODE_COMPILE_CACHE: getCompileCacheDir() ?? "" },
  });
  return {
    writeSeries: (task) => pool.run({ ...task, source: toPortable(task.source) }, { name: "writeSeries" }),
    writeParts: (task) => pool.run(task, { name: "writeParts" }),
    [Symbol.asyncDispose]: () => pool.destroy(),
  };
}
