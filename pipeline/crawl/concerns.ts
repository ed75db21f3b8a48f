/** What a site's records and state say that the operator should know. Pure. */
import { isoTime } from "../net/clock.ts";
import { DAY, KEEP } from "../policy/limits.ts";
import { isOptOut, mostFrequentFirst, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import type { Site } from "../registry/registry.ts";
import { summarise } from "../store/format.ts";
import type { Concerns, Finding, SiteRecord, SiteState, StoredSite } from "../store/types.ts";
import { timeToConfirm } from "./doubt.ts";
import type { Trouble } from "./health.ts";

/** These follow from another cause, and so explain nothing. */
const NO_CAUSES: SkipReason[] = ["redirect", "put-off", "full"];

const dayOf = (since: string, later: number): string => isoTime(Date.parse(since) + later).slice(0, 10);

function ofTrouble(trouble: Trouble, { failingSince, robots }: SiteState, indexed: number): Concerns {
  const { concern, code, refusal } = trouble;
  // The new address is stored apart, where a removal can erase it.
  const findings: Finding[] = [
    concern === "moved" ? { code } : { code, reason: refusal.reason, detail: refusal.detail },
  ];
  if (concern === "in-doubt" && robots?.htmlSince) {
    findings.push({ code: "nothingFetched", day: dayOf(robots.htmlSince, KEEP.confirmAfterMs) });
  } else if (failingSince && indexed > 0) {
    findings.push({ code: "entriesStay", day: dayOf(failingSince, KEEP.graceMs + DAY) });
  }
  return { [concern]: findings };
}

function ofDoubt(doubt: NonNullable<SiteState["doubt"]>): Concerns {
  const { since, reason } = doubt;
  return {
    [reason === "restricted" ? "blocked" : "in-doubt"]: [
      { code: "mostPages", reason, day: dayOf(since, 0) },
      { code: "unconfirmed", day: dayOf(since, timeToConfirm(doubt)) },
    ],
  };
}

function whyOnePage(page: SiteRecord, skipped: SkipCounts): Finding[] {
  if (page.nofollow) return [{ code: "nofollow" }];
  const causes = mostFrequentFirst(skipped).filter(([reason]) => !NO_CAUSES.includes(reason));
  if (causes.length > 0) return causes.slice(0, 3).map(([reason, count]) => ({ code: "skipped", reason, count }));
  return [{ code: "noLinks" }, ...(page.outbound ? [{ code: "linksOutside", count: page.outbound.length }] : [])];
}

function ofCanonicals(records: SiteRecord[]): Concerns {
  const mistakes = records.flatMap(({ canonicalMistake }) => canonicalMistake ?? []);
  const findings = [...Map.groupBy(mistakes, String)].map(([code, { length }]) => ({ code, count: length }));
  return findings.length > 0 ? { "wrong-canonical": [...findings, { code: "canonicalIgnored" }] } : {};
}

export function concernsOf(site: Site, stored: StoredSite, trouble: Trouble | undefined): Concerns {
  const { state, records } = stored;
  const { startSkipped, doubt, unrecorded } = state;
  const { indexed, skipped } = summarise(stored);
  if (trouble) return ofTrouble(trouble, state, indexed);
  if (doubt) return ofDoubt(doubt);

  const concerns = ofCanonicals(records);
  const isAtPageLimit = indexed >= site.maxPages;
  const limit = isAtPageLimit ? { code: "pageLimit", count: site.maxPages } : { code: "otherLimit" };
  if (unrecorded?.full) concerns.full = [limit, { code: "moreKnown", count: unrecorded.full }];
  const startPage = { code: "startPage", reason: startSkipped };
  if (startSkipped === "needs-javascript") concerns["needs-javascript"] = [startPage];
  else if (startSkipped && !isOptOut(startSkipped) && indexed === 0) concerns.failing = [{ code: "noPage" }, startPage];
  const only = indexed === 1 && state.completed && !isAtPageLimit ? records.find(({ entry }) => entry) : undefined;
  if (only) concerns["one-page"] = [{ code: "onePage" }, ...whyOnePage(only, skipped)];
  return concerns;
}
