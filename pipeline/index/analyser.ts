/** What the index's writer asks of the analysis of pages. vocabulary.ts provides it. */
import type { PublishedPage, PublishedSite } from "../catalog/types.ts";

/** Gives a term its number, the same one each time. An analyser may keep the numbers for as long as it lives. */
export type NumberTerm = (term: string) => number;

/** Takes one term of a page with its impact. Of a term that comes twice, the higher level counts, and all marks. */
export type AddTerm = (term: number, impact: number) => void;

/** One is made for each worker thread, and made anew when it has met very many terms. It sees whole sites. */
export type Analyser<Tally> = {
  /** Prepares for the pages of a site, and gives the function that analyses each of them. */
  forSite(site: PublishedSite): Promise<(page: PublishedPage, add: AddTerm) => void>;
  /** What it has counted of the words that it met, as data that can be sent to another thread. */
  tally(): Tally;
};
