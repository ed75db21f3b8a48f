/** The catalog, cut down to what the pages show. Astro's content collections hold this. */
import { basename } from "node:path";
import { openCatalog } from "../catalog/catalog.ts";
import { operatorLogoPath } from "../catalog/media-paths.ts";
import { newestPosts, type Post, postsForReader, recentPosts } from "../catalog/posts.ts";
import type { PublishedSite } from "../catalog/types.ts";
import { type WeakExamples, weakExamplesOf } from "../catalog/weak-entries.ts";
import { siteKey } from "../policy/address.ts";
import { shortHash } from "../policy/hash.ts";
import { DAY } from "../policy/limits.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { activeSites } from "../registry/removals.ts";
import type { Config } from "../registry/schemas.ts";
import { type History, historyOfIndex } from "../store/history.ts";
import { openStore } from "../store/store.ts";
import { type DetailsFile, detailsPath, type ListedPage, type SiteDetails, type UnlistedSites } from "./details.ts";
import { stemmersForEveryQuery } from "./stemmer-scripts.ts";

/** A site with no more of its pages than are shown without JavaScript. */
export type SiteCard = Omit<PublishedSite, "pages" | "linksTo"> & {
  pageCount: number;
  firstPages: ListedPage[];
  weak: WeakExamples;
};

/** The newest posts for the readers of each interface language. */
type News = Record<string, Post[]>;

/** Only the most used tags have a `slug`, and with it pages of their own and `news`. */
export type Tag = { name: string; siteIds: string[]; slug?: string; news: News };

export type Count = [name: string, count: number];

export type Overview = {
  config: Config;
  logo?: string;
  pageCount: number;
  hasDates: boolean;
  /** Pages by language, most first. */
  languages: Count[];
  /** The code of the stemmers that come with the search page. */
  stemmers: string;
  /** Pages by the Monday of each week, oldest first. */
  weeks: Count[];
  lastCrawl?: string;
  /** The most used first. */
  tags: Tag[];
  news: News;
  unlisted: UnlistedSites;
};

export type Content = { overview: Overview; sites: SiteCard[] };

const PAGES_WITHOUT_SCRIPT = 10;
// Owners choose their tags freely, and hosts limit the number of files.
export const TAGS_WITH_PAGES = 200;
const WEEKS_SHOWN = 26;
const WEEK = 7 * DAY;

function detailsOf(
  { file, name, description, tags, excerptLength, aiSummaries }: Site,
  pages: ListedPage[],
): SiteDetails {
  let prefix = pages[0]?.[0] ?? "";
  for (const [url] of pages) while (!url.startsWith(prefix)) prefix = prefix.slice(0, -1);
  return {
    file: basename(file),
    prefix,
    pages: pages.map(([url, ...rest]) => [url.slice(prefix.length), ...rest]),
    details: { name, description, tags, excerptLength, aiSummaries },
  };
}

function unlistedSites(registry: Registry, published: SiteCard[]): UnlistedSites {
  const ids = new Set(published.map(({ id }) => id));
  const hashes = (urls: string[]): string[] => urls.map((url) => shortHash(siteKey(new URL(url)))).sort();
  return {
    closed: hashes(activeSites(registry).flatMap(({ id, url }) => (ids.has(id) ? [] : url))),
    removed: hashes(registry.removals.flatMap(({ site }) => site ?? [])),
  };
}

function slugOf(tag: string): string {
  const plain = tag.replace(/[^\p{L}\p{N}]+/gu, "-");
  return plain === tag ? tag : `${plain}_${shortHash(tag).slice(0, 6)}`;
}

/** Tags that differ only in letter case are one, and are written as most of its sites write it. */
function tagsOf(sites: SiteCard[], newsOf: (siteIds: string[]) => News, collator: Intl.Collator): Tag[] {
  const uses = sites.flatMap(({ id, tags }) => tags.map((name) => ({ name, id })));
  return [...Map.groupBy(uses, ({ name }) => name.toLowerCase())]
    .sort((a, b) => b[1].length - a[1].length || collator.compare(a[0], b[0]))
    .map(([lowerCase, used], rank) => {
      const spellings = [...Map.groupBy(used, ({ name }) => name)].sort((a, b) => b[1].length - a[1].length);
      const tag = { name: spellings[0]?.[0] ?? lowerCase, siteIds: used.map(({ id }) => id), news: {} };
      return rank < TAGS_WITH_PAGES ? { ...tag, slug: slugOf(lowerCase), news: newsOf(tag.siteIds) } : tag;
    });
}

