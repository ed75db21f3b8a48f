/** The catalog, cut down to what the pages show. */
import { openCatalog } from "../../pipeline/catalog/catalog.ts";
import { operatorLogoPath } from "../../pipeline/catalog/media-paths.ts";
import type { PublishedPage } from "../../pipeline/catalog/types.ts";
import { weakExamplesOf } from "../../pipeline/catalog/weak-entries.ts";
import { siteKey } from "../../pipeline/policy/address.ts";
import { shortHash } from "../../pipeline/policy/hash.ts";
import { activeSites } from "../../pipeline/registry/active-sites.ts";
import type { Registry, Site } from "../../pipeline/registry/registry.ts";
import { historyOfIndex } from "../../pipeline/store/former-sites.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { detailsPath } from "../lib/paths.ts";
import { newestPosts, postsOf } from "./posts.ts";
import { tagsOf } from "./tags.ts";
import type { DetailsFile, ListedPage, Overview, Post, SiteCard, SiteDetails, UnlistedSites } from "./types.ts";
import { pagesByWeek } from "./weeks.ts";

export type Catalog = { overview: Overview; sites: SiteCard[] };

const PAGES_WITHOUT_SCRIPT = 10;

function commonPrefix(texts: string[]): string {
  let prefix = texts[0] ?? "";
  for (const text of texts) while (!text.startsWith(prefix)) prefix = prefix.slice(0, -1);
  return prefix;
}

function detailsOf({ name, description, tags, excerptLength, aiSummaries }: Site, pages: ListedPage[]): SiteDetails {
  const prefix = commonPrefix(pages.map(([url]) => url));
  return {
    prefix,
    pages: pages.map(([url, title]) => [url.slice(prefix.length), title]),
    details: { name, description, tags, excerptLength, aiSummaries },
  };
}

function startPageFirst(pages: PublishedPage[]): ListedPage[] {
  return pages.toSorted((a, b) => Number(b.isStartPage) - Number(a.isStartPage)).map(({ url, title }) => [url, title]);
}

function unlistedSites(registry: Registry, published: SiteCard[]): UnlistedSites {
  const ids = new Set(published.map(({ id }) => id));
  const hashes = (urls: string[]): string[] => urls.map((url) => shortHash(siteKey(new URL(url)))).sort();
  return {
    closed: hashes(activeSites(registry).flatMap(({ id, url }) => (ids.has(id) ? [] : url))),
    removed: hashes(registry.removals.flatMap(({ site }) => site ?? [])),
  };
}

/** The full lists of pages go to `onDetails`, a file at a time, so that memory does not grow with the pages. */
export function readCatalog(registry: Registry, onDetails: (path: string, file: DetailsFile) => void): Catalog {
  const catalog = openCatalog(registry);
  const sites: SiteCard[] = [];
  const postsBySite = new Map<string, Post[]>();
  const languages = new Map<string, number>();
  let hasDates = false;

  function readSite(site: Site): [id: string, SiteDetails][] {
    const published = catalog.publish(site);
    if (!published) return [];
    const { pages, linksTo: _, ...card } = published;
    const listed = startPageFirst(pages);
    sites.push({
      ...card,
      pageCount: pages.length,
      firstPages: listed.slice(0, PAGES_WITHOUT_SCRIPT),
      weak: weakExamplesOf(published),
    });
    hasDates ||= pages.some(({ date }) => date);
    postsBySite.set(site.id, postsOf(published));
    for (const { language } of pages) languages.set(language, (languages.get(language) ?? 0) + 1);
    return [[site.id, detailsOf(site, listed)]];
  }

  for (const [path, sharing] of Map.groupBy(catalog.sites, ({ id }) => detailsPath(id))) {
    const details = sharing.flatMap(readSite);
    if (details.length > 0) onDetails(path, Object.fromEntries(details));
  }

  const collator = new Intl.Collator(registry.config.languages[0], { numeric: true });
  sites.sort((a, b) => collator.compare(a.name, b.name));
  const pageCount = sites.reduce((sum, site) => sum + site.pageCount, 0);
  const overview: Overview = {
    config: registry.config,
    logo: operatorLogoPath(registry.config),
    pageCount,
    hasDates,
    languages: [...languages].sort((a, b) => b[1] - a[1]),
    weeks: pagesByWeek(historyOfIndex(openStore(registry.dataDir)), pageCount, Date.now()),
    lastCrawl: sites
      .flatMap((site) => site.lastRead ?? [])
      .sort()
      .at(-1),
    tags: tagsOf(sites, postsBySite, collator),
    posts: newestPosts([...postsBySite.values()]),
    unlisted: unlistedSites(registry, sites),
  };
  return { overview, sites };
}
