import type { Stemmers } from "../analysis/terms.ts";
import { DATA_EXTENSION, WASM_FILE } from "./files.ts";
import {
  decodePart,
  decodeWords,
  fileOf,
  type ListedWord,
  type Manifest,
  type Postings,
  type SiteFacts,
  type StoredPage,
  type WordList,
} from "./format.ts";
import { openPart, type PagefindModule } from "./pagefind.ts";

/** Gives the unpacked bytes of a file below the index folder. */
export type ReadFile = (path: string) => Promise<Uint8Array>;

/** What the build compiles into the engine file. */
export type Compiled = { manifest: Manifest; stemmers: Stemmers; pagefind: PagefindModule };

export type Index = {
  manifest: Manifest;
  stemmers: Stemmers;
  pageCount: number;
  /** For each page, the number of its site. */
  siteOf: Uint32Array;
  postings(term: string): Promise<Postings>;
  /** Those of all terms with this prefix that lie in the same file as `term`, so that nothing more is loaded. */
  postingsNear(prefix: string, term: string): Promise<Postings>;
  page(page: number): Promise<StoredPage>;
  words(list: WordList, file: number): Promise<ListedWord[]>;
  commonWords(): Promise<ListedWord[]>;
  sites(): Promise<SiteFacts[]>;
  /** For each page, its date as the number YYYYMMDD, or 0. */
  dates(): Promise<number[]>;
};

/** Loads each key once. A failure is forgotten, so that the next query tries again. */
function remembered<Value>(load: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
  const values = new Map<string, Promise<Value>>();
  return (key) => {
    let value = values.get(key);
    if (!value) {
      value = load(key);
      values.set(key, value);
      value.catch(() => values.delete(key));
    }
    return value;
  };
}

export function openIndex({ manifest, stemmers, pagefind }: Compiled, readFile: ReadFile): Index {
  const read = (name: string): Promise<Uint8Array> => readFile(`${manifest.version}/${name}${DATA_EXTENSION}`);
  const readText = async (name: string): Promise<string> => new TextDecoder().decode(await read(name));
  const json = remembered(async (name) => JSON.parse(await readText(name)));
  const words = remembered(async (name) => decodeWords(await readText(name)));
  const wasm = remembered(readFile);
  const part = remembered(async (name) => {
    const [bytes, code] = await Promise.all([read(name), wasm(WASM_FILE)]);
    const decoded = decodePart(bytes);
    return { locations: decoded.locations, locate: await openPart(pagefind, code, decoded) };
  });

  async function postingsNear(prefix: string, term: string): Promise<Postings> {
    const file = fileOf(manifest.starts.terms, term);
    if (file < 0) return { pages: new Uint32Array(), impacts: new Uint8Array() };
    const { locations, locate } = await part(`terms/${file}`);
    const found = await locate(prefix);
    return {
      pages: new Uint32Array(found.map((location) => locations.pages[location] ?? 0)),
      impacts: new Uint8Array(found.map((location) => locations.impacts[location] ?? 0)),
    };
  }

  const pageCount = manifest.sitePages.reduce((sum, pages) => sum + pages, 0);
  const siteOf = new Uint32Array(pageCount);
  let first = 0;
  for (const [site, pages] of manifest.sitePages.entries()) {
    siteOf.fill(site, first, first + pages);
    first += pages;
  }

  return {
    manifest,
    stemmers,
    pageCount,
    siteOf,
    postings: remembered((term) => postingsNear(term, term)),
    postingsNear,
    page: async (page) =>
      (await json(`pages/${Math.floor(page / manifest.pagesPerFile)}`))[page % manifest.pagesPerFile],
    words: (list, file) => words(`${list}/${file}`),
    commonWords: () => words("common"),
    sites: () => json("sites"),
    dates: () => json("dates"),
  };
}
