/** Sites that listed sites link to, and that the operator might want to list. Nothing here is ever fetched. */
import { bareHost } from "../policy/address.ts";
import { activeSites, type Registry } from "../registry/registry.ts";
import { createScope } from "../registry/scope.ts";
import { openStore } from "../store/store.ts";
import { isPlatform } from "./platforms.ts";

export type Candidate = { host: string /** The ids of the listed sites that link to it. */; linkedFrom: string[] };

export function findCandidates(registry: Registry): Candidate[] {
  const { dataDir, config, sites, removals } = registry;
  const store = openStore(dataDir);
  // A declined site is left out just as a removed one is.
  const scope = createScope(sites, [...removals, ...config.declined.map((site) => ({ site }))]);
  const removed = createScope(sites, removals);
  const linkers = new Map<string, string[]>();
  for (const site of activeSites(registry)) {
    const { rule } = removed.of(site);
    const { visits } = store.read(site.id);
    const hosts = visits.flatMap(({ url, outbound }) => (outbound && rule(new URL(url)).allowed ? outbound : []));
    for (const key of new Set(hosts.map((host) => host.replace(/\/$/, "")))) {
      const ids = linkers.get(key) ?? [];
      linkers.set(key, ids);
      ids.push(site.id);
    }
  }
  const ownHost = bareHost(new URL(config.url));
  return [...linkers]
    .filter(([host]) => {
      const url = new URL(`http://${host}`);
      const isNamedHost = /^[^:[]+\.[a-z][\w-]+$/.test(url.host);
      return isNamedHost && host !== ownHost && !isPlatform(url.host) && !scope.siteOf(url) && !scope.isRemoved(url);
    })
    .map(([host, linkedFrom]) => ({ host, linkedFrom }))
    .sort((a, b) => b.linkedFrom.length - a.linkedFrom.length || (a.host < b.host ? -1 : 1));
}
