/** A site's entries by their words, so that comparing a page with all the others touches only those that matter. */
import { type PageWords, pageWordsOf } from "../analysis/likeness.ts";
import { hashRun, searchIn } from "../analysis/quotations.ts";
import type { IndexedPage } from "./types.ts";

export type WordedPage = PageWords & { record: IndexedPage; position: number };

export type SiteWords = {
  size: number;
  /** The pages that have all these words. */
  holding: (words: string[]) => WordedPage[];
  /** The pages whose excerpt has these words in this order. */
  showing: (run: string[]) => WordedPage[];
  titled: (title: string) => WordedPage[];
  /** For each page, the words that it shares with these, as a share of the larger set. */
  overlapWith: (words: Set<string>) => (page: WordedPage) => number;
};

export const holdsAll = ({ words }: Pick<PageWords, "words">, wanted: string[]): boolean =>
  wanted.every((word) => words.has(word));

function indexBy<K>(pages: WordedPage[], keysOf: (page: WordedPage) => Iterable<K>): (key: K) => WordedPage[] {
  const index = new Map<K, WordedPage[]>();
  for (const page of pages) {
    for (const key of keysOf(page)) {
      if (!index.get(key)?.push(page)) index.set(key, [page]);
    }
  }
  return (key) => index.get(key) ?? [];
}

export function indexWords(records: IndexedPage[]): SiteWords {
  const pages = records.map((record, position) => ({ ...pageWordsOf(record.entry), record, position }));
  const byWord = indexBy(pages, ({ words }) => words);
  const byRun = indexBy(pages, ({ record }) => searchIn(record.entry.excerpt).runs.keys());
  const positions = new Map<string, Int32Array>();
  return {
    size: pages.length,
    holding(words) {
      const [rarest = [], ...rest] = words.map(byWord).sort((a, b) => a.length - b.length);
      return rest.length === 0 ? rarest : rarest.filter((page) => holdsAll(page, words));
    },
    showing: (run) => byRun(hashRun(run)),
    titled: indexBy(pages, ({ title }) => [title]),
    overlapWith(words) {
      const shared = new Uint16Array(pages.length);
      for (const word of words) {
        const holders = positions.get(word) ?? Int32Array.from(byWord(word), ({ position }) => position);
        positions.set(word, holders);
        for (const position of holders) shared[position] = (shared[position] ?? 0) + 1;
      }
      return (page) => (shared[page.position] ?? 0) / Math.max(words.size, page.words.size);
    },
  };
}
