/** The search engine, in a worker so that the page stays responsive. connect.ts is the other end. */
import type { StemmerGroup } from "../../pipeline/analysis/stemmers.ts";
import type { Stemmers } from "../../pipeline/analysis/terms.ts";
import { INDEX_FOLDER, stemmerScript, WASM_FILE } from "../../pipeline/index/files.ts";
import { decodeManifest } from "../../pipeline/index/manifest.ts";
import { type Index, openIndex } from "../../pipeline/index/reader.ts";
import { answer } from "../../pipeline/search/engine.ts";
import type { SearchAnswer, SearchFailure, SearchRequest } from "../../pipeline/search/types.ts";
import { download, failure } from "./download.ts";

/** The page downloads the manifest and the WebAssembly while the worker is starting. No bytes where that failed. */
export type ToWorker =
  { root: string; manifest: string } | { wasm: ArrayBuffer | undefined } | { id: number; request: SearchRequest };
export type FromWorker = { id: number; answer: SearchAnswer } | { id: number; failure: SearchFailure; message: string };

/** Engine.astro declares this. */
declare const stemmersOfPage: Stemmers;

let receiveWasm: (bytes: ArrayBuffer | undefined) => void;
const wasm = new Promise<ArrayBuffer | undefined>((resolve) => {
  receiveWasm = resolve;
});

async function unpack(bytes: ArrayBuffer): Promise<Uint8Array<ArrayBuffer>> {
  const unpacked = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** `root` is the site's whole address. Undefined for an index in another format. */
function open(root: string, text: string): Index | undefined {
  const manifest = decodeManifest(text);
  if (!manifest) return undefined;
  const readFile = async (path: string) =>
    unpack((path === WASM_FILE && (await wasm)) || (await download(`${root}${INDEX_FOLDER}/${path}`)));
  // The version keeps a cached stemmer of an earlier build away from this index.
  const load = async ({ modules }: StemmerGroup): Promise<Stemmers> =>
    (await import(/* @vite-ignore */ `${root}${stemmerScript(Object.keys(modules))}?${manifest.version}`)).default;
  return openIndex(manifest, readFile, { atHand: stemmersOfPage, load });
}

let index: Index | undefined;

async function reply(id: number, request: SearchRequest): Promise<void> {
  try {
    if (!index) throw failure("IndexReplaced", "The index was built by another release of Findling.");
    postMessage({ id, answer: await answer(index, request) } satisfies FromWorker);
  } catch (error) {
    const { name, message } = error as Error;
    // Any other failure may last, as that of importing a stemmer does, so the page has to start another worker.
    if (name !== "IndexReplaced" && name !== "IndexUnreachable") reportError(error);
    else postMessage({ id, failure: name, message } satisfies FromWorker);
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("manifest" in data) index = open(data.root, data.manifest);
  else if ("wasm" in data) receiveWasm(data.wasm);
  else reply(data.id, data.request);
});
