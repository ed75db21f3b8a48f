/**
 * Asks Pagefind's WebAssembly for a term. It is called directly: pagefind.js would fetch three files for each part,
 * one after another, and would never release a part again.
 */

// A dictionary is a Pagefind index of a single record, whose words are a part's terms, each once. The location at which
// Pagefind finds a term is therefore that term's position in the part.

/** Pagefind's `pf_meta` and its one `pf_index` chunk, unpacked and without their signatures. */
export type Dictionary = { meta: Uint8Array; chunk: Uint8Array };

/** A part has room for one chunk. Pagefind begins another at 20,000 entries, of which each term here takes three. */
export const MAX_DICTIONARY_TERMS = 6000;

/**
 * Pagefind splits words at spaces and punctuation, drops accents and changes case. It leaves "þ" and "ð" alone, so a
 * space is written as the one, and any other such character as the other and its number.
 */
export function toPagefindWord(term: string): string {
  const escaped = (unit: string): string => `ð${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return term.replace(/[^a-z0-9]/g, (unit) => (unit === " " ? "þ" : escaped(unit)));
}

/** The positions of a term in a dictionary, or with "prefix" of all terms that begin with it. */
export type LookUp = (dictionary: Dictionary, term: string, mode: "exact" | "prefix") => number[];

/** The functions that are used, as wasm-bindgen exports them. Bytes and texts are passed as an address and a length. */
type PagefindExports = {
  memory: WebAssembly.Memory;
  __wbindgen_malloc(length: number, alignment: number): number;
  __wbindgen_free(address: number, length: number, alignment: number): void;
  init_pagefind(...meta: number[]): number;
  load_index_chunk(index: number, ...chunk: number[]): number;
  search(index: number, ...textsAndFlags: number[]): [address: number, length: number];
};

type PagefindAnswer = { results: { l: { l: number }[] }[] };

const IMPORTS = { "./pagefind_web_bg.js": { __wbindgen_init_externref_table() {} } };

/** Pagefind has no call that frees an index. Past this much memory, the whole instance makes way for a new one. */
const MAX_MEMORY_BYTES = 32 * 2 ** 20;

function startInstance(module: WebAssembly.Module): { lookUp: LookUp; memory: WebAssembly.Memory } {
  const pagefind = new WebAssembly.Instance(module, IMPORTS).exports as unknown as PagefindExports;
  const opened = new WeakMap<Dictionary, number>();

  /** Pagefind frees what it is passed. */
  function pass(bytes: Uint8Array): number[] {
    const address = pagefind.__wbindgen_malloc(bytes.length, 1);
    new Uint8Array(pagefind.memory.buffer).set(bytes, address);
    return [address, bytes.length];
  }

  const lookUp: LookUp = (dictionary, term, mode) => {
    const index =
      opened.get(dictionary) ??
      pagefind.load_index_chunk(pagefind.init_pagefind(...pass(dictionary.meta)), ...pass(dictionary.chunk));
    opened.set(dictionary, index);
    const word = toPagefindWord(term);
    // The query, the query as typed, the filters and the sort order.
    const texts = [word, word, "{}", ""].flatMap((text) => pass(new TextEncoder().encode(text)));
    const [address, length] = pagefind.search(index, ...texts, Number(mode === "exact"), 0);
    const json = new TextDecoder().decode(new Uint8Array(pagefind.memory.buffer, address, length));
    pagefind.__wbindgen_free(address, length, 1);
    return (JSON.parse(json) as PagefindAnswer).results[0]?.l.map((location) => location.l) ?? [];
  };
  return { lookUp, memory: pagefind.memory };
}

export async function startPagefind(wasm: Uint8Array<ArrayBuffer>): Promise<LookUp> {
  const module = await WebAssembly.compile(wasm);
  let instance = startInstance(module);
  return (dictionary, term, mode) => {
    if (instance.memory.buffer.byteLength > MAX_MEMORY_BYTES) instance = startInstance(module);
    return instance.lookUp(dictionary, term, mode);
  };
}