/** A history without gaps. Where it ends with another number than `total`, the week of `now` shows the total. */
export function pagesByWeek(history: History, total: number, now: number): Count[] {
  const mondays = Object.keys(history).map(Date.parse);
  const end = Math.max(...mondays, Object.values(history).at(-1) === total ? 0 : now);
  const weeks: Count[] = [];
  let pages = 0;
  for (let time = mondays[0] ?? Infinity; time <= end; time += WEEK) {
    const monday = new Date(time).toISOString().slice(0, 10);
    pages = history[monday] ?? pages;
    weeks.push([monday, time + WEEK > end ? total : pages]);
  }
  return weeks.slice(-WEEKS_SHOWN);
}

/** The full lists of pages go to `onDetails`, a file at a time, so that memory does not grow with the pages. */
export function readContent(registry: Registry, onDetails: (path: string, file: DetailsFile) => void): Content {
  const { config } = registry;
  const catalog = openCatalog(registry);
  const sites: SiteCard[] = [];
  const newsBySite = new Map<string, News>();
  const languages = new Map<string, number>();
  let hasDates = false;
  const inEachLanguage = (posts: (language: string) => Post[]): News =>
    Object.fromEntries(config.languages.map((language) => [language, posts(language)]));
  const newsOf = (siteIds: string[]): News =>
    inEachLanguage((language) => newestPosts(siteIds.map((id) => newsBySite.get(id)?.[language] ?? [])));

  function readSite(site: Site): [id: string, SiteDetails][] {
    const published = catalog.publish(site);
    if (!published) return [];
    const { pages, linksTo: _, ...card } = published;
    const startPageFirst = pages.toSorted((a, b) => Number(b.isStartPage) - Number(a.isStartPage));
    const positions = new Map(startPageFirst.map(({ url }, position) => [url, position]));
    const listed = startPageFirst.map(
      ({ url, title, keptBy }): ListedPage =>
        keptBy ? [url, title, keptBy.flatMap((page) => positions.get(page) ?? [])] : [url, title],
    );
    const firstPages = listed.slice(0, PAGES_WITHOUT_SCRIPT);
    sites.push({ ...card, pageCount: pages.length, firstPages, weak: weakExamplesOf(published) });

    const posts = recentPosts(published);
    const understood = (language: string): string[] =>
      [language, ...config.languages, startPageFirst[0]?.language ?? ""].map((code) => code.replace(/-.*/, ""));
    const news = inEachLanguage((language) => postsForReader(posts, understood(language)));
    newsBySite.set(site.id, news);
    hasDates ||= pages.some(({ date }) => date);
    for (const { language } of pages) languages.set(language, (languages.get(language) ?? 0) + 1);
    return [[site.id, detailsOf(site, listed)]];
  }

  for (const [path, sharing] of Map.groupBy(catalog.sites, ({ id }) => detailsPath(id))) {
    const details = sharing.flatMap(readSite);
    if (details.length > 0) onDetails(path, Object.fromEntries(details));
  }

  const collator = new Intl.Collator(config.languages[0], { numeric: true });
  sites.sort((a, b) => collator.compare(a.name, b.name));
  const pageCount = sites.reduce((sum, site) => sum + site.pageCount, 0);
  const timesRead = sites.flatMap((site) => site.lastRead ?? []);
  const overview: Overview = {
    config,
    logo: operatorLogoPath(config),
    pageCount,
    hasDates,
    languages: [...languages].sort((a, b) => b[1] - a[1]),
    stemmers: stemmersForEveryQuery([...languages.keys()]),
    weeks: pagesByWeek(historyOfIndex(openStore(registry.dataDir)), pageCount, Date.now()),
    lastCrawl: timesRead.sort().at(-1),
    tags: tagsOf(sites, newsOf, collator),
    news: newsOf([...newsBySite.keys()]),
    unlisted: unlistedSites(registry, sites),
  };
  return { overview, sites };
}
