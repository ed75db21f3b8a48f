/** Which listed site an address belongs to (rule 3). */
import { bareHost, enclosingSiteKeys, siteKey } from "../policy/address.ts";

export type SiteLookup<S> = {
  /** The listed site with the longest path that holds the address. */
  siteOf: (url: URL) => S | undefined;
  /** A site is listed at a path of this host. */
  isShared: (url: URL) => boolean;
  /** The keys of the sites that are listed below this address. */
  keysBelow: (url: URL) => string[];
};

export function createSiteLookup<S extends { url: string }>(sites: S[]): SiteLookup<S> {
  const siteByKey = new Map(sites.map((site) => [siteKey(new URL(site.url)), site]));
  const keysByHost = Map.groupBy(siteByKey.keys(), (key) => key.slice(0, key.indexOf("/")));
  const keysAt = (url: URL): string[] => keysByHost.get(bareHost(url)) ?? [];
  return {
    siteOf(url) {
      const key = keysAt(url).length > 0 && enclosingSiteKeys(url).find((candidate) => siteByKey.has(candidate));
      return key ? siteByKey.get(key) : undefined;
    },
    isShared: (url) => keysAt(url).some((key) => key !== `${bareHost(url)}/`),
    keysBelow(url) {
      const own = siteKey(url);
      return keysAt(url).filter((key) => key !== own && key.startsWith(own));
    },
  };
}
