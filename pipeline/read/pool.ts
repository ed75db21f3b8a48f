/** Reads pages and listings off the main thread, where a hostile one can be ended. */
import { getCompileCacheDir } from "node:module";
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import pLimit from "p-limit";
import { Piscina } from "piscina";
import { codeOf } from "../errors.ts";
import { SECOND } from "../policy/limits.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
import type { ListingTask, ReadListing } from "./listing.ts";
import type { PageTask, ReadPage } from "./page.ts";
import type { Packed } from "./unpack.ts";

export type Reader = {
  page: (task: PageTask & Packed) => Promise<ReadPage | Refusal>;
  listing: (task: ListingTask & Packed) => Promise<ReadListing | Refusal>;
} & AsyncDisposable;

const PAGE_DEADLINE_MS = 5 * SECOND;
const LISTING_DEADLINE_MS = 15 * SECOND;
const WORKER_HEAP_MB = 384;
const WORKER_NURSERY_MB = 32;
const MAX_WORKERS = 4;
// A worker takes about 200 MB, so another joins only while pages wait so long that the crawl would fall behind its pace.
const LONG_WAIT_MS = 1.8 * SECOND;
const EXTRA_WORKER_IDLE_MS = 3 * SECOND;

export function createReader(): Reader {
  const maxThreads = Math.min(availableParallelism(), MAX_WORKERS);
  // Tasks wait here and not in the pool, so that the deadline counts only their own time.
  const slots = pLimit(1);
  const busy = new Set<Piscina>();
  const all: Piscina[] = [];

  function hire(): Piscina {
    const pool = new Piscina({
      filename: new URL(`./worker${extname(import.meta.url)}`, import.meta.url).href,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: all.length === 0 ? Infinity : EXTRA_WORKER_IDLE_MS,
      recordTiming: false,
      // A worker does not inherit the cache of compiled code.
      env: { NODE_COMPILE_CACHE: getCompileCacheDir() ?? "" },
      resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB, maxYoungGenerationSizeMb: WORKER_NURSERY_MB },
    });
    all.push(pool);
    return pool;
  }

  async function runOn<T>(pool: Piscina, name: string, task: unknown, deadlineMs: number): Promise<T | Refusal> {
    if (pool.threads.length === 0) await pool.run(undefined);
    const controller = new AbortController();
    const deadline = setTimeout(() => controller.abort(), deadlineMs);
    // One slow page must not hold up the other hosts.
    const relief = setTimeout(addSlot, SECOND);
    try {
      return await pool.run(task, { name, signal: controller.signal });
    } catch (error) {
      if (controller.signal.aborted) return refuse("too-complex", `over ${deadlineMs / SECOND} s`);
      return refuse(
        "too-complex",
        codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? `over ${WORKER_HEAP_MB} MB` : undefined,
      );
    } finally {
      clearTimeout(deadline);
      clearTimeout(relief);
    }
  }

  function addSlot(): void {
    slots.concurrency = Math.min(slots.concurrency + 1, Math.max(2, maxThreads));
  }

  function run<T>(name: string, task: unknown, deadlineMs: number): Promise<T | Refusal> {
    const queued = performance.now();
    return slots(async () => {
      if (performance.now() - queued > LONG_WAIT_MS * slots.concurrency) addSlot();
      const pool = all.find((candidate) => !busy.has(candidate)) ?? hire();
      busy.add(pool);
      try {
        return await runOn<T>(pool, name, task, deadlineMs);
      } finally {
        busy.delete(pool);
        if (slots.pendingCount === 0 && busy.size === 0) slots.concurrency = 1;
      }
    });
  }

  return {
    page: (task) => run("page", task, PAGE_DEADLINE_MS),
    listing: (task) => run("listing", task, LISTING_DEADLINE_MS),
    async [Symbol.asyncDispose]() {
      slots.clearQueue();
      await Promise.all(all.map((pool) => pool.destroy()));
    },
  };
}
