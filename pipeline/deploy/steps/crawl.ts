import { UserError } from "../../errors.ts";
import { MINUTE } from "../../policy/limits.ts";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { openStore } from "../../store/store.ts";
import { readPlan, sitesOfShard } from "../crawl-plan.ts";
import { lockStore, pullData } from "../data-branch.ts";
import { followDefaultBranch, keepCopyingRemovals, newestRegistry } from "../default-branch.ts";
import { openRemote } from "../remote.ts";
import { packShard } from "../shards.ts";
import type { StepContext } from "./context.ts";

const LOOK_FOR_REMOVALS_MS = 5 * MINUTE;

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
