import { RANKING, WORD_WEIGHT } from "../analysis/weights.ts";
import { type Corpus, IN_EXCERPT, IN_TITLE, WEIGHT_MASK, WORD_SHIFT } from "./corpus.ts";
import { FOUND, type Postings, toImpact } from "./format.ts";
import { cutRanges } from "./ranges.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** What Pagefind is fed for one range of terms: page after page, the terms that the page has from that range. */
export type TermRecord = { start: string; content(): string; locations: Postings };

/** A query downloads a part for each word, so parts are small; they grow where there would be too many files. */
const PART = { minSize: 2000, maxSize: 15_000, files: 4000, sizeOfTerm: 4 };

type Visit = (page: number, term: number, impact: number) => void;

/** Visits each term of each page once, with its BM25 score for that page. */
function forEachPosting({ pages }: Corpus, vocabulary: Vocabulary, visit: Visit): void {
  const { saturation, lengthPenalty, wholeTitle } = RANKING;
  const meanLength = pages.reduce((sum, { length }) => sum + length, 0) / pages.length || 1;
  const weights = new Uint16Array(vocabulary.terms.length);
  const flags = new Uint8Array(vocabulary.terms.length);
  const SEEN = 1;
  const seen: number[] = [];
  const add = (term: number, entry: number): void => {
    if (!flags[term]) seen.push(term);
    weights[term] = (weights[term] ?? 0) + (entry & WEIGHT_MASK);
    flags[term] = (flags[term] ?? 0) | SEEN | (entry & (IN_TITLE | IN_EXCERPT));
  };

  for (const [page, { words, length, titleLength }] of pages.entries()) {
    for (const entry of words) {
      add(vocabulary.termOfWord[entry >>> WORD_SHIFT] ?? 0, entry);
      const parts = vocabulary.partsOfWord[entry >>> WORD_SHIFT];
      if (parts) for (const part of parts) add(part, entry);
    }
    for (const label of vocabulary.labelsOfPage[page] ?? []) add(label, 0);

    const relativeLength = 1 - lengthPenalty + (lengthPenalty * length) / meanLength;
    for (const term of seen) {
      const flag = flags[term] ?? 0;
      const inTitle = flag & IN_TITLE ? 1 : 0;
      // A long page has no longer title, so the title's weight is not marked down with the rest.
      const weight = (weights[term] ?? 0) / relativeLength + inTitle * WORD_WEIGHT.title || 1 / relativeLength;
      const score = (weight * (saturation + 1)) / (weight + saturation) + (inTitle && wholeTitle / titleLength);
      visit(page, term, toImpact(score, inTitle ? FOUND.inTitle : flag & IN_EXCERPT ? FOUND.inExcerpt : FOUND.inText));
      weights[term] = 0;
      flags[term] = 0;
    }
    seen.length = 0;
  }
}

export function toRecords(corpus: Corpus, vocabulary: Vocabulary): TermRecord[] {
  const { terms, order } = vocabulary;
  const counts = new Uint32Array(terms.length);
  forEachPosting(corpus, vocabulary, (_, term) => {
    counts[term] = (counts[term] ?? 0) + 1;
  });
  const total = counts.reduce((sum, count) => sum + count, 0);

  const size = (total + terms.length * PART.sizeOfTerm) / PART.files;
  const ranges = cutRanges(
    order.map((term) => terms[term] as string),
    Math.min(Math.max(size, PART.minSize), PART.maxSize),
    (index) => (counts[order[index] ?? 0] ?? 0) + PART.sizeOfTerm,
  );

  // All records share three arrays. `next` holds each record's first free place in them.
  const [termAt, pages, impacts] = [new Uint32Array(total), new Uint32Array(total), new Uint8Array(total)];
  const recordOfTerm = new Uint32Array(terms.length);
  const next = new Uint32Array(ranges.length);
  let end = 0;
  const records = ranges.map(({ start, from, to }, record): TermRecord => {
    const begin = end;
    next[record] = begin;
    for (const term of order.slice(from, to)) {
      recordOfTerm[term] = record;
      end += counts[term] ?? 0;
    }
    const own = termAt.subarray(begin, end);
    return {
      start,
      content: () => Array.from(own, (term) => terms[term]).join(" "),
      locations: { pages: pages.subarray(begin, end), impacts: impacts.subarray(begin, end) },
    };
  });

  forEachPosting(corpus, vocabulary, (page, term, impact) => {
    const record = recordOfTerm[term] ?? 0;
    const at = next[record] ?? 0;
    next[record] = at + 1;
    termAt[at] = term;
    pages[at] = page;
    impacts[at] = impact;
  });
  return records;
}
