/** The crawl of one site: robots.txt, the proof, what is stored, then the start page, listings and pages. */
import { isoTime } from "../net/clock.ts";
import { verifyClaim } from "../owners/claims.ts";
import { privilegesOf } from "../owners/privileges.ts";
import { summariesFor } from "../owners/summaries.ts";
import { SECOND } from "../policy/limits.ts";
import { addCount, isTemporary, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import type { Site } from "../registry/registry.ts";
import { registryRestrictions } from "../store/erase.ts";
import { restrictVisits } from "../store/restrict.ts";
import type { RunFigures, SiteState, SiteSummary, Visit } from "../store/types.ts";
import type { Run, SiteRun } from "./context.ts";
import { hasWaited, needsRebuild } from "./due.ts";
import { createFrontier } from "./frontier.ts";
import { createGate } from "./gate.ts";
import { createHealth, isLost, troubleOf } from "./health.ts";
import { createListings } from "./listings.ts";
import { conclude, type Findings } from "./outcome.ts";
import { createRecords } from "./records.ts";
import { visitPage } from "./visit.ts";

/** A site that could not be reached is concluded only once it is clear that the fault is not ours. */
export type SiteResult =
  { reached: true; summary?: SiteSummary } | { reached: false; conclude: () => SiteSummary | undefined };

/** Told after each page how many are left, and how long the host takes for each. */
export type OnPage = (remaining: number, gapMs: number) => void;

export const OUT_OF_TIME = "budget";

type Preparation = Pick<SiteRun, "run" | "site" | "meter" | "gate" | "records" | "health">;

/** Applies the registry and robots.txt to the records, and writes them, so that what is forbidden goes at once. */
function applyRules(
  { run, site, gate, records, summaries }: Preparation & Pick<SiteRun, "summaries">,
  state: SiteState,
): void {
  const { rules, sites } = run.current();
  const listed = sites.get(site.id) ?? site;
  gate.update(listed, rules.scope);
  const { fingerprint, ...restrictions } = registryRestrictions(listed, state, rules);
  const { visits, refused, changed } = restrictVisits(records.all(), { ...restrictions, rule: gate.keep });
  const reserved = visits.filter(({ url, entry }) => entry?.summary && !summaries?.permits(url, entry));
  for (const visit of reserved) visit.entry &&= { ...visit.entry, summary: undefined };
  state.unrecorded = { ...state.unrecorded };
  for (const { visit, refusal } of refused)
    if (!visit.listing && refusal.reason !== "off-site") addCount(state.unrecorded, refusal.reason);
  state.appliedRules = fingerprint;
  const journal = changed || reserved.length > 0 ? undefined : run.store.resume(site.id);
  journal?.({ state });
  records.reset(journal ? undefined : visits, journal ?? run.store.write(site.id, { state, visits }));
}

async function prepare(preparation: Preparation, state: SiteState): Promise<SiteRun> {
  const { run, site, meter, gate, records } = preparation;
  await gate.prepare(records.all());
  const privileges = privilegesOf(site, run.config, state.verification, run.started);
  const summaries =
    privileges.summaries && run.summariser
      ? await summariesFor(site.url, run.summariser, run.client, meter, gate.reservesAi)
      : undefined;
  applyRules({ ...preparation, summaries }, state);

  const rebuild = (visit: Visit): boolean => needsRebuild(visit, { gate, records, privileges });
  const isDue = (visit: Visit, listedTime: number): boolean =>
    hasWaited(visit, listedTime, run.started, state.dueBefore) ||
    rebuild(visit) ||
    (visit.entry !== undefined && summaries?.isWanted(visit.url, visit.entry) === true);
  const frontier = createFrontier({
    site,
    records,
    now: run.started,
    completed: state.completed,
    isDue,
    needsRebuild: rebuild,
  });
  return { ...preparation, privileges, summaries, frontier, needsRebuild: rebuild, openings: new Map() };
}

async function readPages(context: SiteRun, state: SiteState, onPage: OnPage): Promise<void> {
  const { run, site, gate, records, frontier, health } = context;
  const root = new URL(site.url);
  const pace = run.client.pace(root);
  const start = records.at(site.url);
  // After a failure of the whole site, and behind a 403 on robots.txt, only the start page can tell how things stand.
  if (frontier.wants(site.url) || state.failingSince || (await gate.robots(root)).status === 403) {
    await visitPage(start && !start.failingSince && !state.failingSince ? start.url : site.url, context);
    onPage(frontier.remaining(), pace.gapMs());
  }
  const listings = createListings(context);
  await listings.readAll();

  let applied = run.current();
  while (!health.trouble && !pace.isLeftAlone() && run.current().sites.has(site.id)) {
    if (applied !== run.current()) applyRules(context, state);
    applied = run.current();
    const address = frontier.next();
    if (address === undefined) {
      state.completed = isoTime(run.started);
      break;
    }
    await visitPage(address, context);
    await listings.readFeedsOf(address);
    onPage(frontier.remaining(), pace.gapMs());
  }

  const failure = health.failures.get(records.keyOf(site.url)) ?? [...health.failures.values()].at(-1);
  if (pace.isLeftAlone()) {
    health.trouble ??= troubleOf({ allowed: false, reason: "rate-limited" }, "left alone for this run");
  } else if (
    failure &&
    health.answered.size === 0 &&
    (health.failures.has(records.keyOf(site.url)) || health.failures.size > 2)
  ) {
    health.trouble ??= troubleOf(failure.refusal, "no page could be read");
  }
}

/** Addresses that were turned away are counted as they are seen, and a 304 shows none, so earlier counts stand in. */
function countUnrecorded({ gate, frontier, records }: SiteRun, before: SkipCounts): SkipCounts {
  const counts = gate.turnedAway();
  const hidesAny = records.all().some(({ hiddenBy }) => hiddenBy);
  for (const [reason, count] of Object.entries(before) as [SkipReason, number][]) {
    const stillHolds = ["trap", "not-html", "archive"].includes(reason) || (hidesAny && reason !== "full");
    if (stillHolds) counts[reason] = Math.max(count, counts[reason] ?? 0);
  }
  const { trap = 0, full = 0 } = frontier.passedOver();
  addCount(counts, "trap", trap - (counts.trap ?? 0));
  addCount(counts, "full", full);
  return counts;
}

function takeStock(context: SiteRun, state: SiteState): RunFigures["concerns"] {
  const { run, site, gate, records, frontier, health } = context;
  frontier.settle();
  const startRuling = gate.keep(site.url);
  const startSkipped = startRuling.allowed
    ? records.at(records.at(site.url)?.twinOf ?? site.url)?.skipped
    : startRuling.reason;
  state.startSkipped = startSkipped && !isTemporary(startSkipped) ? startSkipped : undefined;
  state.unrecorded = countUnrecorded(context, state.unrecorded ?? {});
  if (!startRuling.allowed) state.unrecorded[startRuling.reason] ??= 1;
  if (!health.trouble || health.answered.size > 0) state.lastRead = isoTime(run.client.clock.now());

  const concerns: RunFigures["concerns"] = {};
  if (state.unrecorded.full)
    concerns.full = `at its limit of ${site.maxPages} pages, with ${state.unrecorded.full} more known`;
  if (startSkipped === "needs-javascript") concerns["needs-javascript"] = "the start page is empty without JavaScript";
  if (records.wasReplaced(records.keyOf(site.url)))
    concerns.replaced = "nearly all of its content was replaced; check who runs it now";
  return concerns;
}

export async function crawlSite(site: Site, run: Run, onPage: OnPage): Promise<SiteResult> {
  const { client, store } = run;
  const root = new URL(site.url);
  const { state, visits } = store.read(site.id);
  const [meter, health, records] = [{ requests: 0, bytes: 0 }, createHealth(), createRecords(visits)];
  const gate = createGate({ site, scope: run.current().rules.scope, client, meter });
  const started = client.clock.now();
  let claim: Findings["claim"];
  let context: SiteRun | undefined;
  try {
    const robots = await gate.robots(root);
    if (!robots.allowed) health.trouble = troubleOf(robots, "robots.txt");
    claim = await verifyClaim(site, state.verification, {
      client,
      reader: run.reader,
      config: run.config,
      meter,
      siteOf: run.current().rules.scope.siteOf,
    });
    if (robots.allowed) {
      state.verification = claim.verification;
      if (run.all) state.dueBefore = isoTime(run.started);
      state.rest = { gapMs: client.pace(root).gapMs() };
      context = await prepare({ run, site, meter, gate, records, health }, state);
      await readPages(context, state, onPage);
    }
  } catch (error) {
    if (!run.signal.aborted) throw error;
  } finally {
    gate.release();
  }

  const concerns = context ? takeStock(context, state) : {};
  if (run.signal.reason === OUT_OF_TIME && state.completed !== isoTime(run.started) && !health.trouble) {
    const gap = Math.round(client.pace(root).gapMs() / SECOND);
    concerns["over-budget"] = `the budget ended before all pages were read, at ${gap} s a page`;
  }
  const findings: Findings = {
    started,
    ended: client.clock.now(),
    meter,
    health,
    claim,
    concerns,
    changes: records.changes(health.answered),
  };
  if (!isLost(health))
    return { reached: true, summary: conclude(site, { state, visits: records.all() }, findings, run) };
  if (context) store.write(site.id, { state, visits: records.all() });
  return { reached: false, conclude: deferred(site, findings, run) };
}

/** A function of its own, so that the closure does not keep the site's records in memory. */
function deferred(site: Site, findings: Findings, run: Run): () => SiteSummary | undefined {
  return () => conclude(site, run.store.read(site.id), findings, run);
}
