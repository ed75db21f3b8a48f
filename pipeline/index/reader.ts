/** Reads a built index, a file at a time. It is given the functions that fetch files, and does no I/O itself. */
import { parseJson } from "./bytes.ts";
import { createCache } from "./cache.ts";
import { type DateOf, type DatesFile, decodeDates } from "./dates.ts";
import { DATA_EXTENSION, WASM_FILE } from "./files.ts";
import { labelOf, type ValueName } from "./labels.ts";
import { fileOf, type Manifest } from "./manifest.ts";
import type { PageSet } from "./page-set.ts";
import { type LookUp, startPagefind } from "./pagefind/look-up.ts";
import { type Block, blockFile, decodeBlock, decodePart, type Postings, partFile } from "./postings.ts";
import { createQueryStemmers, type QueryStemmers, type StemmerSource } from "./query-stemmers.ts";
import { countUpTo, startsOf } from "./sorted.ts";
import { placeOfPage, type StoredPage } from "./stored-pages.ts";

/** Gives the unpacked bytes of a file below the index folder. */
export type ReadFile = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

/** A term's pages: the best at once, and the others when they are asked for. `count` is that of all. */
export type TermPages = { count: number; head: Postings; blocks: Block[]; load(block: Block): Promise<Postings> };

export type Index = QueryStemmers & {
  manifest: Manifest;
  pageCount: number;
  /** The first page of each site, and last of all the number of pages. */
  siteStarts: Uint32Array;
  siteOf(page: number): number;
  /** Terms of the same part cost one download together. */
  partOf(term: string): number;
  /** One list, or none. With a prefix, those of all terms that begin with it and lie in the same part as `term`. */
  lists(term: string, prefix?: string): Promise<TermPages[]>;
  /** The number of postings in those lists. */
  count(term: string, prefix?: string): Promise<number>;
  pagesWith(name: ValueName, value: string): Promise<PageSet>;
  page(page: number): Promise<StoredPage>;
  dates(file: DatesFile): Promise<DateOf>;
  /** A file of the word lists, as `decode` makes it. */
  file<Content>(name: string, decode: (bytes: Uint8Array) => Content): Promise<Content>;
};

/** How many decoded files are kept for later queries. */
const KEPT_FILES = 300;

export function openIndex(manifest: Manifest, readFile: ReadFile, stemmers: StemmerSource): Index {
  const [files, pagefind] = [createCache<unknown>(KEPT_FILES), createCache<LookUp>(1)];
  const load = <Content>(name: string, decode: (bytes: Uint8Array) => Content): Promise<Content> =>
    files(name, () => readFile(`${manifest.version}/${name}${DATA_EXTENSION}`).then(decode)) as Promise<Content>;

  const partStarts = manifest.starts.terms ?? [];
  const siteStarts = startsOf(manifest.sitePages);

  async function lists(term: string, prefix?: string): Promise<TermPages[]> {
    const start = partStarts[fileOf(partStarts, term)];
    if (start === undefined) return [];
    const [part, lookUp] = await Promise.all([
      load(partFile(start), decodePart),
      pagefind(WASM_FILE, () => readFile(WASM_FILE).then(startPagefind)),
    ]);
    const positions = lookUp(part.dictionary, prefix ?? term, prefix ? "prefix" : "exact");
    return positions.map(part.list).map(({ head, blocks }) => ({
      count: blocks.reduce((sum, { count }) => sum + count, head.pages.length),
      head,
      blocks,
      load: (block) => load(blockFile(start, block.number), (bytes) => decodeBlock(bytes, block)),
    }));
  }

  async function page(number: number): Promise<StoredPage> {
    const [name, position] = placeOfPage(manifest.resultFiles, number);
    return (await load(name, parseJson<StoredPage[]>))[position] as StoredPage;
  }

  return {
    manifest,
    ...createQueryStemmers(manifest.fields, stemmers),
    pageCount: siteStarts[manifest.sitePages.length] ?? 0,
    siteStarts,
    siteOf: (page) => countUpTo(siteStarts, page) - 1,
    partOf: (term) => fileOf(partStarts, term),
    lists,
    count: async (term, prefix) => (await lists(term, prefix)).reduce((sum, { count }) => sum + count, 0),
    pagesWith: async (name, value) => (await lists(labelOf(name, value)))[0]?.head.pages ?? [],
    page,
    dates: async (name) => (manifest.years ? load(name, decodeDates) : () => 0),
    file: load,
  };
}
