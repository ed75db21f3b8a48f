import type { Index } from "../index/reader.ts";
import { type FoundWord, find } from "./find.ts";
import { markMatches } from "./mark.ts";
import { parseQuery, type Query } from "./query.ts";
import { newestFirst, rank, spreadSites } from "./rank.ts";
import type { SearchAnswer, SearchRequest, SearchResult } from "./types.ts";

const DEFAULT_LIMIT = 10;

/** A correction takes over the capital letter of the word that it replaces. */
function spellingOf({ written, correction }: FoundWord): string {
  if (!correction) return written;
  return /^\p{Lu}/u.test(written) ? correction.replace(/^./u, (letter) => letter.toUpperCase()) : correction;
}

function correctedQuery({ text, words: typed }: Query, words: FoundWord[]): string | undefined {
  let corrected = text;
  for (const { word, written, index } of typed.toReversed()) {
    const found = words.find((other) => other.word === word && other.correction);
    if (found) corrected = corrected.slice(0, index) + spellingOf(found) + corrected.slice(index + written.length);
  }
  return corrected === text ? undefined : corrected;
}

/** Answers a request. A query with filters and no words lists the pages that pass them. */
export async function answer(index: Index, request: SearchRequest): Promise<SearchAnswer> {
  const query = parseQuery(request.query);
  const isNarrowed = request.site || request.tag || request.language || query.filters.some(({ negated }) => !negated);
  if (query.words.length === 0 && !isNarrowed) return { results: [], total: 0, unknown: [] };

  const [findings, dates] = await Promise.all([
    find(index, query, request),
    request.order === "newest" ? index.dates() : undefined,
  ]);
  const ranking = await rank(index, findings, query.phrases);
  const { pages, heldBack } = dates
    ? { pages: newestFirst(ranking, dates), heldBack: undefined }
    : spreadSites(ranking, index.siteOf);

  const needed = findings.words.filter(({ optional }) => !optional);
  const terms = new Set(needed.flatMap(({ match }) => [...match.terms]));
  const toResult = async (page: number): Promise<SearchResult> => {
    const stored = await index.page(page);
    return {
      ...stored,
      title: markMatches(stored.title, stored.language, terms, index.stemmers),
      excerpt: markMatches(stored.excerpt, stored.language, terms, index.stemmers),
      missing: findings.named.has(page) ? [] : needed.filter(({ match }) => !match.found[page]).map(spellingOf),
      alsoOnPage: [],
      moreFromSite: heldBack?.get(page) ?? 0,
    };
  };

  const { offset = 0, limit = DEFAULT_LIMIT } = request;
  return {
    results: await Promise.all(pages.slice(offset, offset + limit).map(toResult)),
    total: pages.length,
    corrected: correctedQuery(query, findings.words),
    unknown: findings.named.size > 0 ? [] : needed.filter(({ match }) => match.pageCount === 0).map(spellingOf),
  };
}
