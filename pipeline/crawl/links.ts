/** What may be kept of a page's links: addresses within the site, its feeds, and the other sites that it names. */
import { bareHost, siteKey } from "../policy/address.ts";
import type { ReadPage } from "../read/page.ts";
import type { Site } from "../registry/registry.ts";
import type { Rules } from "../removal/rules.ts";
import type { SiteCrawl } from "./site-crawl.ts";

/** `addresses` maps each permitted link to the spelling that is stored. */
export type PermittedLinks = {
  addresses: Map<string, string>;
  feeds: string[];
  outbound: string[];
  hiddenBy: string[];
};

const MAX_SITES = 200;
const MAX_HOST_LENGTH = 80;
const MAX_FEEDS = 3;
const MAX_LINK_SOURCES = 10;

/** The key of each listed site among the links, and the host of each unlisted one. */
function sitesAmong(links: string[], from: Site, { sites, removals }: Rules): string[] {
  const ownHost = bareHost(new URL(from.url));
  const keys = new Set<string>();
  // Origins that need no second look, since the whole host is one site.
  const settled = new Set<string>();
  for (const link of links) {
    const origin = link.slice(0, link.indexOf("/", "https://".length));
    if (settled.has(origin)) continue;
    const url = new URL(link);
    const other = sites.siteOf(url);
    if (!other && url.host.length > MAX_HOST_LENGTH) continue;
    const key = other ? siteKey(new URL(other.url)) : bareHost(url);
    if ((other ? other.id === from.id : key === ownHost) || removals.covers(url)) continue;
    if (!sites.isShared(url)) settled.add(origin);
    if (!removals.covers(other ? new URL(other.url) : new URL("/", url))) keys.add(key);
    if (keys.size >= MAX_SITES) break;
  }
  return [...keys].sort();
}

export async function permittedLinks(page: ReadPage, depth: number, crawl: SiteCrawl): Promise<PermittedLinks> {
  const { run, site, gate, records } = crawl;
  const links = [...new Set([...page.links, ...(page.labelled?.pages ?? [])])];
  const { kept, hiddenBy, offSite } = await gate.filterLinks(links);
  // Further down, feeds are those of single posts. A category's feed repeats the site's.
  const isCategory =
    Boolean(page.labelled?.label) && depth > 0 && records.listings.values().some(({ listing }) => listing === "feed");
  const feeds: string[] = [];
  const named = [...page.linkSources.slice(0, MAX_LINK_SOURCES), ...(isCategory ? [] : page.feeds.slice(0, MAX_FEEDS))];
  for (const feed of depth <= 1 ? named : []) {
    if ((await gate.admitListing(new URL(feed))).allowed) feeds.push(feed);
  }
  const addresses = new Map<string, string>();
  for (const [index, address] of kept.entries()) if (address) addresses.set(links[index] ?? address, address);
  return { addresses, feeds, hiddenBy, outbound: sitesAmong([...page.outward, ...offSite], site, run.current().rules) };
}
