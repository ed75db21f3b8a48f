/** The crawl of one site: robots.txt, the proof, its pages, and then the verdict on the site as a whole. */
import type { RobotsFile } from "../net/client.ts";
import { isoTime } from "../net/clock.ts";
import { SECOND } from "../policy/limits.ts";
import { refuse } from "../policy/reasons.ts";
import { type ClaimState, verifyClaim } from "../proofs/claims.ts";
import type { Site } from "../registry/registry.ts";
import type { Journal } from "../store/store.ts";
import type { SiteState, SiteSummary, StoredSite } from "../store/types.ts";
import { changesOf, NO_CHANGES } from "./changes.ts";
import type { Run } from "./context.ts";
import { originsOf } from "./gate.ts";
import { type Trouble, troubleOf } from "./health.ts";
import { conclude, isUnreachable, type SiteOutcome } from "./outcome.ts";
import { type OnPage, readPages } from "./pages.ts";
import { rememberRobots } from "./robots-memory.ts";
import { settleSite } from "./settle.ts";
import { openSiteCrawl, type SiteCrawl } from "./site-crawl.ts";

/** A site that could not be reached is concluded only once it is clear that the fault is not ours. */
export type SiteResult =
  { reached: true; summary?: SiteSummary } | { reached: false; conclude: () => SiteSummary | undefined };

/** How far the requests got before they ended or were aborted. */
type Attempt = { robots?: RobotsFile; claim?: ClaimState; crawl?: SiteCrawl; isComplete?: boolean };

export const OUT_OF_TIME = "budget";

function startingState(state: SiteState, claim: ClaimState | undefined, gapMs: number, run: Run): SiteState {
  const isAllDue = run.mode === "all" || (run.mode === "due" && state.doubt !== undefined);
  return {
    ...state,
    verification: claim ? claim.verification : state.verification,
    dueBefore: isAllDue ? isoTime(run.started) : state.dueBefore,
    rest: { gapMs },
  };
}

async function makeRequests(
  site: Site,
  stored: StoredSite,
  meter: SiteOutcome["meter"],
  run: Run,
  onPage: OnPage,
): Promise<Attempt> {
  const { client, reader, config, store } = run;
  const root = new URL(site.url);
  const attempt: Attempt = {};

  function write(kept: StoredSite, hasChanged: boolean): Journal {
    const journal = hasChanged ? undefined : store.resume(site.id);
    journal?.({ state: kept.state });
    return journal ?? store.write(site.id, kept);
  }

  try {
    attempt.robots = await client.robots(root, meter);
    const tools = { client, reader, config, meter, siteOf: run.current().rules.sites.siteOf };
    if (run.mode !== "news") attempt.claim = await verifyClaim(site, stored.state.verification, tools);
    if (!attempt.robots.allowed) return attempt;
    const state = startingState(stored.state, attempt.claim, client.pace(root).gapMs(), run);
    attempt.crawl = await openSiteCrawl({ run, site, meter, stored: { ...stored, state }, write });
    attempt.isComplete = await readPages(attempt.crawl, onPage);
  } catch (error) {
    if (!run.signal.aborted) throw error;
  } finally {
    for (const origin of originsOf(site)) client.forget(origin);
  }
  return attempt;
}

function troubleAfter({ robots, crawl }: Attempt): Trouble | undefined {
  if (robots && !robots.allowed)
    return { ...troubleOf(robots, "robotsFile"), ...(robots.isHtml && { concern: "in-doubt" }) };
  if (!crawl) return undefined;
  const { run, site, records, health } = crawl;
  if (health.trouble()) return health.trouble();
  if (run.client.pace(new URL(site.url)).isLeftAlone()) return troubleOf(refuse("rate-limited"), "leftAlone");
  const startFailure = health.failures.get(records.keyOf(site.url));
  return startFailure && health.answered.size === 0 ? troubleOf(startFailure.refusal, "startPage") : undefined;
}

export async function crawlSite(site: Site, run: Run, onPage: OnPage): Promise<SiteResult> {
  const { client, store } = run;
  const root = new URL(site.url);
  const stored = store.read(site.id);
  const [started, meter] = [client.clock.now(), { requests: 0, bytes: 0 }];
  const attempt = await makeRequests(site, stored, meter, run, onPage);
  const { robots, crawl, claim, isComplete = false } = attempt;
  if (crawl) settleSite(crawl, isComplete);

  const trouble = troubleAfter(attempt);
  const isOverBudget = run.signal.reason === OUT_OF_TIME && !isComplete && !trouble;
  const gap = Math.round(client.pace(root).gapMs() / SECOND);
  const robotsFiles = crawl?.gate.robotsFiles ?? new Map(robots ? [[root.origin, robots]] : []);
  const outcome: SiteOutcome = {
    started,
    ended: client.clock.now(),
    meter,
    trouble,
    claim,
    before: stored.state,
    answered: crawl?.health.answered.size ?? 0,
    failures: [...(crawl?.health.failures.values() ?? [])],
    failed: crawl?.health.failureCounts() ?? {},
    changes: crawl ? changesOf(crawl.records, crawl.health.answered) : NO_CHANGES,
    overBudget: isOverBudget ? { code: "overBudget", count: gap } : undefined,
    robots: robots ? rememberRobots(site.url, stored.state, robotsFiles, run.started) : stored.state.robots,
  };
  const after = crawl?.records.stored() ?? stored;
  if (!isUnreachable(outcome)) return { reached: true, summary: conclude(site, after, outcome, run) };
  if (crawl) store.write(site.id, after);
  return { reached: false, conclude: deferred(site, outcome, run) };
}

/** A function of its own, so that the closure does not keep the site's records in memory. */
function deferred(site: Site, outcome: SiteOutcome, run: Run): () => SiteSummary | undefined {
  return () => conclude(site, run.store.read(site.id), outcome, run);
}
