/** The crawl of one site: robots.txt, the proof, what is stored, then the start page, listings and pages. */
import { isoTime } from "../net/clock.ts";
import { SECOND } from "../policy/limits.ts";
import { verifyClaim } from "../proofs/claims.ts";
import type { Site } from "../registry/registry.ts";
import type { SiteSummary } from "../store/types.ts";
import type { Run, SiteRun } from "./context.ts";
import { createGate } from "./gate.ts";
import { createHealth, isLost, troubleOf } from "./health.ts";
import { conclude, type Findings } from "./outcome.ts";
import { type OnPage, readPages } from "./pages.ts";
import { prepare } from "./prepare.ts";
import { createRecords } from "./records.ts";
import { takeStock } from "./stock.ts";

/** A site that could not be reached is concluded only once it is clear that the fault is not ours. */
export type SiteResult =
  { reached: true; summary?: SiteSummary } | { reached: false; conclude: () => SiteSummary | undefined };

export const OUT_OF_TIME = "budget";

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
