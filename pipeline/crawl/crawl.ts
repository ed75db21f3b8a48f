/**
 * One crawl: many hosts side by side, under one lock and one budget.
 *
 * For each site, `site.ts` runs `pages.ts`, which takes one address after another from `frontier.ts`. `visit.ts` fetches
 * it (`follow.ts`, `fetch-page.ts`) and asks `gate.ts` about its links (`links.ts`). `decide.ts` turns the answer into a
 * record (`page-record.ts`), which passes the removals on its way into `records.ts`. `settle.ts` judges the site as a
 * whole before it is written.
 */
import pLimit from "p-limit";
import { UserError } from "../errors.ts";
import { createClient } from "../net/client.ts";
import { type Clock, systemClock } from "../net/clock.ts";
import type { Network } from "../net/network.ts";
import { SECOND } from "../policy/limits.ts";
import { createReader, type Reader } from "../read/pool.ts";
import { type Registry, type Site, sitesWithIds } from "../registry/registry.ts";
import { eraseForbidden, followRenames } from "../removal/erase.ts";
import { WriteError } from "../store/atomic.ts";
import { tryLock } from "../store/lock.ts";
import { openStore } from "../store/store.ts";
import type { SiteState, SiteSummary } from "../store/types.ts";
import { createSummariser } from "../summaries/summaries.ts";
import { originsWithRules } from "./health.ts";
import { watchRegistry } from "./live-registry.ts";
import { type Shard, sitesByHost, splitIntoShards } from "./shards.ts";
import { concludeSite, crawlSite, OUT_OF_TIME, type SiteOutcome } from "./site.ts";
import type { Run } from "./site-crawl.ts";

export type CrawlObserver = {
  start?: (sites: Site[]) => void;
  page?: (site: Site, remaining: number, gapMs: number) => void;
  done?: (site: Site, summary: SiteSummary | undefined) => void;
  warn?: (message: string) => void;
};

export type CrawlOptions = {
  registry: Registry;
  all?: boolean;
  /** Only robots.txt, sitemaps, feeds and the pages that these announce. */
  news?: boolean;
  siteIds?: string[];
  shard?: Shard;
  budgetMs?: number;
  network?: Network;
  clock?: Clock;
  /** Workers that are already running. */
  reader?: Reader;
  /** Ends the crawl cleanly. */
  signal?: AbortSignal;
  observer?: CrawlObserver;
};

export type CrawlResult = {
  siteIds: string[];
  ended: "complete" | "budget" | "interrupted";
  /** A build would now show something else. */
  changed: boolean;
  /** The sites whose file could not be written. What was stored of them before is whole. */
  unwritten: string[];
};

// Enough to keep the processor busy at one request in two seconds each, and few enough to bound the memory.
const HOSTS_AT_ONCE = 400;
const MIN_HOSTS_FOR_OUTAGE = 3;

function select({ registry, siteIds, shard }: CrawlOptions): Site[] {
  const named = new Set(sitesWithIds(registry.sites, siteIds));
  const sites = shard ? (splitIntoShards(registry.sites, shard.count)[shard.index - 1] ?? []) : registry.sites;
  return sites.filter((site) => named.has(site));
}

/** Throws where so many of the hosts that were expected to answer are silent that the fault has to be ours. */
function requireNetwork(lost: number, expected: number): void {
  if (lost < MIN_HOSTS_FOR_OUTAGE || lost * 2 <= expected) return;
  throw new UserError(
    `${lost} of the ${expected} hosts that answered last time cannot be reached, so the fault is probably on this side. Check the network and crawl again. Their entries are untouched.`,
  );
}

