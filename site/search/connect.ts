import { ENGINE_FILE, INDEX_FOLDER, TIMEOUT_MS, WASM_FILE } from "../../pipeline/index/files.ts";
import type { Search, SearchAnswer, SearchFailure } from "../../pipeline/search/types.ts";
import type { Preloaded, Question, Reply } from "../../pipeline/search/worker.ts";

type Engine = { search: Search; stop(): void; stopped: boolean };

function failure(name: SearchFailure, message: string): Error {
  return Object.assign(new Error(message), { name });
}

/** The WebAssembly downloads while the worker starts and asks for its first words. If that fails, the worker tries. */
async function preloadWasm(folder: string): Promise<Preloaded> {
  const bytes = await fetch(folder + WASM_FILE, { signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then((response) => response.arrayBuffer())
    .catch(() => undefined);
  return { path: WASM_FILE, bytes };
}

function startEngine(folder: string, query = ""): Engine {
  const worker = new Worker(folder + ENGINE_FILE + query, { type: "module" });
  preloadWasm(folder).then((file) => worker.postMessage(file));
  const waiting = new Map<number, { resolve(answer: SearchAnswer): void; reject(error: Error): void }>();
  let nextId = 0;

  const stop = (error: Error): void => {
    engine.stopped = true;
    worker.terminate();
    for (const { reject } of waiting.values()) reject(error);
    waiting.clear();
  };
  worker.addEventListener("error", () => stop(failure("IndexUnreachable", "The search engine could not be loaded.")));
  worker.addEventListener("message", ({ data: reply }: MessageEvent<Reply>) => {
    if ("answer" in reply) waiting.get(reply.id)?.resolve(reply.answer);
    else waiting.get(reply.id)?.reject(failure(reply.failure, reply.message));
    waiting.delete(reply.id);
  });

  const engine: Engine = {
    stopped: false,
    stop: () => stop(failure("IndexReplaced", "The index has been replaced.")),
    search: (request) =>
      new Promise((resolve, reject) => {
        const question: Question = { id: nextId++, request };
        waiting.set(question.id, { resolve, reject });
        worker.postMessage(question);
      }),
  };
  return engine;
}

/**
 * Starts the search engine in a worker. `base` is the site's root path, with a trailing slash.
 * After `onRestart`, answers may come from another index than those before.
 */
export function connectSearch(base: string, onRestart?: () => void): Search {
  const folder = `${base}${INDEX_FOLDER}/`;
  let engine = startEngine(folder);
  const restart = (query?: string): void => {
    engine = startEngine(folder, query);
    onRestart?.();
  };

  return async (request) => {
    if (engine.stopped) restart();
    const asked = engine;
    try {
      return await asked.search(request);
    } catch (error) {
      if ((error as Error).name !== "IndexReplaced") throw error;
      // After a deploy the engine file names other data. The query string gets it past every cache.
      if (engine === asked) {
        restart(`?${Date.now()}`);
        asked.stop();
      }
      return engine.search(request);
    }
  };
}
