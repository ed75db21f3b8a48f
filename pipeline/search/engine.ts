/** From a request to its answer: parse, filter, plan, rank, and load what the results show. */
import { type PageSet, sizeOf } from "../index/page-set.ts";
import type { Index } from "../index/reader.ts";
import { filterPages, isNarrowed, unknownFilters } from "./filters.ts";
import { createOpenLists } from "./lists.ts";
import { createMatchFinder, type FindMatches, type Matches } from "./matches.ts";
import type { CountPages, SearchPlan } from "./plan.ts";
import { planQuery } from "./planner.ts";
import { parseQuery, type Query, withoutFilters } from "./query.ts";
import { rank } from "./rank.ts";
import { preload } from "./readings.ts";
import type { SearchAnswer, SearchRequest, SearchResult } from "./types.ts";

const DEFAULT_LIMIT = 10;
/** The link to a site's further matches stands under this one of its results. */
const LINKING_RESULT = 2;

function createCounter(index: Index, findMatches: FindMatches, allowed: Promise<PageSet>): CountPages {
  return async (words, atMost, score = () => 0) => {
    const searched = { pages: await allowed, factorOf: () => 1, highestFactor: 1, enough: atMost };
    const { pages } = await findMatches({ words, excluded: [], score }, searched, () => 0);
    // So few matches will probably all be shown, so their files can load while the plan looks further.
    if (pages.length < atMost) for (const page of pages) preload(index.page(page));
    return pages.length;
  };
}

/** With one word and nothing left out, every page of its longest list matches, whether it was read or not. */
async function leastTotal(index: Index, { stages, excluded }: SearchPlan, allowed: PageSet): Promise<number> {
  const [word, ...others] = stages[0].words.filter(({ need }) => need !== "optional");
  if (!word || others.length > 0 || excluded.length > 0) return 0;
  const counts = word.alternatives.map((term) =>
    "groups" in term || term.scoreOnly || term.needsMarks || term.prefix ? 0 : index.count(term.term),
  );
  return Math.max(0, ...(await Promise.all(counts))) - (index.pageCount - sizeOf(allowed));
}

/**
 * Loads the stemmers that the query needs. Meanwhile it plans without them, up to the first count of pages, only so
 * that the parts are on their way: those nearly always hold the other languages' stems too.
 */
async function prepare(index: Index, query: Query, request: SearchRequest): Promise<void> {
  await index.loadStemmers(query.text, () => preload(planQuery(index, query, request, () => Promise.reject())));
}

function countInSite(index: Index, groups: Matches[], site: number): number {
  const [from = 0, to = 0] = index.siteStarts.subarray(site);
  return groups.reduce(
    (sum, { pages }) => pages.reduce((count, page) => count + Number(page >= from && page < to), sum),
    0,
  );
}

/** Answers a request. A query with filters and no words lists the pages that pass them. */
export async function answer(index: Index, request: SearchRequest): Promise<SearchAnswer> {
  const query = parseQuery(request.query);
  if (query.words.length === 0 && !isNarrowed(query.filters, request))
    return { results: [], total: 0, unknown: [], unknownFilters: [] };

  const { offset = 0, limit = DEFAULT_LIMIT, order = "relevance" } = request;
  const findMatches = createMatchFinder(index, createOpenLists(index));
  const filtering = filterPages(index, query.filters, request);
  const [allowed, dateOf, { plan, describe, remarks }, unknown] = await Promise.all([
    filtering,
    index.dates(order === "newest" ? "dates" : "roughDates"),
    prepare(index, query, request).then(() =>
      planQuery(index, query, request, createCounter(index, findMatches, filtering)),
    ),
    unknownFilters(index, query),
  ]);
  const { pages, groups } = await rank({ index, findMatches, plan, allowed, count: offset + limit, order, dateOf });
  const found = groups.reduce((sum, { pages }) => sum + pages.length, 0);
  const sites = pages.map(index.siteOf);

  async function toResult(page: number): Promise<SearchResult> {
    const group = groups.find(({ pages }) => pages.includes(page)) as Matches;
    const [loading, site, isNamed] = [index.page(page), index.siteOf(page), group === groups[0]];
    const [stored, description] = await Promise.all([loading, describe(loading, group.judge.wordsOn(page))]);
    const shown = pages.filter((_, at) => sites[at] === site);
    const ofSite =
      shown[LINKING_RESULT - 1] === page && order === "relevance" ? countInSite(index, groups, site) : found;
    const moreFromSite = ofSite < found ? ofSite - LINKING_RESULT : 0;
    return { ...stored, ...description, ...(isNamed && { missing: [], onlyParts: [], isNamed }), moreFromSite };
  }

  const results = await Promise.all(pages.slice(offset).map(toResult));
  const answered = {
    results,
    total: found,
    ...remarks,
    withoutFilters: withoutFilters(query),
    unknownFilters: unknown,
  };
  if (!groups.some(({ isPartial }) => isPartial)) return answered;
  return { ...answered, total: Math.max(found, await leastTotal(index, plan, allowed)), totalIsMinimum: true };
}
