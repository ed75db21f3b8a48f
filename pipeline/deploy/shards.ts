/** What a crawl job hands over, and how the publishing job lays it over the stored data. */
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { activeSites } from "../registry/registry.ts";
import type { Config } from "../registry/schemas.ts";
import { writeAtomically } from "../store/atomic.ts";
import { eraseForbidden } from "../store/erase.ts";
import { openStore, type Store } from "../store/store.ts";
import { LEDGER, type Ledger, listingVersion, readLedger, writeLedger } from "./ledger.ts";
import { type Plan, sitesOfShard } from "./plan.ts";

export type Joined = { taken: number; erased: number; missed: number };

// GitHub refuses a whole push for one larger file.
const MAX_FILE_BYTES = 100 * 1024 * 1024;

const shardStore = (handover: string, number: number): Store => openStore(join(handover, `shard-${number}`));

type Packing = { handover: string; number: number; store: Store; crawled: Site[]; config: Config; newest: Registry };

/** Artifacts are public, so the newest removals are applied first. The ledger comes last, and marks the shard as whole. */
export function packShard({ handover, number, store, crawled, config, newest }: Packing): void {
  eraseForbidden(newest, store, Date.now());
  const shard = shardStore(handover, number);
  rmSync(shard.folder, { recursive: true, force: true });
  const kept = crawled.filter(({ id }) => existsSync(store.fileOf(id)));
  for (const { id } of kept) writeAtomically(shard.fileOf(id), readFileSync(store.fileOf(id)));
  writeLedger(shard.folder, new Map(kept.map((site) => [site.id, { listing: listingVersion(site, config) }])));
}

function faultOf(shard: Store, id: string): string | undefined {
  const bytes = statSync(shard.fileOf(id), { throwIfNoEntry: false })?.size;
  if (bytes === undefined) return "its file did not arrive";
  if (bytes > MAX_FILE_BYTES) return "its data is over GitHub's 100 MiB for a file, so lower its maxPages";
  try {
    shard.read(id);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return "its file arrived damaged";
    throw error;
  }
}

const crawledAt = (store: Store, id: string): string => store.summary(id).state.run?.started ?? "";

/** Takes from each shard only the sites that the plan gave it, and returns how many it took and missed. */
function layOver(
  registry: Registry,
  store: Store,
  ledger: Ledger,
  handover: string,
  plan: Plan,
): Omit<Joined, "erased"> {
  const counts = { taken: 0, missed: 0 };
  for (let number = 1; number <= plan.shards.length; number++) {
    const shard = shardStore(handover, number);
    const own = existsSync(join(shard.folder, LEDGER)) ? readLedger(shard.folder) : undefined;
    for (const { id } of sitesOfShard(plan, number, registry)) {
      if (own && !own.has(id)) continue;
      const missed = own ? faultOf(shard, id) : "its crawl job failed or ran out of time";
      // A job that is run again may bring what a later crawl has already overtaken.
      if (crawledAt(store, id) > (missed ? plan.made : crawledAt(shard, id))) continue;
      if (!missed) writeAtomically(store.fileOf(id), readFileSync(shard.fileOf(id)));
      ledger.set(id, missed ? { ...ledger.get(id), missed } : { listing: own?.get(id)?.listing });
      counts[missed ? "missed" : "taken"]++;
    }
  }
  return counts;
}

/** Erasing comes last, so that no shard brings back what was removed while it was being crawled. */
export function joinShards(registry: Registry, store: Store, handover: string, plan: Plan | undefined): Joined {
  const ledger = readLedger(store.folder);
  const counts = plan ? layOver(registry, store, ledger, handover, plan) : { taken: 0, missed: 0 };
  const erased = eraseForbidden(registry, store, Date.now());

  // A version that is no longer the listing's is forgotten, so that changing a listing back is a change too.
  const current: Ledger = new Map();
  for (const site of activeSites(registry)) {
    const { listing, missed } = ledger.get(site.id) ?? {};
    const holds = listing === listingVersion(site, registry.config) && existsSync(store.fileOf(site.id));
    if (holds || missed) current.set(site.id, { listing: holds ? listing : undefined, missed });
  }
  writeLedger(store.folder, current);
  return { ...counts, erased };
}
