import { setOutput } from "../../github/runner.ts";
import { activeSites } from "../../registry/active-sites.ts";
import { loadUsableRegistry, type Registry, type Site } from "../../registry/registry.ts";
import { openStore } from "../../store/store.ts";
import { counted } from "../../text.ts";
import { type CrawlKind, changedSites, makePlan, writePlan } from "../crawl-plan.ts";
import { lockStore, pullData } from "../data-branch.ts";
import { openRemote } from "../remote.ts";
import { readStatuses } from "../site-status.ts";
import { announce, isSetUp, NOT_SET_UP, type StepContext } from "./context.ts";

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
    setOutput("shards", []);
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
  const numbers = plan.shards.map((_, index) => index + 1);
  setOutput("shards", numbers);
  announce(step, `${counted(sites.length, "site")} to crawl in ${counted(numbers.length, "job")}.`);
}
