/**
 * The scoring formula. The build gives each term of a page a level and eight marks. A search turns them into the word's
 * worth, and adds up the words. No score falls when a level rises or a mark is added.
 */
import { fold } from "./terms.ts";
import { RANKING, SCORE, SENTENCE, SHARE } from "./weights.ts";

export const MARK = {
  /** The title or the excerpt has the term. */
  shown: 0b1,
  /** The title or a heading has it. */
  heading: 0b10,
  /** A number from 0 to 3, the higher the shorter the page is. */
  shortness: 0b1100,
  /** One for each kind of ending that the page has the word with. A part of a longer word sets none. */
  forms: 0b1111_0000,
} as const;

const LEVELS_PER_POINT = 16;
const FORM_MARK_BY_ENDING = [0b1_0000, 0b10_0000, 0b100_0000, 0b100_0000];
const LONG_ENDING = 0b1000_0000;

/** Tells a word from most others of its stem, by the length of its ending. Terms for each form would double the index. */
export function formMark(word: string, stem: string): number {
  return FORM_MARK_BY_ENDING[Math.max(fold(word).length - stem.length, 0)] ?? LONG_ENDING;
}

export function shortnessMark(words: number): number {
  return SCORE.lengths.filter((length) => words <= length).length << 2;
}

/** What a page has of a term. `titleShare` is the share of the title's words that the term makes up, or 0. */
export type Occurrences = { text: number; heading: number; address: number; titleShare: number };

/** BM25F: the fields are added up, each by its own weight and length, before further occurrences count less. */
export function scoreOf({ text, heading, address, titleShare }: Occurrences, shortness: number): number {
  const title = titleShare > 0 ? SCORE.title : 0;
  const weight = text * (SCORE.text[shortness >> 2] ?? 1) + SCORE.heading * heading + SCORE.address * address + title;
  return (
    SCORE.present + weight / (weight + SCORE.saturation) + (title && SCORE.inTitle + SCORE.wholeTitle * titleShare)
  );
}

export const toLevel = (score: number): number => Math.max(Math.round(score * LEVELS_PER_POINT), 1);

function formShare(wanted: number, marks: number): number {
  if (marks & wanted) return 1;
  const near = wanted === LONG_ENDING ? 0 : MARK.forms & ~LONG_ENDING;
  if (marks & near) return SHARE.otherForm;
  return wanted === LONG_ENDING ? SHARE.distantForm : SHARE.part;
}

/** What a term is worth on a page, to a query that has it in the form `wanted`. */
export function worthOf(level: number, marks: number, wanted: number, isSentence: boolean): number {
  const score = level / LEVELS_PER_POINT;
  const length = SCORE.lengths.length - ((marks & MARK.shortness) >> 2);
  const worth = isSentence ? score / (score + SENTENCE.saturation * (1 + SENTENCE.lengthPenalty * length ** 2)) : score;
  return worth * formShare(wanted, marks);
}

/** BM25's inverse document frequency of a word that so many of all pages have. */
export function rarity(pages: number, allPages: number): number {
  return Math.log((allPages + 1) / (Math.min(pages, allPages) + 0.5));
}

/** `weight` multiplies a word's worth. `share` is how much of the query it makes up; the shares add up to 1 at most. */
export type WordWeight = { weight: number; share: number };

/** A page's score, from each word's worth and marks on it. */
export function pageScore(words: WordWeight[], worths: Float64Array, marks: Uint8Array): number {
  let [sum, onPage, inHeadings, shown] = [0, 0, 0, 0];
  for (let at = 0; at < words.length; at++) {
    const { weight, share } = words[at] as WordWeight;
    const marksOfWord = marks[at] ?? 0;
    sum += weight * (worths[at] ?? 0);
    if (worths[at]) onPage += share;
    if (marksOfWord & MARK.heading) inHeadings += share;
    if (marksOfWord & MARK.shown) shown += share;
  }
  const bonus =
    SCORE.queryOnPage * onPage ** 2 + SCORE.queryInHeadings * inHeadings ** 2 + SCORE.queryInExcerpt * shown ** 2;
  return sum * (1 + bonus);
}

export function linkFactor(linkingSites: number): number {
  return 1 + RANKING.linkBonus * Math.min(Math.log1p(linkingSites) / Math.log1p(RANKING.linkingSites), 1);
}
