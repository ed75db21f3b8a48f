/** Gives a page the search. It runs the engine in a worker, and keeps it on the newest index. */
import { INDEX_FOLDER, MANIFEST_FILE, WASM_FILE } from "../../pipeline/index/files.ts";
import type { Search, SearchAnswer } from "../../pipeline/search/types.ts";
import { download, failure, TIMEOUT_MS } from "./download.ts";
import type { FromWorker, ToWorker } from "./worker.ts";

/** How old the knowledge of the index may grow. A removed page must not stay in an open tab for long. */
const CHECK_EVERY_MS = 4 * 60_000;

type Engine = { search: Search; stop(error: Error): void };

/** The engine's code, which Engine.astro has put into the page. */
const script = URL.createObjectURL(
  new Blob([JSON.parse(document.getElementById("engine")?.textContent ?? "")], { type: "text/javascript" }),
);

async function readManifest(root: string, cache?: RequestCache): Promise<string> {
  return new TextDecoder().decode(await download(`${root}${INDEX_FOLDER}/${MANIFEST_FILE}`, cache));
}

/** An engine that fails to load or to answer in time stops, and every open search fails with it. */
function startEngine(root: string, manifest: Promise<string>, onStop: () => void): Engine {
  const worker = new Worker(script, { type: "module" });
  const send = (message: ToWorker): void => worker.postMessage(message);
  const waiting = new Map<number, { resolve(answer: SearchAnswer): void; reject(error: Error): void }>();
  let nextId = 0;

  function stop(error: Error): void {
    worker.terminate();
    for (const { reject } of waiting.values()) reject(error);
    waiting.clear();
    onStop();
  }
  const giveUp = (message: string): void => stop(failure("IndexUnreachable", message));

  worker.addEventListener("error", () => giveUp("The search engine could not be loaded."));
  worker.addEventListener("message", ({ data: reply }: MessageEvent<FromWorker>) => {
    if ("answer" in reply) waiting.get(reply.id)?.resolve(reply.answer);
    else waiting.get(reply.id)?.reject(failure(reply.failure, reply.message));
    waiting.delete(reply.id);
  });
  const opened = manifest.then(
    (text) => send({ root, manifest: text }),
    (error) => giveUp(`${error}`),
  );
  download(`${root}${INDEX_FOLDER}/${WASM_FILE}`).then(
    (wasm) => send({ wasm }),
    () => send({ wasm: undefined }),
  );

  const search: Search = (request) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, { resolve, reject });
      setTimeout(() => waiting.has(id) && giveUp("The search engine did not answer."), TIMEOUT_MS);
      opened.then(() => send({ id, request }));
    });
  return { search, stop };
}

/**
 * `base` is the site's root path, with a trailing slash. `onRestart` is called when a newer index has taken over, after
 * which earlier answers are out of date.
 */
export function connectSearch(base: string, onRestart?: () => void): Search {
  const root = location.origin + base;
  let engine: Engine | undefined;
  let manifestInUse: string | undefined;
  let checked = { at: Date.now(), done: Promise.resolve() };

  function start(manifest: Promise<string>): Engine {
    const started = startEngine(root, manifest, () => {
      if (engine === started) engine = undefined;
    });
    manifest.then(noteManifest, () => {});
    return started;
  }

  function noteManifest(text: string): void {
    const isNewer = manifestInUse !== undefined && manifestInUse !== text;
    manifestInUse = text;
    if (isNewer) onRestart?.();
  }

  /** Asks the host, past the browser's cache. Where it cannot be reached, the index in use stays. */
  function check(): Promise<void> {
    const replace = (text: string): void => {
      if (text === manifestInUse) return;
      const old = engine;
      engine = start(Promise.resolve(text));
      old?.stop(failure("IndexReplaced", "The index has been replaced."));
    };
    checked = { at: Date.now(), done: readManifest(root, "no-cache").then(replace, () => {}) };
    return checked.done;
  }

  const checkIfDue = (): Promise<void> => (Date.now() - checked.at >= CHECK_EVERY_MS ? check() : checked.done);
  const checkIfSeen = (): void => void (document.hidden || checkIfDue());
  setInterval(checkIfSeen, CHECK_EVERY_MS / 4);
  document.addEventListener("visibilitychange", checkIfSeen);
  engine = start(readManifest(root));

  const ask: Search = (request) => {
    engine ??= start(readManifest(root, "no-cache"));
    return engine.search(request);
  };
  return async (request) => {
    await checkIfDue();
    try {
      return await ask(request);
    } catch (error) {
      if ((error as Error).name !== "IndexReplaced") throw error;
      await check();
      return ask(request);
    }
  };
}
