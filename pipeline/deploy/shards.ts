/** What a crawl job hands over, and how the publishing job takes it into the stored data. */
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Registry, Site } from "../registry/registry.ts";
import { activeSites } from "../registry/removals.ts";
import type { Config } from "../registry/schemas.ts";
import { eraseForbidden } from "../removal/erase.ts";
import { writeAtomically } from "../store/atomic.ts";
import { openStore, type Store } from "../store/store.ts";
import { type CrawlPlan, sitesOfShard } from "./crawl-plan.ts";
import { readStatuses, STATUS_FILE, type Statuses, siteFileVersion, writeStatuses } from "./data-branch.ts";

/** Sites that were taken or missed. `hasNews` says whether the crawl found anything that a visitor would notice. */
type Taken = { taken: number; missed: number; hasNews: boolean };

// GitHub refuses a whole push for one larger file.
const MAX_FILE_BYTES = 100 * 1024 * 1024;

const shardStore = (handover: string, number: number): Store => openStore(join(handover, `shard-${number}`));

type Packing = {
  handover: string;
  number: number;
  store: Store;
  crawled: Site[];
  /** The ids of the sites whose crawl could not be stored. Their files stay behind, so they count as missed. */
  unwritten?: string[];
  /** The config that the crawl ran with, and the registry as the default branch has it now. */
  config: Config;
  newest: Registry;
};

/** Artifacts are public, so the newest removals are applied first. The statuses come last, and mark the shard as whole. */
export function packShard({ handover, number, store, crawled, unwritten = [], config, newest }: Packing): void {
  eraseForbidden(newest, store, Date.now());
  const shard = shardStore(handover, number);
  rmSync(shard.folder, { recursive: true, force: true });
  const statuses: Statuses = new Map(unwritten.map((id) => [id, {}]));
  for (const site of crawled) {
    if (statuses.has(site.id) || !existsSync(store.fileOf(site.id))) continue;
    writeAtomically(shard.fileOf(site.id), readFileSync(store.fileOf(site.id)));
    statuses.set(site.id, { version: siteFileVersion(site, config) });
  }
  writeStatuses(shard.folder, statuses);
}

function faultOf(shard: Store, id: string): string | undefined {
  const bytes = statSync(shard.fileOf(id), { throwIfNoEntry: false })?.size;
  if (bytes === undefined) return "its file did not arrive";
  if (bytes > MAX_FILE_BYTES) return "its data is over GitHub's 100 MiB for a file, so lower its maxPages";
  return shard.damageOf(id) && "its file arrived damaged";
}

const crawledAt = (store: Store, id: string): string => store.summary(id).state.run?.started ?? "";

/** Whether the shard holds a later crawl of the site, in which something changed that the built site shows. */
function hasNews(shard: Store, store: Store, id: string): boolean {
  return crawledAt(shard, id) > crawledAt(store, id) && shard.summary(id).state.run?.altered === true;
}

/** Takes from each shard only the sites that the plan gave it, and notes the outcome in `statuses`. */
function takeShards(registry: Registry, store: Store, statuses: Statuses, handover: string, plan: CrawlPlan): Taken {
  const result = { taken: 0, missed: 0, hasNews: false };
  for (let number = 1; number <= plan.shards.length; number++) {
    const shard = shardStore(handover, number);
    const arrived = existsSync(join(shard.folder, STATUS_FILE)) ? readStatuses(shard.folder) : undefined;
    for (const { id } of sitesOfShard(plan, number, registry)) {
      if (arrived && !arrived.has(id)) continue;
      const missed = arrived ? faultOf(shard, id) : "its crawl job failed or ran out of time";
      // A job that is run again may bring data that is older than what a later crawl has stored.
      if (crawledAt(store, id) > (missed ? plan.made : crawledAt(shard, id))) continue;
      if (!missed) {
        result.hasNews ||= hasNews(shard, store, id);
        writeAtomically(store.fileOf(id), readFileSync(shard.fileOf(id)));
      }
      result[missed ? "missed" : "taken"]++;
      // A daily run reads too little to count as a crawl of the site.
      if (!plan.news) statuses.set(id, missed ? { ...statuses.get(id), missed } : { ...arrived?.get(id) });
    }
  }
  return result;
}

/** Erasing comes last, so that no shard brings back what was removed while it was being crawled. */
export function joinShards(
  registry: Registry,
  store: Store,
  handover: string,
  plan: CrawlPlan | undefined,
): Taken & { erased: number } {
  const statuses = readStatuses(store.folder);
  const taken = plan ? takeShards(registry, store, statuses, handover, plan) : { taken: 0, missed: 0, hasNews: false };
  const erased = eraseForbidden(registry, store, Date.now());

  // An outdated version is forgotten, so that changing a site's file back counts as a change too.
  const current: Statuses = new Map();
  for (const site of activeSites(registry)) {
    const { version, missed } = statuses.get(site.id) ?? {};
    const isCurrent = version === siteFileVersion(site, registry.config) && existsSync(store.fileOf(site.id));
    if (isCurrent || missed) current.set(site.id, { version: isCurrent ? version : undefined, missed });
  }
  for (const { id } of registry.withheld ?? []) {
    if (existsSync(store.fileOf(id))) current.set(id, { ...statuses.get(id) });
  }
  writeStatuses(store.folder, current);
  return { ...taken, erased };
}
