/**
 * A plan says which terms stand for the words of a query and how they add up to a score. planner.ts makes it, and
 * rank.ts executes it.
 *
 * No score may fall when a level rises, a mark is added or a word is found. The execution relies on that to leave
 * postings unread that cannot change the first results.
 */

export type PlannedTerm = {
  term: string;
  /** Asks for all terms with this beginning that lie in the same part as `term`, in place of `term` alone. */
  prefix?: string;
  /** The word's score on a page that has the term with this impact. */
  worth(impact: number): number;
  /** A posting counts only if it has one of these marks. */
  needsMarks?: number;
  /** The term adds to the score, but a page that has only this term still lacks the word, and gets none of its marks. */
  scoreOnly?: boolean;
  /** Where one page has the term, all pages of its site count as having it. Such a term is always read to its end. */
  wholeSite?: boolean;
  /** For a term of whole sites: their pages get its worth and these marks, and the word's other terms do not count. */
  overrides?: number;
};

/** Holds on a page that has a term of each group. It is worth the mean of the groups' best, and gives no marks. */
type PlannedCombination = { groups: PlannedTerm[][] };

export type PlannedWord = {
  /** On each page, the word's score is that of the best alternative, and its marks are those of all together. */
  alternatives: (PlannedTerm | PlannedCombination)[];
  /**
   * A page that lacks a "required" word is no result. One that lacks a "wanted" word is a partial match. An "optional"
   * word only adds to the score.
   */
  need: "required" | "wanted" | "optional";
};

/** One way for a page to match. All stages of a plan have the same words in the same order. */
export type Stage = {
  words: PlannedWord[];
  /** One of the words that are not optional is enough. Required words are still required. */
  partial?: boolean;
  /** The score alone orders its pages and those of the earlier stages. Otherwise its pages follow theirs. */
  mixes?: boolean;
};

export type SearchPlan = {
  /** From the strictest. Each further one is searched only while there are few results. */
  stages: [Stage, ...Stage[]];
  /** A page's score, from each word's score and marks on it. Both are 0 for a word that it lacks. */
  score(scores: Float64Array, marks: Uint8Array): number;
  /** The start pages of the sites that the query names. They come first, and lack no word. */
  named: number[];
  /** The one site that the query's words choose. It loses nothing for having many results. */
  chosenSite?: number;
  /** Pages whose title or excerpt has all these passages come before the others. */
  phrases: string[][];
  /** A page is left out if it has all the words of one of these. */
  excluded: PlannedWord[][];
};

/**
 * Counts the pages that pass the request's filters and have all these words. It may stop at `atMost`. With `score`, it
 * looks first where the best of them are, which the ranking will need anyway.
 */
export type CountPages = (words: PlannedWord[], atMost: number, score?: SearchPlan["score"]) => Promise<number>;
