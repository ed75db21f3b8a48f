/**
 * A plan says which terms stand for the words of a query and how they add up to a score. find.ts makes it, and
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
  /** Where one page has the term, all pages of its site count as having it. */
  wholeSite?: boolean;
};

/** Holds on a page that has a term of each group. It is worth the mean of the groups' best, and gives no marks. */
export type PlannedCombination = { groups: PlannedTerm[][] };

export type PlannedWord = {
  /** On each page, the word's score is that of the best alternative, and its marks are those of all together. */
  alternatives: (PlannedTerm | PlannedCombination)[];
  /**
   * A page that lacks a "required" word is no result. One that lacks a "wanted" word is a partial match. An "optional"
   * word only adds to the score.
   */
  need: "required" | "wanted" | "optional";
};

export type SearchPlan = {
  words: PlannedWord[];
  /** A page's score, from each word's score and marks on it. Both are 0 for a word that it lacks. */
  score(scores: Float64Array, marks: Uint8Array): number;
  /** A factor for all pages of a site to which so many other listed sites link. */
  siteFactor(linkingSites: number): number;
  /** The pages with one of these terms come first, and lack no word. */
  leading: string[];
  /** Pages whose title or excerpt has all these passages come before the others. */
  phrases: string[][];
  /** Only a page that has each required word with one of these marks can have the phrases. */
  phraseMarks: number;
  /** Where partial matches are admitted, they follow the complete ones. Otherwise the score alone orders both. */
  partialLast: boolean;
  /** A page is left out if it has all the words of one of these. */
  excluded: PlannedWord[][];
};

/**
 * Counts the pages that pass the request's filters and have all these words. It may stop at `atMost`. With `score`, it
 * looks first where the best of them are, which the ranking will need anyway.
 */
export type CountPages = (words: PlannedWord[], atMost: number, score?: SearchPlan["score"]) => Promise<number>;
