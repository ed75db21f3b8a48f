/**
 * Executes a plan. Results come in groups: the start pages of the sites that the query names, and then the pages of each
 * stage. Within a stage, pages with the quoted phrases go first.
 */
import { linkFactor, MARK } from "../analysis/score.ts";
import { foldUmlauts } from "../analysis/terms.ts";
import { RANKING } from "../analysis/weights.ts";
import { splitWords } from "../analysis/words.ts";
import type { DateOf } from "../index/dates.ts";
import { contains, intersection, type PageSet, toPageSet, without } from "../index/page-set.ts";
import type { Index } from "../index/reader.ts";
import type { StoredPage } from "../index/stored-pages.ts";
import type { Criteria } from "./judge.ts";
import type { FindMatches, LowestScore, Matches, ScoredPages } from "./matches.ts";
import type { SearchPlan, Stage } from "./plan.ts";

/** A page and the score that it is placed by. The place is certain once all matches down to the score `restsOn` are known. */
type PlacedPage = { page: number; score: number; restsOn: number };

/** At most so many results count as equal to the best of them. */
const MAX_NEAR_EQUALS = 50;

/** Among pages that score nearly the same, those with a date swap places so that the newer comes first. */
function* newerFirst({ pages, scores }: ScoredPages, dateOf: DateOf): Generator<PlacedPage> {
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
      yield { page: (dateOf(page) > 0 ? dated.shift() : page) ?? page, score: scores[from + at] ?? 0, restsOn };
    }
  }
}

/**
 * The first `count` pages of a group, where each loses a little for every earlier one of its site. `siteOf` gives no site
 * for a page that loses nothing, and `shown` counts each site's pages, from one group to the next.
 */
function withVariety(
  group: Iterator<PlacedPage>,
  count: number,
  siteOf: (page: number) => number | undefined,
  shown: Map<number | undefined, number>,
): { pages: number[]; restsOn: number } {
  const factorOf = (site?: number): number =>
    site === undefined ? 1 : 1 - Math.min(RANKING.sameSite * (shown.get(site) ?? 0), RANKING.sameSiteAtMost);
  /** For each site, the pages that have come up and wait for their place. */
  const waiting = new Map<number | undefined, PlacedPage[]>();
  const pages: number[] = [];
  let [next, restsOn]: [PlacedPage | undefined, number] = [group.next().value, Infinity];
  while (pages.length < count) {
    let best: { site?: number; score: number } | undefined;
    for (const [site, [first]] of waiting) {
      const score = first ? first.score * factorOf(site) : -1;
      if (first && (!best || score > best.score)) best = { site, score };
    }
    if (next && (!best || next.score > best.score)) {
      const site = siteOf(next.page);
      if (!waiting.has(site)) waiting.set(site, []);
      waiting.get(site)?.push(next);
      [restsOn, next] = [Math.min(restsOn, next.restsOn), group.next().value];
      continue;
    }
    if (!best) return { pages, restsOn: 0 };
    pages.push(waiting.get(best.site)?.shift()?.page ?? 0);
    shown.set(best.site, (shown.get(best.site) ?? 0) + 1);
    restsOn = Math.min(restsOn, best.score);
  }
  return { pages, restsOn };
}

const spaced = (words: string[]): string => ` ${words.map(foldUmlauts).join(" ")} `;

/** Whether each passage stands in the title or in the excerpt, the only running text that the index has. */
function hasPhrases({ title, excerpt }: StoredPage, phrases: string[][]): boolean {
  const texts = [title, excerpt].map((text) => spaced(splitWords(text)));
  return phrases.every((words) => texts.some((text) => text.includes(spaced(words))));
}

