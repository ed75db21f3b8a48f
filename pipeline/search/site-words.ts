/** A word of a site's name or host chooses the site, and the other words of the query choose the page. */
import { MARK, toLevel, worthOf } from "../analysis/score.ts";
import { germanStemOf } from "../analysis/stemmers.ts";
import { FIELD, siteNameTerm, toTerm } from "../analysis/terms.ts";
import { RANKING, SITE_SCORE } from "../analysis/weights.ts";
import { levelOf } from "../index/postings.ts";
import type { Index } from "../index/reader.ts";
import { readWhole } from "./lists.ts";
import type { PlannedTerm, SearchPlan } from "./plan.ts";
import { isIndexed, type Planning, readingOf, type WordReading } from "./readings.ts";

/**
 * What the words of sites' names do in a query: they "choose" the site, or are all that the query has, as "several"
 * words or as "one". Then nothing else could choose a page, so they count in titles and texts as any word does.
 */
export type SiteUse = "choose" | "several" | "one";

const termOf = (word: string, field: string): string => toTerm(germanStemOf(word), field);

export async function siteReadings({ index, language }: Planning, word: string, use: SiteUse): Promise<WordReading[]> {
  const worthAt = (level: number): number => worthOf(level, MARK.forms | MARK.shortness, MARK.forms, Boolean(language));
  const level = toLevel({ choose: SITE_SCORE.chosen, several: SITE_SCORE.near, one: SITE_SCORE.least }[use]);
  const overrides = use === "choose" ? MARK.heading | MARK.shown : 0;
  const terms: PlannedTerm[] = [
    { term: termOf(word, FIELD.siteWord), worth: () => worthAt(level), wholeSite: true, overrides },
    {
      term: termOf(word, FIELD.nearSiteWord),
      worth: (impact) => worthAt(Math.min(levelOf(impact), level)),
      wholeSite: true,
    },
  ];
  return [await readingOf(index, terms)].filter(isIndexed);
}

/** The first page of each site with this word, and the share of the site's name that the word makes up. */
async function sitesWith(index: Index, word: string): Promise<Map<number, number>> {
  const impacts = await readWhole(await index.lists(termOf(word, FIELD.siteWord)));
  return new Map(Array.from(impacts, ([page, impact]) => [page, levelOf(impact) / 100]));
}

/** The start pages of the sites that have the query as their whole name or host. */
async function withWholeName(index: Index, words: string[]): Promise<number[]> {
  const first = words.findIndex((word) => !["http", "https", "www"].includes(word));
  return first < 0 ? [] : [...(await readWhole(await index.lists(siteNameTerm(words.slice(first))))).keys()];
}

export type SiteChoice = Pick<SearchPlan, "named" | "chosenSite"> & { use: SiteUse };

/** `all` are the words of the query, and `telling` those that are no stop words. */
export async function chooseSite(index: Index, all: string[], telling: string[]): Promise<SiteChoice> {
  const [whole, ...ofWords] = await Promise.all([
    withWholeName(index, all),
    ...telling.map((word) => sitesWith(index, word)),
  ]);
  const choosing = ofWords.filter(({ size }) => size > 0);
  const common = [...(choosing[0]?.keys() ?? [])].filter((page) => choosing.every((sites) => sites.has(page)));
  const isAllName = whole.length > 0 || (common.length > 0 && choosing.length === telling.length);
  const [only, second] = whole.length > 0 ? whole : common;
  const use = telling.length <= 1 ? "one" : isAllName ? "several" : "choose";
  if (only === undefined || second !== undefined) return { use, named: whole };
  const share = choosing.reduce((sum, sites) => sum + (sites.get(only) ?? 0), 0);
  const named = whole.length > 0 || (isAllName && share >= RANKING.nameShare) ? [only] : [];
  return { use, named, chosenSite: use === "choose" || named.length > 0 ? index.siteOf(only) : undefined };
}
