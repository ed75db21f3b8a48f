/** The figures of the ranking. The index, the search and the page "How we rank" all read them here. */

/** What a word is worth on a page, in occurrences in the main text. */
export const WORD_WEIGHT = {
  /** Added once where the word is in a heading or the description. */
  heading: 3,
  /** Added once where the word is being defined, as a setting or a function is. */
  defined: 10,
  /** Occurrences and these additions stop counting here. */
  cap: 31,
  title: 4,
  address: 2,
} as const;

export const RANKING = {
  /** BM25's k1: how soon further occurrences stop adding to a word's score. */
  saturation: 1.5,
  /** BM25's b: how far a long page is marked down. */
  lengthPenalty: 0.9,
  /** Added to a word's score where it is the whole title; each word of a longer title gets its share. */
  wholeTitle: 0.5,
  /** Added to a page's score where its title has the whole query; for a part of it, by the square of that part. */
  queryInTitle: 0.2,
  /** The share of its score that a word keeps as a part of a German compound, or when found as its parts. */
  compound: 0.5,
  /** The share that a completion of the word being typed keeps. */
  completion: 0.7,
  /** The share that a corrected word keeps. */
  correction: 0.7,
  /** The share that pages in other languages keep, where the query's stop words show it to be a sentence in one. */
  otherLanguage: 0.5,
  /** In such a sentence, the factor for a number or a capitalised word. */
  capitalised: 1.3,
  /** In such a sentence, the share that a page gets for a word that only begins like the one asked for. */
  related: 0.5,
  /** The most that links from other listed sites add to a score, and how many linking sites it takes. */
  linkBonus: 0.1,
  linkingSites: 10,
  /** With fewer pages than this that have all the words, partial matches follow. */
  fewResults: 10,
  /** Pages whose scores differ by less than this share count as equal, and the newer comes first. */
  nearEqual: 0.1,
  /** Results of one site before those of other sites have had their turn. */
  resultsPerSite: 2,
  /** How many of the best candidates are checked for a quoted phrase. */
  phraseCandidates: 50,
} as const;

export const QUERY_LIMIT = { characters: 500, words: 32 } as const;
