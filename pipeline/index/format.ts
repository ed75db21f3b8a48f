import { foldUmlauts } from "../analysis/terms.ts";
import type { SearchResult } from "../search/types.ts";

/** The files of the index, as the build writes them and the search reads them. See docs/index-format.md. */

/** What every query needs. It is compiled into the engine file, so that code and data always belong together. */
export type Manifest = {
  /** The folder of the data files, named after their content. */
  version: string;
  /** Pages are numbered site by site. For each site, its number of pages and of other sites that link to it. */
  sitePages: number[];
  siteLinks: number[];
  /** The fields that pages' words are indexed under. */
  fields: string[];
  pagesPerFile: number;
  /** The key at which each file of a sorted series begins. */
  starts: Record<Series, string[]>;
};

export type WordList = "beginnings" | "endings";
export type Series = "terms" | WordList;

export type StoredPage = Omit<SearchResult, "title" | "excerpt" | "missing" | "alsoOnPage" | "moreFromSite"> & {
  title: string;
  excerpt: string;
};

/** What filters need of a site. Its pages are ordered by language, which `languages` gives as runs. */
export type SiteFacts = { id: string; url: string; tags: string[]; languages: [language: string, pages: number][] };

/** A word as pages spell it. `frequency` is the binary logarithm of how often pages have it. */
export type ListedWord = { word: string; frequency: number; german: boolean };

export function encodeWords(words: ListedWord[]): string {
  const facts = words.map(({ frequency, german }) => frequency * 2 + Number(german));
  return JSON.stringify([words.map(({ word }) => word), facts]);
}

export function decodeWords(text: string): ListedWord[] {
  const [words, facts]: [string[], number[]] = JSON.parse(text);
  return words.map((word, index) => {
    const fact = facts[index] ?? 0;
    return { word, frequency: fact >> 1, german: fact % 2 === 1 };
  });
}

/** What a word list is sorted by. Endings go without inflection, so that all forms of a compound lie together. */
export function sortKey(list: WordList, word: string): string {
  const folded = foldUmlauts(word);
  if (list === "beginnings") return folded;
  return [...folded.replace(/(?<=...)[emnrs]+$/, "")].reverse().join("");
}

/** The number of the file that holds a key, or -1 in an empty series. */
export function fileOf(starts: string[], key: string): number {
  return starts.findLastIndex((start) => start <= key);
}

/** The most prominent place at which a page has a word. */
export const FOUND = { no: 0, inText: 1, inExcerpt: 2, inTitle: 3 } as const;

/** An impact is a byte: six bits for a word's score on a page, in steps, and two for its place. */
const SCORE_STEPS = 16;

export function toImpact(score: number, place: number): number {
  return (Math.min(Math.max(Math.round(score * SCORE_STEPS), 1), 63) << 2) | place;
}

export const scoreOf = (impact: number): number => (impact >> 2) / SCORE_STEPS;
export const placeOf = (impact: number): number => impact & 3;

/** Pages in ascending order, each with the impact of a word on it. */
export type Postings = { pages: Uint32Array; impacts: Uint8Array };

/** A small Pagefind index of one record, and for each location in that record the page it came from. */
export type Part = { meta: Uint8Array; chunk: Uint8Array; locations: Postings };

export function encodePart({ meta, chunk, locations }: Part): Uint8Array[] {
  const numbers: number[] = [];
  const write = (value: number): void => {
    let rest = value;
    for (; rest >= 128; rest >>>= 7) numbers.push((rest & 127) | 128);
    numbers.push(rest);
  };
  for (const length of [meta.length, chunk.length, locations.pages.length]) write(length);
  let previous = 0;
  for (const page of locations.pages) {
    write(page - previous);
    previous = page;
  }
  return [Uint8Array.from(numbers), locations.impacts, meta, chunk];
}

export function decodePart(bytes: Uint8Array): Part {
  let at = 0;
  const read = (): number => {
    let value = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = bytes[at++] ?? 0;
      value |= (byte & 127) << shift;
    }
    return value;
  };
  const take = (length: number): Uint8Array => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const [metaLength, chunkLength, count] = [read(), read(), read()];
  const pages = new Uint32Array(count);
  for (let index = 0, page = 0; index < count; index++) {
    page += read();
    pages[index] = page;
  }
  return { locations: { pages, impacts: take(count) }, meta: take(metaLength), chunk: take(chunkLength) };
}
