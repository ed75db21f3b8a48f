/** The two rules that move results from the places that their scores give them. */
import { RANKING } from "../analysis/weights.ts";
import type { DateOf } from "../index/dates.ts";
import type { ScoredPages } from "./matches.ts";

/** A page in its place. The place is certain once all matches down to the score `restsOn` are known. */
export type PlacedPage = { page: number; restsOn: number };

/** At most so many results count as equal to the best of them. */
const MAX_NEAR_EQUALS = 50;

export function* byScore({ pages, scores }: ScoredPages): Generator<PlacedPage> {
  for (const [at, page] of pages.entries()) yield { page, restsOn: scores[at] ?? 0 };
}

/** Among pages that score nearly the same, those with a date swap places so that the newer comes first. */
export function* newerFirst({ pages, scores }: ScoredPages, dateOf: DateOf): Generator<PlacedPage> {
  for (let from = 0, to = 0; from < pages.length; from = to) {
    const floor = (scores[from] ?? 0) * (1 - RANKING.nearEqual);
    do to++;
    while (to - from < MAX_NEAR_EQUALS && (scores[to] ?? 0) > floor);
    const equals = [...pages.subarray(from, to)];
    const dated = equals.filter(dateOf).sort((a, b) => dateOf(b) - dateOf(a));
    const lowest = equals.length === MAX_NEAR_EQUALS ? (scores[to - 1] ?? 0) : floor;
    let hasDated = false;
    for (const [at, page] of equals.entries()) {
      // A page without a date keeps its place, whatever follows it.
      hasDated ||= dateOf(page) > 0;
      const restsOn = hasDated ? lowest : (scores[from + at] ?? 0);
      yield { page: (dateOf(page) > 0 ? dated.shift() : page) ?? page, restsOn };
    }
  }
}

/**
 * The first `count` pages of these groups. Within each group, a site's further pages go behind those of the other
 * sites. `lastOfSite` holds the pages after which that happens, and `restsOn` refers to the last group.
 */
export function spreadSites(
  groups: Iterable<PlacedPage>[],
  count: number,
  siteOf: (page: number) => number,
): { pages: number[]; lastOfSite: Set<number>; restsOn: number } {
  const shownOfSite = new Map<number, number>();
  const lastOfSite = new Set<number>();
  let pages: number[] = [];
  for (const group of groups) {
    if (pages.length >= count) return { pages: pages.slice(0, count), lastOfSite, restsOn: Infinity };
    const behind: number[] = [];
    for (const { page, restsOn } of group) {
      const shown = (shownOfSite.get(siteOf(page)) ?? 0) + 1;
      shownOfSite.set(siteOf(page), shown);
      if (shown === RANKING.resultsPerSite) lastOfSite.add(page);
      if (shown > RANKING.resultsPerSite) behind.push(page);
      else if (pages.push(page) === count)
        return { pages, lastOfSite, restsOn: group === groups.at(-1) ? restsOn : Infinity };
    }
    pages = pages.concat(behind);
  }
  return { pages: pages.slice(0, count), lastOfSite, restsOn: 0 };
}
