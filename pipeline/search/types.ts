import type { StoredPage } from "../index/stored-pages.ts";

export type SearchRequest = {
  /** As the visitor typed it, operators included. */
  query: string;
  /** The visitor is still typing: the last word also matches as a prefix. */
  typing?: boolean;
  /** The visitor insists on the spelling. */
  verbatim?: boolean;
  language?: string;
  tag?: string;
  /** A site's id, or its address in any spelling. */
  site?: string;
  /** Only pages of this day or a later one, as YYYY-MM-DD. */
  after?: string;
  order?: "relevance" | "newest";
  offset?: number;
  /** Ten by default. */
  limit?: number;
};

/** A stretch of text; `marked` where it matches the query. */
export type TextPart = { text: string; marked: boolean };

export type SearchResult = Omit<StoredPage, "title" | "excerpt"> & {
  title: TextPart[];
  excerpt: TextPart[];
  /** Words of the query that this page lacks. */
  missing: string[];
  /** The halves of missing compounds that it has. */
  onlyParts: string[];
  /** Words of the query that the page has, but neither its title nor its excerpt. */
  alsoOnPage: string[];
  /** The spellings that the page may have for the first of those, for its link to jump to. */
  jumpTo: string[];
  /** On a site's second result, the number of its further matches, unless no other site has any; else 0. */
  moreFromSite: number;
  /** It is the start page of a site that the query names. */
  isNamed?: true;
  /** It has the unfinished word only as the beginning of another. */
  isCompleted: boolean;
};

export type SearchAnswer = {
  results: SearchResult[];
  total: number;
  /** Not all matches were read. There are at least `total`, and at least `moreFromSite` of a site. */
  totalIsMinimum?: boolean;
  /** The query that was searched instead, where a typo was corrected. */
  corrected?: string;
  /** A query to offer instead. It was not searched. */
  suggestion?: string;
  /** Where the query has filters, the rest of it. */
  withoutFilters?: string;
  /** Words of the query that are on no page. */
  unknown: string[];
  /** Filters of the query that no page passes. Each offer is a filter near to it, and the query with that one. */
  unknownFilters: { filter: string; offers: { filter: string; query: string }[] }[];
};

/** Rejects with an error whose `name` is one of `SearchFailure`, where the index cannot be read. */
export type Search = (request: SearchRequest) => Promise<SearchAnswer>;

export type SearchFailure = "IndexUnreachable" | "IndexReplaced";
