/** Which of a site's entries have which words, for comparing a page with all the others at once. */
import { type Wording, wordingOf } from "../analysis/likeness.ts";
import type { Entry, Visit } from "./types.ts";

export type IndexedVisit = Visit & { entry: Entry };

/** A page, and the words that it shares with another, as a share of the longer one's. */
export type Neighbour = Wording & { visit: IndexedVisit; overlap: number };

export type SiteWords = {
  size: number;
  /** The number of pages that have a word. */
  count: (word: string) => number;
  /** The pages that have any of these words. */
  neighboursOf: (words: Set<string>) => Neighbour[];
};

export const isIndexed = (visit: Visit): visit is IndexedVisit => visit.entry !== undefined;

export function indexWords(visits: IndexedVisit[]): SiteWords {
  const pages = visits.map((visit) => ({ ...wordingOf(visit.entry), visit }));
  const holders = new Map<string, number[]>();
  for (const [position, { words }] of pages.entries()) {
    for (const word of words) (holders.get(word) ?? holders.set(word, []).get(word))?.push(position);
  }
  return {
    size: pages.length,
    count: (word) => holders.get(word)?.length ?? 0,
    neighboursOf(words) {
      const shared = new Uint16Array(pages.length);
      for (const word of words)
        for (const position of holders.get(word) ?? []) shared[position] = (shared[position] ?? 0) + 1;
      const neighbours: Neighbour[] = [];
      for (const [position, { title, words: own, visit }] of pages.entries()) {
        const overlap = (shared[position] ?? 0) / Math.max(words.size, own.size);
        if (overlap > 0) neighbours.push({ title, words: own, visit, overlap });
      }
      return neighbours;
    },
  };
}
