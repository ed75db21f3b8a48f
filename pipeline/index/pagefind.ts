import { PAGEFIND_VERSION } from "./files.ts";
import type { Part } from "./format.ts";

/**
 * Runs Pagefind's search API on parts that are already in memory. Left to itself, it would fetch three files per part,
 * one after another, and answer a failed fetch with an empty result.
 */

export type PagefindModule = {
  createInstance(options: { basePath: string }): {
    search(term: string): Promise<{ results: { words: number[] }[] }>;
  };
};

/** The locations of a term in a part's record. */
export type Locate = (term: string) => Promise<number[]>;

const ENTRY = { version: PAGEFIND_VERSION, languages: { unknown: { hash: "part", wasm: null, page_count: 1 } } };

const mounted: { part: Part; wasm: Uint8Array }[] = [];

/** Stands in for `fetch` inside pagefind.js. */
export async function fetchMounted(address: string): Promise<object> {
  const mount = mounted[Number(address.split("/")[1])];
  if (!mount) throw new Error(`Pagefind asked for ${address}, which belongs to no part.`);
  const { part, wasm } = mount;
  const bytes = address.endsWith(".pf_meta") ? part.meta : address.endsWith(".pf_index") ? part.chunk : wasm;
  return { ok: true, json: async () => ENTRY, arrayBuffer: async () => bytes };
}

/** Stands in for `setTimeout` inside pagefind.js, which checks only every 50 ms whether an index is ready. */
export function pollAtOnce(callback: () => void): void {
  setTimeout(callback, 0);
}

/** Stands in for `Intl` inside pagefind.js. Terms need no segmenter, and the first one is slow to start. */
export const withoutSegmenter = { getCanonicalLocales: Intl.getCanonicalLocales };

let firstReady: Promise<unknown> | undefined;

export async function openPart(pagefind: PagefindModule, wasm: Uint8Array, part: Part): Promise<Locate> {
  // Instances share the WebAssembly module that the first one starts. Two starts at once would overwrite each other.
  if (firstReady) await firstReady;
  const instance = pagefind.createInstance({ basePath: `/${mounted.push({ part, wasm }) - 1}/` });
  firstReady ??= instance.search("");
  return async (term) => (await instance.search(term)).results[0]?.words ?? [];
}
