/** The search engine, in a worker so that the page stays responsive. connect.ts is the other end. */
import { WASM_FILE } from "../../pipeline/index/files.ts";
import { decodeManifest } from "../../pipeline/index/manifest.ts";
import { type Index, openIndex } from "../../pipeline/index/reader.ts";
import { answer } from "../../pipeline/search/engine.ts";
import type { SearchAnswer, SearchFailure, SearchRequest } from "../../pipeline/search/types.ts";
import { download, failure } from "./download.ts";

/** The page downloads the manifest and the WebAssembly while the worker is starting. No bytes where that failed. */
export type ToWorker =
  { folder: string; manifest: string } | { wasm: ArrayBuffer | undefined } | { id: number; request: SearchRequest };
export type FromWorker = { id: number; answer: SearchAnswer } | { id: number; failure: SearchFailure; message: string };

let receiveWasm: (bytes: ArrayBuffer | undefined) => void;
const wasm = new Promise<ArrayBuffer | undefined>((resolve) => {
  receiveWasm = resolve;
});

async function unpack(bytes: ArrayBuffer): Promise<Uint8Array<ArrayBuffer>> {
  const unpacked = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

async function open(folder: string, text: string): Promise<Index> {
  const manifest = decodeManifest(text);
  if (!manifest) throw failure("IndexReplaced", "The index was built by another release of Findling.");
  return openIndex(manifest, async (path) =>
    unpack((path === WASM_FILE && (await wasm)) || (await download(folder + path))),
  );
}

let index: Promise<Index>;

async function reply(id: number, request: SearchRequest): Promise<FromWorker> {
  try {
    return { id, answer: await answer(await index, request) };
  } catch (error) {
    const isReplaced = (error as Error).name === "IndexReplaced";
    return { id, failure: isReplaced ? "IndexReplaced" : "IndexUnreachable", message: `${error}` };
  }
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if ("manifest" in data) {
    index = open(data.folder, data.manifest);
    // A stemmer that failed to load cannot be imported again, so the page has to start another worker.
    index.catch((error) => error.name !== "IndexReplaced" && reportError(error));
  } else if ("wasm" in data) receiveWasm(data.wasm);
  else postMessage(await reply(data.id, data.request));
});
