import { answer } from "./engine.ts";
import { type Compiled, openIndex, type ReadFile } from "./reader.ts";
import type { Search, SearchAnswer, SearchFailure, SearchRequest } from "./types.ts";

/** The entry of the engine file. In a worker it answers messages; the command line calls `connect`. */

export type Question = { id: number; request: SearchRequest };
export type Reply = { id: number; answer: SearchAnswer } | { id: number; failure: SearchFailure; message: string };

export type Connect = (readFile: ReadFile) => Search;

const TIMEOUT_MS = 30_000;

class Replaced extends Error {}

async function download(path: string): Promise<Uint8Array> {
  const response = await fetch(new URL(path, location.href), { signal: AbortSignal.timeout(TIMEOUT_MS) });
  // Some hosts answer for a missing file with the start page.
  if ([404, 410].includes(response.status) || (response.ok && response.headers.get("content-type")?.includes("html"))) {
    throw new Replaced(`${path} is no longer there.`);
  }
  if (!response.ok) throw new Error(`${path} was answered with status ${response.status}.`);
  const unpacked = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unpacked.arrayBuffer());
}

export function start(compiled: Compiled): Connect {
  const connect: Connect = (readFile) => {
    const index = openIndex(compiled, readFile);
    index.warmUp();
    return (request) => answer(index, request);
  };

  if ("WorkerGlobalScope" in globalThis) {
    const search = connect(download);
    addEventListener("message", async ({ data: { id, request } }: MessageEvent<Question>) => {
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
  return connect;
}
