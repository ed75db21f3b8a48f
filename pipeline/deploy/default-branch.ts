/** The data folder as the default branch has it now, for a job whose checkout may be hours old. */
import { cpSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { messageOf, UserError } from "../errors.ts";
import { git } from "../github/git.ts";
import { hasUnreadableFolder, type Registry, readRegistry, readRemovals } from "../registry/registry.ts";
import type { Remote } from "./remote.ts";

/** Fetches the branch, and gives the path of its data folder. */
type FetchNewest = () => Promise<string>;

export async function followDefaultBranch(dataDir: string, remote: Remote): Promise<FetchNewest> {
  const branch = await git(["symbolic-ref", "--short", "HEAD"], { cwd: dataDir });
  const path = await git(["rev-parse", "--show-prefix"], { cwd: dataDir });
  return async () => {
    const newest = await remote.fetch(branch, { withoutHistory: true });
    if (!newest) throw new UserError(`The remote has no branch ${branch}.`);
    return resolve(newest.folder, path);
  };
}

/** A config that was broken meanwhile must not cost hours of crawling, so the job's own stands in. */
export function newestRegistry(own: Registry, folder: string): Registry {
  const { config = own.config, ...newest } = readRegistry(folder);
  if (hasUnreadableFolder(newest)) return { ...own, removals: [...own.removals, ...newest.removals] };
  return { ...newest, config };
}

/** Copies merged removals into the data folder now and then, where the running crawl finds them and stops asking. */
export function keepCopyingRemovals(
  dataDir: string,
  fetchNewest: FetchNewest,
  { everyMs, warn }: { everyMs: number; warn: (message: string) => void },
): AsyncDisposable {
  const stop = new AbortController();

  async function copyUntilStopped(): Promise<void> {
    while (await delay(everyMs, true, { signal: stop.signal }).catch(() => false)) {
      try {
        for (const { file } of readRemovals(await fetchNewest(), [])) {
          cpSync(file, join(dataDir, "removals", basename(file)), { force: false });
        }
      } catch (error) {
        warn(`New removals could not be read, and are looked for again later: ${messageOf(error)}`);
      }
    }
  }

  const copying = copyUntilStopped();
  return {
    [Symbol.asyncDispose]() {
      stop.abort();
      return copying;
    },
  };
}
