/** Reads a built index, a file at a time. It is given the functions that fetch files, and does no I/O itself. */
import { BUILT_IN_STEMMERS, type StemmerGroup, stemmerGroups } from "../analysis/stemmers.ts";
import { FIELD, type Stemmers } from "../analysis/terms.ts";
import { countUpTo, parseJson, startsOf } from "./bytes.ts";
import { type DateOf, decodeDates } from "./dates.ts";
import { DATA_FILE, WASM_FILE } from "./files.ts";
import { labelOf, type ValueName } from "./labels.ts";
import { fileOf, type Manifest } from "./manifest.ts";
import type { PageSet } from "./page-set.ts";
import { type LookUp, startPagefind } from "./pagefind/look-up.ts";
import { type Block, decodeBlock, decodePart, type Postings } from "./postings.ts";
import { placeOfPage, type StoredPage } from "./stored-pages.ts";

/** Loads each key once, and keeps the `limit` values that were used last. A failure is forgotten, to be tried again. */
export function createCache<Value>(limit: number): (key: string, load: () => Promise<Value>) => Promise<Value> {
  const values = new Map<string, Promise<Value>>();
  return (key, load) => {
    let value = values.get(key);
    if (!value) {
      value = load();
      value.catch(() => values.delete(key));
    }
    // A Map keeps the order of insertion, so its first key is the one that was used longest ago.
    values.delete(key);
    values.set(key, value);
    if (values.size > limit) values.delete(values.keys().next().value as string);
    return value;
  };
}

// A stemmer that is not at hand is a download, so a search loads only those that its words can need.

type StemmerSource = { atHand: Stemmers; load(group: StemmerGroup): Promise<Stemmers> };

type QueryStemmers = {
  /** One for each language of the index. Until it is loaded, it leaves words as they are. */
  stemmers: Stemmers;
  /** `meanwhile` is called if there is something to wait for. */
  loadStemmers(text: string, meanwhile: () => void): Promise<void>;
};

function createQueryStemmers(fields: string[], source: StemmerSource): QueryStemmers {
  const languages = fields.filter((field) => field !== FIELD.unstemmed);
  const atHand = { ...BUILT_IN_STEMMERS, ...source.atHand };
  const stemmers: Stemmers = Object.fromEntries(
    languages.map((language) => [language, atHand[language] ?? ((word: string) => word)]),
  );
  const missing = new Set(
    stemmerGroups(languages).filter(({ modules }) => Object.keys(modules).some((language) => !atHand[language])),
  );

  async function load(group: StemmerGroup): Promise<void> {
    Object.assign(stemmers, await source.load(group));
    missing.delete(group);
  }

  return {
    stemmers,
    async loadStemmers(text, meanwhile) {
      const loading = [...missing].filter(({ letters }) => letters.test(text)).map(load);
      if (loading.length > 0) meanwhile();
      await Promise.all(loading);
    },
  };
}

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
  /** Every search loads the rough dates, which give only months or years where days would take too much room. */
  dates(precision: "dates" | "roughDates"): Promise<DateOf>;
  /** A file of the word lists, as `decode` makes it. */
  file<Content>(name: string, decode: (bytes: Uint8Array) => Content): Promise<Content>;
};

/** How many decoded files are kept for later queries. */
const KEPT_FILES = 300;

export function openIndex(manifest: Manifest, readFile: ReadFile, stemmers: StemmerSource): Index {
  const [files, pagefind] = [createCache<unknown>(KEPT_FILES), createCache<LookUp>(1)];
  const load = <Content>(name: string, decode: (bytes: Uint8Array) => Content): Promise<Content> =>
    files(name, () => readFile(`${manifest.version}/${name}`).then(decode)) as Promise<Content>;

  const partStarts = manifest.starts.terms ?? [];
  const siteStarts = startsOf(manifest.sitePages);

  async function lists(term: string, prefix?: string): Promise<TermPages[]> {
    const start = partStarts[fileOf(partStarts, term)];
    if (start === undefined) return [];
    const [part, lookUp] = await Promise.all([
      load(DATA_FILE.part(start), decodePart),
      pagefind(WASM_FILE, () => readFile(WASM_FILE).then(startPagefind)),
    ]);
    const positions = lookUp(part.dictionary, prefix ?? term, prefix ? "prefix" : "exact");
    return positions.map(part.list).map(({ head, blocks }) => ({
      count: blocks.reduce((sum, { count }) => sum + count, head.pages.length),
      head,
      blocks,
      load: (block) => load(DATA_FILE.block(start, block.number), (bytes) => decodeBlock(bytes, block)),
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
    dates: async (precision) => (manifest.years ? load(DATA_FILE[precision], decodeDates) : () => 0),
    file: load,
  };
}
