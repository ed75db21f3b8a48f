/** The catalog, cut down to what the pages show. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { publishedSites } from "../../pipeline/catalog/catalog.ts";
import { operatorLogoPath } from "../../pipeline/catalog/media-paths.ts";
import type { Registry, Site } from "../../pipeline/registry/registry.ts";
import type { Listing, Overview, SiteCard } from "./types.ts";
import { pagesByWeek } from "./weeks.ts";

/** Listings are kept as JSON text, which Astro's store handles much faster than a value for every page. */
export type Catalog = { overview: Overview; sites: SiteCard[]; listings: Map<string, string> };

const COMMENT_WITH_PATH = /(^|\s)#(?! yaml-language-server:).*\//m;

/** The address of a page that is not indexed must not be published, and any pattern or a comment may give one away. */
function publishableFile({ file, exclude }: Site): string | undefined {
  if (exclude.length > 0) return undefined;
  const text = readFileSync(file, "utf8");
  return COMMENT_WITH_PATH.test(text) ? undefined : text;
}

export async function readCatalog(registry: Registry): Promise<Catalog> {
  const listed = new Map(registry.sites.map((site) => [site.id, site]));
  const sites: SiteCard[] = [];
  const listings = new Map<string, string>();
  const histories: Record<string, number>[] = [];
  const languages = new Map<string, number>();

  for await (const { pages, history, linksTo: _, ...card } of publishedSites(registry)) {
    const site = listed.get(card.id) as Site;
    sites.push({ ...card, pageCount: pages.length });
    histories.push(history);
    for (const { language } of pages) languages.set(language, (languages.get(language) ?? 0) + 1);
    const listing: Listing = {
      pages: pages
        .toSorted((a, b) => Number(b.isStartPage) - Number(a.isStartPage))
        .map(({ url, title }) => [url, title]),
      fileName: basename(site.file),
      file: publishableFile(site),
    };
    listings.set(card.id, JSON.stringify(listing));
  }

  const overview: Overview = {
    config: registry.config,
    logo: operatorLogoPath(registry.config),
    pageCount: sites.reduce((sum, site) => sum + site.pageCount, 0),
    languages: [...languages].sort((a, b) => b[1] - a[1]),
    weeks: pagesByWeek(histories),
    lastCrawl: sites
      .flatMap((site) => site.lastRead ?? [])
      .sort()
      .at(-1),
  };
  return { overview, sites, listings };
}
