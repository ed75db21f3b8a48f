import { FIELD, stemOf, termOf, toTerm } from "../analysis/terms.ts";
import { RANKING } from "../analysis/weights.ts";
import { FOUND, placeOf, scoreOf } from "../index/format.ts";
import type { Index } from "../index/reader.ts";

/** A term to ask Pagefind for, and the share of its score that counts. */
export type Lookup = { term: string; field: string; share: number };

/** What is known about one word of a query, page by page. */
export type Match = {
  scores: Float32Array;
  /** One of `FOUND`. A page can have a score without the word, for a part of it. */
  found: Uint8Array;
  pageCount: number;
  /** The terms that stand for the word, to mark them in results. */
  terms: Set<string>;
};

export function emptyMatch({ pageCount }: Index): Match {
  return { scores: new Float32Array(pageCount), found: new Uint8Array(pageCount), pageCount: 0, terms: new Set() };
}

/** BM25's inverse document frequency of a word that is on so many pages. */
export function rarity({ pageCount }: Index, pages: number): number {
  return Math.log((pageCount + 1) / (Math.min(pages, pageCount) + 0.5));
}

export function record(match: Match, page: number, score: number, found: number): void {
  const before = match.found[page] ?? FOUND.no;
  if (found > before) match.found[page] = found;
  if (found && !before) match.pageCount++;
  if (score > (match.scores[page] ?? 0)) match.scores[page] = score;
}

/** The word as each language of the index would have stemmed it. */
export function wordLookups(index: Index, word: string, share = 1): Lookup[] {
  return index.manifest.fields.map((field) => ({ term: termOf(word, field, index.stemmers), field, share }));
}

export function germanLookup(stem: string, share: number): Lookup {
  return { term: toTerm(stem, "de"), field: "de", share };
}

export function compoundPartLookup(stem: string, share: number): Lookup {
  return { term: toTerm(stem, FIELD.compoundPart), field: "de", share: share * RANKING.compound };
}

/** The word in each language, and as a part of German compounds. */
export function broadLookups(index: Index, word: string, share = 1): Lookup[] {
  const lookups = wordLookups(index, word, share);
  if (index.stemmers.de) lookups.push(compoundPartLookup(stemOf(word, "de", index.stemmers), share));
  return lookups;
}

/** Adds what Pagefind finds to a match. `language` is that of the query, where it is evident. */
export async function lookUp(index: Index, match: Match, lookups: Lookup[], language?: string): Promise<Match> {
  await Promise.all(
    lookups.map(async ({ term, field, share }) => {
      const { pages, impacts } = await index.postings(term);
      const factor = language && field !== language ? share * RANKING.otherLanguage : share;
      match.terms.add(term);
      for (let at = 0; at < pages.length; at++) {
        const impact = impacts[at] ?? 0;
        record(match, pages[at] ?? 0, scoreOf(impact) * factor, placeOf(impact));
      }
    }),
  );
  return match;
}
