/** What a site's records say once its pages are done: what was passed over, and what needs the operator. */
import { isoTime } from "../net/clock.ts";
import { addCount, isOptOut, isTemporary, SKIP_REASONS, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import type { RunFigures, SiteState } from "../store/types.ts";
import type { SiteRun } from "./context.ts";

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

export function takeStock(context: SiteRun, state: SiteState): RunFigures["concerns"] {
  const { run, site, gate, records, frontier, health } = context;
  const pendingNews = frontier.settle();
  state.pendingNews = state.completed === isoTime(run.started) || pendingNews.length === 0 ? undefined : pendingNews;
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
  else if (startSkipped && !isOptOut(startSkipped) && records.indexed() === 0) {
    concerns.failing = `no page is indexed, nor the start page: ${SKIP_REASONS[startSkipped]}`;
  }
  if (records.wasReplaced(records.keyOf(site.url)))
    concerns.replaced = "nearly all of its content was replaced; check who runs it now";
  return concerns;
}
