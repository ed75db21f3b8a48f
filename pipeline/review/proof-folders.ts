import { bareHost, enclosingSiteKeys, siteKey } from "../policy/address.ts";
import type { Site } from "../registry/registry.ts";

/** Folders that are no listed site are tried too, but a request with a long address must not become a crawl. */
const MAX_FOLDERS_PER_ADDRESS = 4;

/** The sites and folders whose proof covers an address. The first is the likeliest, and is always tried. */
export type FoldersOf = (address: string) => string[][];

/**
 * Gives one list of folders, of which any one will do, or two where a new address spells a listed host differently:
 * whoever holds only its `www.` name or its plain http port does not thereby control what is listed.
 */
export function foldersAmong(sites: Site[], newUrls: Set<string>): FoldersOf {
  const urlByKey = new Map(sites.map(({ url }) => [siteKey(new URL(url)), url]));
  const originByHost = new Map(sites.map(({ url }) => [bareHost(new URL(url)), new URL(url).origin]));
  return (address) => {
    const url = new URL(address);
    const host = bareHost(url);
    const keys = enclosingSiteKeys(new URL(".", url));
    const listed = enclosingSiteKeys(url).flatMap((key) => urlByKey.get(key) ?? []);
    const origin = listed[0] ? new URL(listed[0]).origin : (originByHost.get(host) ?? url.origin);
    const below = (root: string): string[] => {
      const folders = keys.filter((key) => !urlByKey.has(key)).map((key) => root + key.slice(host.length));
      return folders.reverse().slice(0, MAX_FOLDERS_PER_ADDRESS);
    };
    const own = url.pathname.endsWith("/") && !urlByKey.has(siteKey(url)) ? [origin + url.pathname] : [];
    const isNew = newUrls.has(address);
    const asListed = [...new Set([...(isNew ? own : []), ...listed, ...below(origin), ...own])];
    return isNew && origin !== url.origin ? [asListed, [...new Set([address, ...below(url.origin)])]] : [asListed];
  };
}
