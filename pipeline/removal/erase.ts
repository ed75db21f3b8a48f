/** Erases what a new removal covers, as far as the data folder can be read. */
import { existsSync } from "node:fs";
import { messageOf } from "../errors.ts";
import { formatProblem } from "../registry/problems.ts";
import { hasUnreadableFolder, readRegistry } from "../registry/registry.ts";
import { eraseForbidden } from "../store/erase.ts";
import { tryLock } from "../store/lock.ts";
import { openStore } from "../store/store.ts";

export type Erased = {
  /** Missing where a crawl is running, which then does the erasing. */
  erased?: number;
  /** What could not be read, so that something may still be stored. */
  problems: string[];
};

/** Returns undefined where the work fails, and notes why. */
export function attempt<T>(work: () => T, problems: string[]): T | undefined {
  try {
    return work();
  } catch (error) {
    problems.push(messageOf(error));
    return undefined;
  }
}

export function eraseRemoved(dataDir: string): Erased {
  const { config, ...reading } = readRegistry(dataDir);
  const problems = reading.problems.map(formatProblem);
  const store = openStore(dataDir);
  if (!config || !existsSync(store.folder) || hasUnreadableFolder(reading)) return { erased: 0, problems };
  using lock = tryLock(store.folder);
  if (!lock) return { problems };

  const erase = (ids?: string[]): number | undefined =>
    attempt(() => eraseForbidden({ ...reading, config }, store, Date.now(), ids), problems);
  // One damaged file must not leave the page in the others.
  const erased = erase() ?? erase(store.ids().filter((id) => attempt(() => store.read(id), problems)));
  return { erased, problems };
}
