import { foldUmlauts } from "../analysis/terms.ts";
import { RANKING } from "../analysis/weights.ts";
import { splitWords } from "../analysis/words.ts";
import { FOUND } from "../index/format.ts";
import type { Index } from "../index/reader.ts";
import type { Findings } from "./find.ts";
import { rarity } from "./match.ts";

/** Pages in groups. Every page of a group comes before those of the next, whatever their scores. */
type Tiers = number[][];

export type Ranking = { complete: Tiers; partial: Tiers };

function linkFactor(linkingSites: number): number {
  return 1 + RANKING.linkBonus * Math.min(Math.log1p(linkingSites) / Math.log1p(RANKING.linkingSites), 1);
}

function scorePages(index: Index, { words }: Findings): Float32Array {
  const scores = new Float32Array(index.pageCount);
  const inTitle = new Float32Array(index.pageCount);
  let allWeights = 0;
  for (const { match, emphasis, optional } of words) {
    const weight = rarity(index, match.pageCount) * emphasis;
    const titleWeight = optional || match.pageCount === 0 ? 0 : weight;
    allWeights += titleWeight;
    for (let page = 0; page < scores.length; page++) {
      scores[page] = (scores[page] ?? 0) + weight * (match.scores[page] ?? 0);
      if (match.found[page] === FOUND.inTitle) inTitle[page] = (inTitle[page] ?? 0) + titleWeight;
    }
  }
  const linkFactors = index.manifest.siteLinks.map(linkFactor);
  return scores.map((score, page) => {
    const covered = (inTitle[page] ?? 0) / (allWeights || 1);
    return score * (1 + RANKING.queryInTitle * covered ** 2) * (linkFactors[index.siteOf[page] ?? 0] ?? 1);
  });
}

/** Only pages whose title or excerpt has every word of the phrases are loaded to see whether the order is right. */
async function pagesWithPhrases(index: Index, findings: Findings, phrases: string[][], pages: number[]) {
  if (phrases.length === 0) return new Set<number>();
  const spaced = (words: string[]): string => ` ${words.map(foldUmlauts).join(" ")} `;
  const quoted = findings.words.filter(({ word, quoted }) => quoted && phrases.some((words) => words.includes(word)));
  const candidates = pages
    .filter((page) => quoted.every(({ match }) => (match.found[page] ?? FOUND.no) >= FOUND.inExcerpt))
    .slice(0, RANKING.phraseCandidates);
  const texts = (await Promise.all(candidates.map(index.page))).map(({ title, excerpt }) =>
    [title, excerpt].map((text) => spaced(splitWords(text))).join("|"),
  );
  return new Set(candidates.filter((_, at) => phrases.every((words) => texts[at]?.includes(spaced(words)))));
}

/** Named sites, then pages with all the words, then partial matches; in both, those with the phrases first. */
export async function rank(index: Index, findings: Findings, phrases: string[][]): Promise<Ranking> {
  const { words, allowed, named } = findings;
  const needed = words.filter(({ optional }) => !optional);
  const first: number[] = [];
  const complete: number[] = [];
  const partial: number[] = [];
  for (let page = 0; page < index.pageCount; page++) {
    if (!allowed[page]) continue;
    let present = 0;
    let lacksQuoted = false;
    for (const { match, quoted } of needed) {
      if (match.found[page]) present++;
      else lacksQuoted ||= quoted;
    }
    if (lacksQuoted) continue;
    if (named.has(page)) first.push(page);
    else if (present === needed.length) complete.push(page);
    else if (present > 0) partial.push(page);
  }

  const scores = scorePages(index, findings);
  if (first.length + complete.length >= RANKING.fewResults) partial.length = 0;
  for (const pages of [first, complete, partial]) pages.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  const exact = await pagesWithPhrases(index, findings, phrases, complete.concat(partial));
  const split = (pages: number[]): Tiers => [
    pages.filter((page) => exact.has(page)),
    pages.filter((page) => !exact.has(page)),
  ];
  return { complete: [first, ...split(complete)], partial: split(partial) };
}

/** Pages without a date come last. Partial matches still follow the pages with all the words. */
export function newestFirst({ complete, partial }: Ranking, dates: number[]): number[] {
  return [complete, partial].flatMap((group) => group.flat().sort((a, b) => (dates[b] ?? 0) - (dates[a] ?? 0)));
}

/**
 * Within each tier, moves a site's further results behind those of the other sites.
 * `heldBack` gives their number for the site's last result before them.
 */
export function spreadSites(
  { complete, partial }: Ranking,
  siteOf: Uint32Array,
): { pages: number[]; heldBack: Map<number, number> } {
  const sites = new Map<number | undefined, { count: number; last: number }>();
  const heldBack = new Map<number, number>();
  const pages = [...complete, ...partial].flatMap((tier) => {
    const ahead: number[] = [];
    const behind: number[] = [];
    for (const page of tier) {
      const site = sites.get(siteOf[page]) ?? { count: 0, last: page };
      sites.set(siteOf[page], site);
      if (++site.count <= RANKING.resultsPerSite) {
        site.last = page;
        ahead.push(page);
      } else {
        heldBack.set(site.last, site.count - RANKING.resultsPerSite);
        behind.push(page);
      }
    }
    return ahead.concat(behind);
  });
  if (sites.size === 1) heldBack.clear();
  return { pages, heldBack };
}
