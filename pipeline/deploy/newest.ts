/** The data folder as the default branch has it now, for a job whose checkout may be hours old. */
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { loadRegistry, type Registry } from "../registry/registry.ts";
import { git } from "./git.ts";
import type { Remote } from "./remote.ts";

export type Newest = () => Promise<Registry>;

export async function followBranch(dataDir: string, remote: Remote): Promise<Newest> {
  const branch = await git(["symbolic-ref", "--short", "HEAD"], { cwd: dataDir });
  const path = await git(["rev-parse", "--show-prefix"], { cwd: dataDir });
  return async () => loadRegistry(join((await remote.fetch(branch)).folder, path));
}

/** Copies merged removals into the data folder now and then, where the running crawl finds them and stops asking. */
export function relayRemovals(
  dataDir: string,
  newest: Newest,
  { everyMs, warn }: { everyMs: number; warn: (message: string) => void },
): AsyncDisposable {
  const stop = new AbortController();

  async function relay(): Promise<void> {
    while (await delay(everyMs, true, { signal: stop.signal }).catch(() => false)) {
      try {
        const removals = join((await newest()).dataDir, "removals");
        if (existsSync(removals)) cpSync(removals, join(dataDir, "removals"), { recursive: true, force: false });
      } catch (error) {
        warn(`New removals could not be read, and are looked for again later: ${messageOf(error)}`);
      }
    }
  }

  const relaying = relay();
  return {
    [Symbol.asyncDispose]() {
      stop.abort();
      return relaying;
    },
  };
}
