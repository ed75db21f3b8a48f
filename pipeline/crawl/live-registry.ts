/** The registry as it is now, so that a removal also stops a crawl that is already running. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { InvalidData } from "../registry/problems.ts";
import { loadRegistry, type Registry, type Site } from "../registry/registry.ts";
import { type Rules, rulesOf } from "../store/erase.ts";

/** `sites` leaves out those that are removed. */
export type Snapshot = { registry: Registry; rules: Rules; sites: Map<string, Site> };

export type LiveRegistry = { current: () => Snapshot /** Whether anything had changed. */; refresh: () => boolean };

export function watchRegistry(first: Registry, now: number): LiveRegistry {
  const stamp = (): string =>
    ["removals", "sites"]
      .map((folder) => statSync(join(first.dataDir, folder), { throwIfNoEntry: false })?.mtimeMs)
      .join();

  function snapshotOf(registry: Registry): Snapshot {
    const rules = rulesOf(registry, now);
    const sites = registry.sites.filter(({ url }) => !rules.scope.isRemovedSite(new URL(url)));
    return { registry, rules, sites: new Map(sites.map((site) => [site.id, site])) };
  }

  let snapshot = snapshotOf(first);
  let seen = stamp();
  return {
    current: () => snapshot,
    refresh() {
      const latest = stamp();
      if (latest === seen) return false;
      try {
        snapshot = snapshotOf({ ...loadRegistry(first.dataDir), config: first.config });
      } catch (error) {
        // A file may be half written. The next look finds it whole, or the build reports it.
        if (error instanceof InvalidData) return false;
        throw error;
      }
      seen = latest;
      return true;
    },
  };
}
