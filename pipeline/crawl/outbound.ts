/** What is kept of a page's links to other sites: the site, and never the page, which may be one that is forbidden. */
import { bareHost, siteKey } from "../policy/address.ts";
import type { Site } from "../registry/registry.ts";
import type { Rules } from "../removal/rules.ts";

const MAX_SITES = 200;
const MAX_HOST_LENGTH = 80;

/** The key of each listed site among the links, and the host of each unlisted one. */
export function sitesAmong(links: string[], from: Site, { sites, removals }: Rules): string[] {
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
