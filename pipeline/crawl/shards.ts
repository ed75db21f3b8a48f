/** Splits the list into shards. It depends on the site files alone, so every job works out the same split. */
import { bareHost } from "../policy/address.ts";
import type { Site } from "../registry/registry.ts";

/** `index` counts from 1. */
export type Shard = { index: number; count: number };

export function sitesByHost(sites: Site[]): Map<string, Site[]> {
  return Map.groupBy(sites, ({ url }) => bareHost(new URL(url)));
}

export function pageLimitOf(sites: Site[]): number {
  return sites.reduce((sum, { maxPages }) => sum + maxPages, 0);
}

/** A host is in one shard only. The largest go first, each to the shard with the lowest sum of page limits. */
export function splitIntoShards(sites: Site[], count: number): Site[][] {
  const shards = Array.from({ length: count }, () => ({ load: 0, sites: [] as Site[] }));
  const hosts = [...sitesByHost(sites)].map(([host, own]) => ({ host, own, load: pageLimitOf(own) }));
  for (const { own, load } of hosts.sort((a, b) => b.load - a.load || (a.host < b.host ? -1 : 1))) {
    const lightest = shards.reduce((least, shard) => (shard.load < least.load ? shard : least));
    lightest.load += load;
    lightest.sites.push(...own);
  }
  return shards.map((shard) => shard.sites);
}
