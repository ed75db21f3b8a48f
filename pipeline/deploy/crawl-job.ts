/** The job that crawls one shard. It may run for hours, so it follows what is merged meanwhile. */
import { cpSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { messageOf, UserError } from "../errors.ts";
import { git } from "../github/git.ts";
import { openRemote, type Remote } from "../github/remote.ts";
import { MINUTE } from "../policy/limits.ts";
import {
  hasUnreadableFolder,
  loadUsableRegistry,
  type Registry,
  readRegistry,
  readRemovals,
} from "../registry/registry.ts";
import { openStore } from "../store/store.ts";
import { readPlan, sitesOfShard } from "./crawl-plan.ts";
import { lockStore, pullData } from "./data-branch.ts";
import { packShard } from "./shards.ts";
import type { StepContext } from "./step.ts";

const LOOK_FOR_REMOVALS_MS = 5 * MINUTE;

/** Fetches the default branch, and gives the path of its data folder. */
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
function newestRegistry(own: Registry, folder: string): Registry {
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
        for (const { file } of readRemovals(await fetchNewest()).files) {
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

type RunCrawl = (flags: { site: string[]; all: boolean; news?: boolean }) => Promise<{ unwritten: string[] }>;

/** Crawls one shard of the plan. Where `crawl` throws, nothing is handed over, and the sites keep their earlier data. */
export async function crawlStep({ data, handover, say }: StepContext, number: number, crawl: RunCrawl): Promise<void> {
  const plan = readPlan(handover);
  if (!plan?.shards[number - 1])
    throw new UserError(`${handover}: holds no plan with a shard ${number}. Start a new run.`);
  const registry = loadUsableRegistry(data);
  const store = openStore(data);
  const crawled = sitesOfShard(plan, number, registry);
  const ids = crawled.map(({ id }) => id);
  using remote = await openRemote(data);
  const fetchNewest = await followDefaultBranch(data, remote);
  {
    using _lock = lockStore(store);
    await pullData(remote, store, new Set(ids));
  }
  let unwritten: string[] = [];
  if (ids.length > 0) {
    await using _copying = keepCopyingRemovals(data, fetchNewest, { everyMs: LOOK_FOR_REMOVALS_MS, warn: say });
    ({ unwritten } = await crawl({ site: ids, all: plan.all, news: plan.news }));
  }
  const newest = newestRegistry(registry, await fetchNewest());
  using _lock = lockStore(store);
  packShard({ handover, number, store, crawled, unwritten, config: registry.config, newest });
}
