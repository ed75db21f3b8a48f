/**
 * Executes a plan. Results come in groups: the pages that the query names, those with all its words, and, where these
 * are few, partial matches. In the last two, pages with the quoted phrases go first.
 */

import { foldUmlauts } from "../analysis/terms.ts";
import { RANKING } from "../analysis/weights.ts";
import { splitWords } from "../analysis/words.ts";
import type { DateOf } from "../index/dates.ts";
import { intersection, type PageSet, toPageSet, without } from "../index/page-set.ts";
import type { Index } from "../index/reader.ts";
import type { StoredPage } from "../index/stored-pages.ts";
import type { Criteria } from "./judge.ts";
import type { FindMatches, LowestScore, Matches, ScoredPages } from "./matches.ts";
import type { SearchPlan } from "./plan.ts";

// The two rules that move results from the places that their scores give them.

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

const spaced = (words: string[]): string => ` ${words.map(foldUmlauts).join(" ")} `;

/** Whether each passage stands in the title or in the excerpt, the only running text that the index has. */
export function hasPhrases({ title, excerpt }: StoredPage, phrases: string[][]): boolean {
  const texts = [title, excerpt].map((text) => spaced(splitWords(text)));
  return phrases.every((words) => texts.some((text) => text.includes(spaced(words))));
}

export type RankingTask = {
  index: Index;
  findMatches: FindMatches;
  plan: SearchPlan;
  /** The pages that pass the filters. */
  allowed: PageSet;
  /** How many results are needed, from the first. */
  count: number;
  order: "relevance" | "newest";
  dateOf: DateOf;
};

/** `lastOfSite` holds the results behind which their site's further pages were held back. */
export type Ranking = { pages: number[]; lastOfSite: Set<number>; named: Matches; groups: Matches[] };

const setOf = (groups: ScoredPages[]): PageSet =>
  toPageSet(Uint32Array.from(groups.flatMap(({ pages }) => [...pages])).sort());
const sizeOf = (groups: ScoredPages[]): number => groups.reduce((sum, { pages }) => sum + pages.length, 0);

function newestFirst(groups: ScoredPages[], dateOf: DateOf): number[] {
  const dated = groups.flatMap(({ pages }) => Array.from(pages, (page) => ({ page, date: dateOf(page) })));
  return dated.sort((a, b) => b.date - a.date).map(({ page }) => page);
}

export async function rank({ index, findMatches, plan, allowed, count, order, dateOf }: RankingTask): Promise<Ranking> {
  const factors = index.manifest.siteLinks.map((links) => plan.siteFactor(links));
  const highestFactor = factors.reduce((a, b) => Math.max(a, b), 0);
  const factorOf = (page: number): number => factors[index.siteOf(page)] ?? 1;
  const find = (criteria: Criteria, pages: PageSet, lowest: LowestScore): Promise<Matches> =>
    findMatches(criteria, { pages, factorOf, highestFactor }, lowest);

  // Within one site there is nothing to spread, so each page counts as a site of its own.
  const isOneSite = index.siteOf(allowed[0] ?? 0) === index.siteOf((allowed[allowed.length - 1] ?? 1) - 1);
  const placed = (group: ScoredPages): Iterable<PlacedPage> => newerFirst(group, dateOf);
  const spread = (named: ScoredPages, groups: ScoredPages[], length: number) =>
    spreadSites([byScore(named), ...groups.map(placed)], length, isOneSite ? (page) => page : index.siteOf);

  async function findNamed(): Promise<Matches> {
    const lists = (await Promise.all(plan.leading.map((term) => index.lists(term)))).flat();
    const postings = await Promise.all(lists.flatMap(({ head, blocks, load }) => [head, ...blocks.map(load)]));
    const pages = toPageSet(new Set(Uint32Array.from(postings.flatMap(({ pages }) => [...pages])).sort()));
    const words = plan.words.map((word) => (word.need === "wanted" ? { ...word, need: "optional" as const } : word));
    const canFail = plan.excluded.length > 0 || words.some(({ need }) => need === "required");
    return find({ ...plan, words }, intersection([allowed, pages]), () => (canFail ? 0 : Infinity));
  }

  /** Only the best of the pages whose title or excerpt has the quoted words are loaded, to see their order. */
  async function findPhrases(criteria: Criteria, pages: PageSet): Promise<Matches> {
    const limit = RANKING.phraseCandidates;
    const best = await find(
      { ...criteria, requiredMarks: plan.phraseMarks },
      pages,
      ({ scores }) => scores[limit - 1] ?? 0,
    );
    const stored = await Promise.all([...best.pages.subarray(0, limit)].map(index.page));
    const holds = stored.map((page) => hasPhrases(page, plan.phrases));
    const keep = (_: number, at: number): boolean => holds[at] ?? false;
    return { ...best, pages: best.pages.filter(keep), scores: best.scores.filter(keep), isPartial: false };
  }

  const named = await findNamed();

  async function addGroups(before: Matches[], criteria: Criteria): Promise<Matches[]> {
    const rest = (groups: Matches[]): PageSet => without(allowed, setOf([named, ...groups]));
    if (order === "newest") return [...before, await find(criteria, rest(before), () => 0)];
    const groups = plan.phrases.length > 0 ? [...before, await findPhrases(criteria, rest(before))] : before;
    const length = Math.max(count, RANKING.fewResults);
    return [
      ...groups,
      await find(criteria, rest(groups), (found) => spread(named, [...groups, found], length).restsOn),
    ];
  }

  const complete = await addGroups([], plan);
  const needed = plan.words.filter(({ need }) => need !== "optional");
  const admitsPartial = needed.length > 1 && sizeOf([named, ...complete]) < RANKING.fewResults;
  const kept = plan.partialLast || order === "newest" ? complete : [];
  const groups = admitsPartial ? await addGroups(kept, { ...plan, partial: true }) : complete;
  if (order === "relevance") return { ...spread(named, groups, count), named, groups };

  const pages = newestFirst([named, ...complete], dateOf).concat(newestFirst(groups.slice(complete.length), dateOf));
  return { pages: pages.slice(0, count), lastOfSite: new Set(), named, groups };
}
