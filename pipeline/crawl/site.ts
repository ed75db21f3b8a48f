/** The crawl of one site: robots.txt, the proof and its pages; then its figures and concerns, and the last write. */
import type { Meter, RobotsFile } from "../net/client.ts";
import { isoTime } from "../net/clock.ts";
import { SECOND } from "../policy/limits.ts";
import { refuse, type SkipReason } from "../policy/reasons.ts";
import { type ClaimState, verifyClaim } from "../proofs/claims.ts";
import type { Site } from "../registry/registry.ts";
import { restrictAnew } from "../removal/restrict.ts";
import { summarise } from "../store/format.ts";
import { withCount } from "../store/history.ts";
import type { Journal } from "../store/store.ts";
import type { Finding, RunFigures, SiteState, SiteSummary, StoredSite } from "../store/types.ts";
import { concernsOf } from "./concerns.ts";
import { isUnreached, originsOf } from "./gate.ts";
import { ageFailures, type Failure, rememberRobots, type Trouble, troubleOf } from "./health.ts";
import { type OnPage, readPages } from "./pages.ts";
import { changesOf, NO_CHANGES, settleSite } from "./settle.ts";
import { openSiteCrawl, type Run, type SiteCrawl } from "./site-crawl.ts";

/** What a site's crawl found. */
export type SiteOutcome = {
  /** Where no answer came, the fault may as well be ours. */
  isReached: boolean;
  /** The site as the crawl left it. One that was not reached waits for its conclusion on disk. */
  after?: StoredSite;
  /** The state that the crawl began with. */
  before: SiteState;
  ended: number;
  figures: Omit<RunFigures, "concerns">;
  /** How many pages answered. */
  answered: number;
  failures: Failure[];
  trouble?: Trouble;
  /** Missing where the proof was not checked. */
  claim?: ClaimState;
  /** What the operator is told where the budget ended before the site was through. */
  overBudget?: Finding;
  robots: SiteState["robots"];
};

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

async function makeRequests(site: Site, stored: StoredSite, meter: Meter, run: Run, onPage: OnPage): Promise<Attempt> {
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

export async function crawlSite(site: Site, run: Run, onPage: OnPage): Promise<SiteOutcome> {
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
  const isReached = !trouble || !isUnreached(trouble.refusal.reason);
  if (crawl && !isReached) store.write(site.id, crawl.records.stored());
  const ended = client.clock.now();
  return {
    isReached,
    after: isReached ? (crawl?.records.stored() ?? stored) : undefined,
    before: stored.state,
    ended,
    figures: {
      started: isoTime(run.started),
      ms: Math.round(ended - started),
      ...meter,
      ...(crawl ? changesOf(crawl.records, crawl.health.answered) : NO_CHANGES),
      failed: crawl?.health.failureCounts() ?? {},
    },
    answered: crawl?.health.answered.size ?? 0,
    failures: [...(crawl?.health.failures.values() ?? [])],
    trouble,
    claim,
    overBudget: isOverBudget ? { code: "overBudget", count: gap } : undefined,
    robots: robots ? rememberRobots(site.url, stored.state, robotsFiles, run.started) : stored.state.robots,
  };
}

/** What the site's page tells its owner. A 403 across the site is a firewall's doing, and has a challenge's cure. */
function troubleReason(trouble: Trouble | undefined, { doubt }: SiteState): SkipReason | undefined {
  if (trouble) return trouble.concern === "blocked" ? "challenge" : trouble.refusal.reason;
  if (doubt?.reason === "restricted") return "challenge";
  return doubt && "error-page";
}

/** Returns undefined where the site is no longer listed. What becomes of its file is then up to `eraseForbidden`. */
export function concludeSite(site: Site, outcome: SiteOutcome, run: Run): SiteSummary | undefined {
  const { ended, figures, answered, failures, trouble, claim, before } = outcome;
  const { rules, sites } = run.current();
  const listed = sites.get(site.id);
  if (!listed) return undefined;
  const stored = outcome.after ?? run.store.read(site.id);
  const wasTried = trouble !== undefined || failures.length + answered > 0;
  const aged = wasTried ? ageFailures(stored, failures, trouble !== undefined && answered === 0, ended) : stored;
  const verification = claim ? claim.verification : stored.state.verification;
  const known = { ...aged.state, verification, movedTo: trouble?.movedTo, robots: outcome.robots };
  const { state, records } = restrictAnew(listed, { ...aged, state: known }, rules);

  const { indexed } = summarise({ state, records });
  const erasedLast = summarise(stored).indexed - indexed;
  const lapsed = claim ? claim.lapsed : before.run?.concerns["claim-lapsed"]?.[0];
  // A crawl for news does not try to get through a site, so it cannot tell that a full one now would.
  const overBudget = run.mode === "news" ? before.run?.concerns["over-budget"]?.[0] : outcome.overBudget;
  const wasAsked = figures.requests > 0 || trouble !== undefined;
  const reason = wasAsked ? troubleReason(trouble, state) : state.trouble;
  const isRebuilt = state.damaged !== undefined && answered > 0 && run.mode !== "news";
  const showsOther =
    isRebuilt ||
    reason !== before.trouble ||
    state.startSkipped !== before.startSkipped ||
    !verification !== !before.verification;
  const pace = run.client.pace(new URL(site.url));
  const concluded: StoredSite = {
    records,
    state: {
      ...state,
      lastRead: wasAsked && (!trouble || answered > 0) && !state.doubt ? isoTime(ended) : state.lastRead,
      answered: wasAsked ? outcome.isReached : state.answered,
      trouble: reason,
      damaged: isRebuilt ? undefined : state.damaged,
      rest: { gapMs: pace.gapMs(), until: isoTime(pace.restedAt()) },
      history: withCount(state.history, ended, indexed),
      run: {
        ...figures,
        erased: figures.erased + erasedLast,
        altered: figures.altered || erasedLast > 0 || showsOther || undefined,
        concerns: {
          ...concernsOf(listed, { state, records }, trouble),
          ...(overBudget && { "over-budget": [overBudget] }),
          ...(lapsed && { "claim-lapsed": [lapsed] }),
        },
      },
    },
  };
  run.store.write(site.id, concluded);
  return summarise(concluded);
}