type RankingTask = {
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

/** The first of the groups has the sites that the query names. */
type Ranking = { pages: number[]; groups: Matches[] };

const setOf = (groups: ScoredPages[]): PageSet =>
  toPageSet(Uint32Array.from(groups.flatMap(({ pages }) => [...pages])).sort());
const sizeOf = (groups: ScoredPages[]): number => groups.reduce((sum, { pages }) => sum + pages.length, 0);

function newestFirst({ pages }: ScoredPages, dateOf: DateOf): number[] {
  const dated = Array.from(pages, (page) => ({ page, date: dateOf(page) }));
  return dated.sort((a, b) => b.date - a.date).map(({ page }) => page);
}

export async function rank({ index, findMatches, plan, allowed, count, order, dateOf }: RankingTask): Promise<Ranking> {
  const factors = index.manifest.siteLinks.map(linkFactor);
  const highestFactor = factors.reduce((a, b) => Math.max(a, b), 0);
  const factorOf = (page: number): number => factors[index.siteOf(page)] ?? 1;
  const find = (
    criteria: Stage & Pick<Criteria, "requiredMarks">,
    pages: PageSet,
    lowest: LowestScore,
  ): Promise<Matches> => findMatches({ ...plan, ...criteria }, { pages, factorOf, highestFactor }, lowest);

  const isOneSite = index.siteOf(allowed[0] ?? 0) === index.siteOf((allowed[allowed.length - 1] ?? 1) - 1);
  /** Where a stage mixes, the pages with all words. They must not fall behind the others for their site. */
  let complete: PageSet = [];
  function siteOf(page: number): number | undefined {
    const site = index.siteOf(page);
    return isOneSite || site === plan.chosenSite || contains(complete, page) ? undefined : site;
  }

  /** `restsOn` refers to the last group. */
  function place(groups: ScoredPages[], length: number): { pages: number[]; restsOn: number } {
    const shown = new Map<number | undefined, number>();
    let placed = { pages: [] as number[], restsOn: Infinity };
    for (const group of groups) {
      const { pages, restsOn } = withVariety(newerFirst(group, dateOf), length - placed.pages.length, siteOf, shown);
      placed = { pages: placed.pages.concat(pages), restsOn };
    }
    return placed;
  }

  function findNamed(): Promise<Matches> {
    const words = plan.stages[0].words.map((word) =>
      word.need === "wanted" ? { ...word, need: "optional" as const } : word,
    );
    const canFail = plan.excluded.length > 0 || words.some(({ need }) => need === "required");
    const pages = toPageSet(Uint32Array.from(plan.named).sort());
    return find({ words }, intersection([allowed, pages]), () => (canFail || plan.named.length > 1 ? 0 : Infinity));
  }

  /** Only the best of the pages whose title or excerpt has the quoted words are loaded, to see their order. */
  async function findPhrases(stage: Stage, pages: PageSet): Promise<Matches> {
    const limit = RANKING.phraseCandidates;
    const best = await find({ ...stage, requiredMarks: MARK.shown }, pages, ({ scores }) => scores[limit - 1] ?? 0);
    const stored = await Promise.all([...best.pages.subarray(0, limit)].map(index.page));
    const passes = stored.map((page) => hasPhrases(page, plan.phrases));
    const keep = (_: number, at: number): boolean => passes[at] ?? false;
    return { ...best, pages: best.pages.filter(keep), scores: best.scores.filter(keep), isPartial: false };
  }

  const groups = [await findNamed()];
  const rest = (): PageSet => without(allowed, setOf(groups));
  for (const [at, stage] of plan.stages.entries()) {
    if (at > 0 && sizeOf(groups) >= RANKING.fewResults) break;
    if (order === "newest") {
      groups.push(await find(stage, rest(), () => 0));
      continue;
    }
    // Pages with a compound stay before those with its halves.
    const filled = groups.slice(1).filter(({ pages }) => pages.length > 0);
    if (stage.mixes && (filled.length < 2 || plan.phrases.length > 0)) complete = setOf(groups.splice(1));
    if (plan.phrases.length > 0) groups.push(await findPhrases(stage, rest()));
    const length = Math.max(count, RANKING.fewResults);
    groups.push(await find(stage, rest(), (found) => place([...groups, found], length).restsOn));
  }
  if (order === "relevance") return { pages: place(groups, count).pages, groups };
  return { pages: groups.flatMap((group) => newestFirst(group, dateOf)).slice(0, count), groups };
}
