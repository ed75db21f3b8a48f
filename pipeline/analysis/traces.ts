/** What is kept of a removed or excluded page so that its copies and quotations stay out too. It holds only hashes. */
import { shortHash } from "../policy/hash.ts";
import { samePageKey } from "../policy/same-page.ts";
import { comparer, numbersOf, type PageWords, type Sketch } from "./likeness.ts";
import type { Quotable } from "./quotations.ts";
import { splitWords } from "./words.ts";

/** `title` is missing where other pages of the site have the same one. */
export type Trace = Sketch & {
  reason: "removed" | "excluded";
  /** The name of the removal or pattern. */
  prohibition: string;
  /** From `addressMark`. */
  address: string;
  fingerprint?: string;
  /** The numbers of the title's words. */
  titleWords: number[];
  /** The numbers of the title's words that its text repeats, such as the name of the person whom it is about. */
  subject?: number[];
  /** The numbers of the words that set it apart from the site's other pages, above all from those of the same template. */
  own: number[];
  quotable?: Quotable;
};

export const LIKENESS = {
  /** The cosine from which a page of the same title is a copy. */
  sameTitle: 0.5,
  /** The same for a short page, of which one sentence is half. Half of its words have to be there too. */
  sameTitleShort: 0.3,
  /** The overlap from which a page looks like another. Whether it is a copy then depends on the own words. */
  lookalike: 0.6,
  /** The overlap from which a long page is a copy under any title, and how many words make a page long. */
  nearlyAll: 0.9,
  longPage: 20,
} as const;

export function addressMark(address: string): string {
  return shortHash(samePageKey(new URL(address))).slice(0, 10);
}

/** The trace of the page that this one is a copy of. */
export function findOriginal(traces: Trace[], pageWords: PageWords, fingerprint?: string): Trace | undefined {
  const compare = comparer(pageWords);
  return traces.find((trace) => {
    if (fingerprint !== undefined && fingerprint === trace.fingerprint) return true;
    const { hasSameTitle, cosine, overlap, holds } = compare(trace);
    if (hasSameTitle && cosine >= LIKENESS.sameTitle) return true;
    const keepsShortPage = trace.size < LIKENESS.longPage && holds(trace.sample) >= 0.5;
    if (hasSameTitle && keepsShortPage && cosine >= LIKENESS.sameTitleShort) return true;
    if (overlap < LIKENESS.lookalike || holds(trace.own) <= 0.5) return false;
    const hasSubject = !trace.subject || holds(trace.subject) > 0.5;
    const isNearlyAll = hasSubject && trace.own.length >= LIKENESS.longPage && overlap >= LIKENESS.nearlyAll;
    const titleWords = numbersOf(splitWords(pageWords.title), trace.size);
    return isNearlyAll || trace.titleWords.every((number) => titleWords.includes(number));
  });
}
