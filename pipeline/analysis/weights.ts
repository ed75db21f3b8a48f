/** The figures of the ranking. The index, the search and the page "How we rank" all read them here. */

/** What is stored for a word of a page, in occurrences in the main text. */
export const WORD_WEIGHT = {
  /** Added once where the word is in a heading or the description. */
  heading: 3,
  /** Added once where the word is being defined, as a setting or a function is. */
  defined: 10,
  /** Occurrences and these additions stop counting here. */
  cap: 31,
  /** The share of all this that counts for a part of a compound. */
  part: 0.4,
} as const;

/** A word's score on a page, before its rarity. */
export const SCORE = {
  present: 0.2,
  /** The weight of all its occurrences adds up to 1. This weight adds a half. */
  saturation: 4,
  /** The weight of the title, of a heading or the description, and of the address. */
  title: 4,
  heading: 2,
  address: 10,
  /** These lengths of a text, in words, divide pages into four classes. Finer ones would make the index larger. */
  lengths: [240, 650, 1300],
  /** The weight of an occurrence in the text, from the class of the longest pages to that of the shortest. */
  text: [0.25, 0.35, 0.8, 2],
  /** Added for the title: once, and by the share of its words that the word makes up. */
  inTitle: 0.08,
  wholeTitle: 0.27,
  /** Added to a page's score where its title and headings have the whole query; for a part, by the part's square. */
  queryInHeadings: 0.3,
  /** The same for its title and excerpt. */
  queryInExcerpt: 0.11,
  /** The same for the whole page. */
  queryOnPage: 0.6,
  /** The factor for a word that is written in pieces, such as "max_wal_size", found whole. */
  whole: 2,
  /** The same for two words of the query that a page writes as one. */
  joined: 0.3,
  /** The factor for a page that nothing on its site links or lists. */
  unlinked: 0.7,
  /** The same for a page in another language than its start page. Many words are the same in a translation. */
  secondLanguage: 0.9,
  /** The same for a post. It mentions in passing what a standing page is there for. */
  post: 0.9,
} as const;

/** The score that a word of a site's name gives each of its pages. */
export const SITE_SCORE = {
  /** Where the query's other words choose the page. */
  chosen: 1.5,
  /** Where the query has no other words, or has only a part of the word. A page's own score counts if it is higher. */
  near: 0.8,
  /** For a query of one word, and for a name that only the site's file gives. It is less than one mention. */
  least: 0.1,
} as const;

/** The share of its score that a word keeps in a looser match. */
export const SHARE = {
  otherForm: 0.6,
  /** A form with a much longer or shorter ending, as "multiple" is for "multiplication". */
  distantForm: 0.55,
  part: 0.65,
  /** Each half of a compound that is found as two words. */
  half: 0.8,
  completion: 0.7,
  /** A correction of a word that one page has as it was typed. It may be a rare name. */
  doubtfulCorrection: 0.2,
  synonym: 0.5,
} as const;

/** For a query whose stop words show it to be a sentence. A long page has many of its words by chance. */
export const SENTENCE = {
  /** The score that keeps half of its worth on the shortest pages. */
  saturation: 0.55,
  /** How fast that score grows with the page's length. */
  lengthPenalty: 0.55,
  otherLanguage: 0.5,
  /** The factor for a number or a capitalised word. */
  capitalised: 1.4,
  /** The share for a word that only begins like the one asked for. */
  similar: 0.65,
} as const;

export const RANKING = {
  /** The most that links from other listed sites add to a score, and how many linking sites it takes. */
  linkBonus: 0.1,
  linkingSites: 10,
  /** With fewer pages than this that have all the words, partial matches are added. */
  fewResults: 10,
  /** From this many words beside a site's name, a partial match may come before a page that has them all. */
  longQuery: 3,
  /** Of pages whose scores differ by less than this share, the newer comes first. */
  nearEqual: 0.1,
  /** What a result loses for each one of its site before it, and at most. */
  sameSite: 0.05,
  sameSiteAtMost: 0.3,
  /** The share of a site's name or host, in letters, that names the site if no other has these words. */
  nameShare: 0.5,
  /** How many of the best candidates are checked for a quoted phrase. */
  phraseCandidates: 50,
} as const;

export const QUERY_LIMIT = { characters: 500, words: 32 } as const;
