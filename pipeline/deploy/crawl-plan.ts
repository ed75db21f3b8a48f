/** The first job of a crawl: which sites it takes, and in how many jobs. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { pageLimitOf, sitesByHost, splitIntoShards } from "../crawl/shards.ts";
import { openRemote } from "../github/remote.ts";
import { setOutput } from "../github/runner.ts";
import { isoTime } from "../net/clock.ts";
import { loadUsableRegistry, type Registry, type Site } from "../registry/registry.ts";
import { activeSites } from "../registry/removals.ts";
import { writeAtomically } from "../store/atomic.ts";
import { openStore } from "../store/store.ts";
import { counted } from "../text.ts";
import { lockStore, pullData, readStatuses, type Statuses, siteFileVersion } from "./data-branch.ts";
import { announce, isSetUp, NOT_SET_UP, readFileAs, type StepContext } from "./step.ts";

const planSchema = z.object({
  made: z.iso.datetime(),
  /** Every page is due, as in the weekly run. */
  all: z.boolean(),
  /** Only feeds, sitemaps and what they announce are read, as in the daily run. */
  news: z.boolean().optional(),
  shards: z.array(z.array(z.object({ id: z.string(), url: z.string() }))),
});

export type CrawlPlan = z.output<typeof planSchema>;

/** Every page of every site; the sites whose file is new or changed; or what feeds and sitemaps announce. */
type CrawlKind = "all" | "changed" | "news";

/** The free plan runs 20 jobs at once, and publishing a removal must never wait for a runner. */
export const MAX_JOBS = 16;
const PAGES_PER_JOB = 100_000;
const HOSTS_PER_JOB = 400;

/** Goes by what is stored and not by a commit's changes, so that no merge is skipped when runs pile up or fail. */
export function changedSites(registry: Registry, statuses: Statuses): Site[] {
  return activeSites(registry).filter(
    (site) => statuses.get(site.id)?.version !== siteFileVersion(site, registry.config),
  );
}

export function makePlan(sites: Site[], { kind, jobs }: { kind: CrawlKind; jobs?: number }): CrawlPlan {
  const hosts = sitesByHost(sites).size;
  const pages = kind === "news" ? 0 : pageLimitOf(sites);
  const needed = Math.ceil(Math.max(pages / PAGES_PER_JOB, hosts / HOSTS_PER_JOB));
  const shards = splitIntoShards(sites, Math.min(jobs ?? needed, hosts, MAX_JOBS));
  return {
    made: isoTime(Date.now()),
    all: kind === "all",
    news: kind === "news",
    shards: shards.map((shard) => shard.map(({ id, url }) => ({ id, url }))),
  };
}

/** A shard's sites as they are listed now. One whose address has changed is left out: another shard may have that host. */
export function sitesOfShard(plan: CrawlPlan, number: number, registry: Registry): Site[] {
  const urls = new Map(plan.shards[number - 1]?.map(({ id, url }) => [id, url]));
  return activeSites(registry).filter(({ id, url }) => urls.get(id) === url);
}

const planFile = (handover: string): string => join(handover, "plan.json");

export function writePlan(handover: string, plan: CrawlPlan): void {
  writeAtomically(planFile(handover), JSON.stringify(plan));
}

export function readPlan(handover: string): CrawlPlan | undefined {
  return existsSync(planFile(handover)) ? readFileAs(planFile(handover), planSchema) : undefined;
}

async function sitesToCrawl(registry: Registry, kind: CrawlKind): Promise<Site[]> {
  if (kind !== "changed") return activeSites(registry);
  const store = openStore(registry.dataDir);
  using remote = await openRemote(registry.dataDir);
  using _lock = lockStore(store);
  await pullData(remote, store, new Set());
  return changedSites(registry, readStatuses(store.folder));
}

/** Chooses the sites to crawl and splits them among jobs. The output `shards` holds the jobs' numbers. */
export async function planStep(step: StepContext, { kind, jobs }: { kind: CrawlKind; jobs?: number }): Promise<void> {
  function crawlNothing(reason: string): void {
    setOutput("shards", "[]");
    announce(step, reason);
  }
  if (!isSetUp(step.data)) return crawlNothing(NOT_SET_UP);
  const registry = loadUsableRegistry(step.data);
  if (kind === "news" && !registry.config.daily)
    return crawlNothing('The daily run is off. "daily: true" in the config switches it on.');
  if (registry.sites.length === 0) return crawlNothing("No site is listed yet.");
  const sites = await sitesToCrawl(registry, kind);
  if (sites.length === 0) return crawlNothing("No site has to be crawled.");

  const plan = makePlan(sites, { kind, jobs });
  writePlan(step.handover, plan);
  setOutput("shards", JSON.stringify(plan.shards.map((_, index) => index + 1)));
  announce(step, `${counted(sites.length, "site")} to crawl in ${counted(plan.shards.length, "job")}.`);
}
