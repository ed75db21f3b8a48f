/** The registry as it is now, so that a removal also stops a crawl that is already running. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { InvalidData } from "../registry/problems.ts";
import { activeSites, loadRegistry, type Registry, type Site } from "../registry/registry.ts";
import { type Rules, rulesOf } from "../store/erase.ts";

/** `sites` leaves out those that are removed. */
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
  const files = (): string[] => [...snapshot.registry.removals, ...snapshot.registry.sites].map(({ file }) => file);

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
        snapshot = snapshotOf({ ...loadRegistry(first.dataDir), config: first.config });
      } catch (error) {
        // A file may be half written. The next look finds it whole, or the build reports it.
        if (error instanceof InvalidData) return false;
        throw error;
      }
      seen = { folders: latest, files: stamp(files()) };
      return true;
    },
  };
}
