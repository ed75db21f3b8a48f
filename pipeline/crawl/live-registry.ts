/** The registry as it is now, so that a removal also stops a crawl that is already running. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { InvalidData } from "../registry/problems.ts";
import { loadUsableRegistry, type Registry, type Site } from "../registry/registry.ts";
import { activeSites } from "../registry/removals.ts";
import { type Rules, rulesOf } from "../removal/rules.ts";

/** `sites` leaves out those that are removed or withheld. Only a site that is not withheld loses its data by that. */
export type Snapshot = { registry: Registry; rules: Rules; sites: Map<string, Site> };

export type LiveRegistry = {
  current: () => Snapshot;
  /** Whether anything had changed. New and deleted files are noticed at once, and edits at every tenth call. */
  refresh: (depth?: "every file") => boolean;
};

const CALLS_PER_FULL_LOOK = 10;

export function watchRegistry(first: Registry, now: number): LiveRegistry {
  const folders = ["removals", "sites"].map((folder) => join(first.dataDir, folder));
  const stamp = (paths: string[]): string =>
    paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs).join();
  const files = ({ removals, sites, problems = [] }: Registry = snapshot.registry): string[] =>
    [...removals, ...sites, ...problems].map(({ file }) => file);

  function snapshotOf(registry: Registry): Snapshot {
    return {
      registry,
      rules: rulesOf(registry, now),
      sites: new Map(activeSites(registry).map((site) => [site.id, site])),
    };
  }

  let snapshot = snapshotOf(first);
  let seen = { folders: stamp(folders), files: stamp(files()) };
  let calls = 0;
  return {
    current: () => snapshot,
    refresh(depth) {
      const latest = stamp(folders);
      const isFullLook = depth !== undefined || ++calls % CALLS_PER_FULL_LOOK === 0;
      if (latest === seen.folders && (!isFullLook || stamp(files()) === seen.files)) return false;
      try {
        snapshot = snapshotOf({ ...loadUsableRegistry(first.dataDir), config: first.config });
      } catch (error) {
        // The config may be half written. The next look finds it whole, or the build reports it.
        if (error instanceof InvalidData) return false;
        throw error;
      }
      seen = { folders: latest, files: stamp(files()) };
      return true;
    },
  };
}
