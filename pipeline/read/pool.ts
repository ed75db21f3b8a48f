/** Reads pages and listings off the main thread, where a hostile one can be ended. */
import { getCompileCacheDir } from "node:module";
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import pLimit from "p-limit";
import { Piscina } from "piscina";
import { codeOf } from "../errors.ts";
import type { PageSource } from "../extract/types.ts";
import type { Packed } from "../net/unpack.ts";
import { SECOND } from "../policy/limits.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
import type { ListingTask, ReadListing } from "./listing.ts";
import type { PageTask, ReadPage } from "./page.ts";
import type { Job } from "./worker.ts";

export type Reader = {
  page: (task: PageTask & Packed) => Promise<ReadPage | Refusal>;
  listing: (task: ListingTask & Packed) => Promise<ReadListing | Refusal>;
  proofs: (task: PageSource & Packed) => Promise<string[] | Refusal>;
} & AsyncDisposable;

export type ReaderOptions = {
  /** Receives the stack of an exception in a worker. By default it goes to standard error. */
  log?: (message: string) => void;
  /** The workers' module. Tests pass one that misbehaves. */
  worker?: URL;
};

const DEADLINE_MS: Record<Job["kind"], number> = { page: 5 * SECOND, proofs: 5 * SECOND, listing: 15 * SECOND };
const WORKER_HEAP_MB = 384;
const WORKER_YOUNG_HEAP_MB = 32;
const MAX_WORKERS = Math.max(2, Math.min(availableParallelism(), 4));
// Each worker costs about 200 MB and compiles the extractor anew, so one is added only when a task has waited or run this long.
const LONG_WAIT_MS = 1.8 * SECOND;
// Until then the first worker is still being compiled and gets faster, so a queue is no reason for a second.
const WARM_AFTER_JOBS = 1000;
const EXTRA_WORKER_IDLE_MS = 30 * SECOND;
const OUT_OF_MEMORY = "ERR_WORKER_OUT_OF_MEMORY";
const WORKER = new URL(`./worker${extname(import.meta.url)}`, import.meta.url);

export function createReader({ log = console.error, worker = WORKER }: ReaderOptions = {}): Reader {
  // The pool starts a worker for each task that it is given at once, so tasks wait here.
  const queue = pLimit(1);
  const onStart = new Map<number, () => void>();
  let pool: Piscina | undefined;
  let jobs = 0;

  function addWorker(): void {
    queue.concurrency = Math.min(queue.concurrency + 1, MAX_WORKERS);
  }

  function startPool(): Piscina {
    const started = new Piscina({
      filename: worker.href,
      minThreads: 1,
      maxThreads: MAX_WORKERS,
      idleTimeout: EXTRA_WORKER_IDLE_MS,
      recordTiming: false,
      // A worker does not inherit the cache of compiled code.
      env: { NODE_COMPILE_CACHE: getCompileCacheDir() ?? "" },
      resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB, maxYoungGenerationSizeMb: WORKER_YOUNG_HEAP_MB },
    });
    // A worker may also run out of memory just after a job. The pool replaces it.
    started.on("error", (error) => {
      if (codeOf(error) !== OUT_OF_MEMORY) throw error;
    });
    return started.on("message", (id: number) => onStart.get(id)?.());
  }

  /** The deadline runs from the moment at which a worker takes the job up, so a worker's start does not count. */
  async function runInWorker<T>(job: Job): Promise<T | Refusal> {
    const controller = new AbortController();
    let timers: NodeJS.Timeout[] = [];
    onStart.set(job.id, () => {
      timers = [setTimeout(() => controller.abort(), DEADLINE_MS[job.kind]), setTimeout(addWorker, LONG_WAIT_MS)];
    });
    try {
      pool ??= startPool();
      return await pool.run(job, { signal: controller.signal });
    } catch (error) {
      if (controller.signal.aborted) return refuse("too-complex", `over ${DEADLINE_MS[job.kind] / SECOND} s`);
      if (codeOf(error) === OUT_OF_MEMORY) return refuse("too-complex", `over ${WORKER_HEAP_MB} MB`);
      log(
        `A bug in Findling kept ${job.task.url} from being read. Please report it.\n${(error as Error)?.stack ?? error}`,
      );
      return refuse("internal-error");
    } finally {
      timers.forEach(clearTimeout);
      onStart.delete(job.id);
    }
  }

  function run<T>(job: Job): Promise<T | Refusal> {
    const queued = performance.now();
    return queue(async () => {
      if (job.id >= WARM_AFTER_JOBS && performance.now() - queued > LONG_WAIT_MS * queue.concurrency) addWorker();
      const result = await runInWorker<T>(job);
      if (queue.pendingCount === 0 && queue.activeCount === 1) queue.concurrency = 1;
      return result;
    });
  }

  return {
    page: (task) => run({ id: jobs++, kind: "page", task }),
    listing: (task) => run({ id: jobs++, kind: "listing", task }),
    proofs: (task) => run({ id: jobs++, kind: "proofs", task }),
    async [Symbol.asyncDispose]() {
      queue.clearQueue();
      await pool?.destroy();
    },
  };
}