export async function crawl(options: CrawlOptions): Promise<CrawlResult> {
  const { registry, network, clock = systemClock, observer = {} } = options;
  const { config } = registry;
  const selected = select(options);
  const store = openStore(registry.dataDir);
  using lock = tryLock(store.folder);
  if (!lock) throw new UserError(`${store.folder}: another crawl is running here. Wait for it to end, or stop it.`);

  const started = clock.now();
  const live = watchRegistry(registry, started);
  const sites = selected.filter(({ id }) => live.current().sites.has(id));
  followRenames(registry, store, sites);
  const states = new Map<string, SiteState>(selected.map(({ id }) => [id, store.summary(id).state]));
  const [busy, unwritten] = [new Set<string>(), new Set<string>()];
  let changed = false;
  function erase(): void {
    // `remove` cannot erase while this crawl holds the lock. So after a change of the registry, this crawl erases in
    // all sites' files, and not only in those that it was asked to crawl.
    const isAboutAll = selected.length === registry.sites.length || live.current().registry !== registry;
    const own = isAboutAll ? store.ids() : store.ids().filter((id) => states.has(id));
    const idle = own.filter((id) => !busy.has(id) && !unwritten.has(id));
    if (eraseForbidden(live.current().registry, store, started, idle) > 0) changed = true;
  }

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
  const errors: unknown[] = [];
  function fail(error: unknown): void {
    errors.push(error);
    stop.abort();
  }
  using timers = new DisposableStack();
  if (options.budgetMs !== undefined) timers.defer(clock.after(options.budgetMs, () => stop.abort(OUT_OF_TIME)));
  timers.adopt(
    setInterval(() => Promise.try(() => live.refresh() && erase()).catch(fail), SECOND),
    clearInterval,
  );

  await using client = createClient({ identity: config, network, clock, signal });
  await using ownReader = createReader();
  const reader = options.reader ?? ownReader;
  const summariser = config.summaries && createSummariser(config.summaries, signal, observer.warn ?? (() => {}), clock);
  const mode = options.all ? "all" : options.news ? "news" : "due";
  const run: Run = { config, client, reader, store, summariser, started, signal, mode, current: live.current };
  for (const { id, url } of sites) {
    const state = states.get(id) ?? {};
    for (const origin of originsWithRules(url, state, started)) client.expectRules(origin);
    const { rest } = state;
    // The gap also holds between crawls. `until` is missing if the last one was killed, perhaps a moment ago.
    if (rest) client.pace(new URL(url)).pauseUntil(rest.until ? Date.parse(rest.until) : started + rest.gapMs);
  }

  /** A file that cannot be written costs its own site. Any other error ends the crawl. */
  async function workOn(site: Site, work: (site: Site) => unknown): Promise<void> {
    busy.add(site.id);
    try {
      await work(site);
    } catch (error) {
      if (!(error instanceof WriteError)) return fail(error);
      unwritten.add(site.id);
      observer.warn?.(error.message);
      observer.done?.(site, undefined);
    } finally {
      busy.delete(site.id);
    }
  }

  function conclude(site: Site, outcome: SiteOutcome): void {
    const summary = concludeSite(site, outcome, run);
    if (summary?.state.run?.altered) changed = true;
    observer.done?.(site, summary);
  }

  /** These are concluded only once it is clear that the fault is not ours. */
  const unreached = new Map<Site, SiteOutcome>();
  async function crawlOne(site: Site): Promise<void> {
    if (signal.aborted && signal.reason !== OUT_OF_TIME) return;
    const outcome = await crawlSite(site, run, (remaining, gapMs) => observer.page?.(site, remaining, gapMs));
    if (outcome.isReached) conclude(site, outcome);
    else unreached.set(site, outcome);
  }

  observer.start?.(sites);
  const waitingSince = (own: Site[]): number =>
    Math.min(...own.map(({ id }) => Date.parse(states.get(id)?.completed ?? "") || 0));
  const hosts = [...sitesByHost(sites).values()].sort((a, b) => waitingSince(a) - waitingSince(b));
  const expected: Site[][] = [];
  await pLimit(HOSTS_AT_ONCE).map(hosts, (own) => {
    if (!signal.aborted && own.some(({ id }) => states.get(id)?.answered)) expected.push(own);
    return Promise.all(own.map((site) => workOn(site, crawlOne)));
  });
  if (errors.length > 0) throw errors[0];
  live.refresh("every file");
  erase();

  requireNetwork(expected.filter((own) => own.every((site) => unreached.has(site))).length, expected.length);
  for (const [site, outcome] of unreached) await workOn(site, () => conclude(site, outcome));
  if (errors.length > 0) throw errors[0];
  const ended = signal.aborted ? (signal.reason === OUT_OF_TIME ? "budget" : "interrupted") : "complete";
  return { siteIds: sites.map(({ id }) => id), ended, changed, unwritten: [...unwritten] };
}
