import { TIMEOUT_MS, WASM_FILE } from "../index/files.ts";
import { type Compiled, openIndex, type ReadFile } from "../index/reader.ts";
import { answer } from "./engine.ts";
import type { Search, SearchAnswer, SearchFailure, SearchRequest } from "./types.ts";

/** The entry of the engine file. In a worker it answers messages; the command line calls `connect`. */

export type Question = { id: number; request: SearchRequest };
/** A file that the page began to download before the worker was running. No bytes where that failed. */
export type Preloaded = { path: string; bytes?: ArrayBuffer };
export type Reply = { id: number; answer: SearchAnswer } | { id: number; failure: SearchFailure; message: string };

export type Connect = (readFile: ReadFile) => Search;

class Replaced extends Error {}

async function unpack(response: Response): Promise<Uint8Array> {
  const unpacked = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unpacked.arrayBuffer());
}

const CONNECTIONS_PER_POOL = 6;
let underWay = 0;

function usesHttp1(): boolean {
  const [earlier] = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  return earlier?.nextHopProtocol.startsWith("http/1") ?? false;
}

/**
 * Over HTTP/1 a browser sends six requests at a time, so ten results would take two round trips. Requests without
 * credentials get connections of their own. A site behind a login refuses those, and is asked again with them.
 */
async function request(path: string): Promise<Response> {
  const send = (credentials: RequestCredentials): Promise<Response> =>
    fetch(new URL(path, location.href), { credentials, signal: AbortSignal.timeout(TIMEOUT_MS) });
  try {
    const isBeyondPool = ++underWay > CONNECTIONS_PER_POOL && usesHttp1();
    const response = isBeyondPool ? await send("omit").catch(() => undefined) : undefined;
    return response?.ok && !response.redirected ? response : await send("same-origin");
  } finally {
    underWay--;
  }
}

async function download(path: string): Promise<Uint8Array> {
  const response = await request(path);
  // Some hosts answer for a missing file with the start page.
  if ([404, 410].includes(response.status) || (response.ok && response.headers.get("content-type")?.includes("html"))) {
    throw new Replaced(`${path} is no longer there.`);
  }
  if (!response.ok) throw new Error(`${path} was answered with status ${response.status}.`);
  return unpack(response);
}

function serve(connect: Connect): void {
  let receive: (preloaded: Preloaded) => void;
  const preloaded = new Promise<Preloaded>((resolve) => {
    receive = resolve;
  });
  const search = connect(async (path) => {
    const file = path === WASM_FILE ? await preloaded : undefined;
    return file?.path === path && file.bytes
      ? unpack(new Response(file.bytes)).catch(() => download(path))
      : download(path);
  });

  addEventListener("message", async ({ data }: MessageEvent<Question | Preloaded>) => {
    if ("path" in data) return receive(data);
    const { id, request } = data;
    const reply: Reply = await search(request).then(
      (answer) => ({ id, answer }),
      (error) => ({
        id,
        failure: error instanceof Replaced ? "IndexReplaced" : "IndexUnreachable",
        message: `${error}`,
      }),
    );
    postMessage(reply);
  });
}

export function start(compiled: Compiled): Connect {
  const connect: Connect = (readFile) => {
    const index = openIndex(compiled, readFile);
    return (request) => answer(index, request);
  };
  if ("WorkerGlobalScope" in globalThis) serve(connect);
  return connect;
}
