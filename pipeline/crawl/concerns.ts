/** What a site's records and state say that the operator should know. Pure. */
import { isoTime } from "../net/clock.ts";
import { DAY, KEEP } from "../policy/limits.ts";
import { isOptOut, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import type { Site } from "../registry/registry.ts";
import { summarise } from "../store/format.ts";
import type { CanonicalMistake, RunFigures, SiteRecord, SiteState, StoredSite } from "../store/types.ts";
import { counted } from "../text.ts";
import { explain } from "../wording/messages.ts";
import { timeToConfirm } from "./doubt.ts";
import type { Trouble } from "./health.ts";

type Concerns = RunFigures["concerns"];

const SIGNS: Partial<Record<SkipReason, string>> = {
  gone: "answer 404",
  restricted: "answer 403",
  duplicate: "show one and the same text",
  redirect: "redirect to a page that does not have their content",
  canonical: "show one and the same text",
  empty: "have lost their text",
  "error-page": "show an error or a maintenance notice",
};

const CANONICAL_MISTAKES: Record<CanonicalMistake, string> = {
  shared: "one address for different pages",
  placeholder: "a local or example host",
  "former-domain": "a former domain that redirects back",
};

const dayOf = (since: string, later: number): string => isoTime(Date.parse(since) + later).slice(0, 10);

function ofTrouble({ concern, message }: Trouble, { failingSince, robots }: SiteState, indexed: number): Concerns {
  if (concern === "in-doubt" && robots?.htmlSince) {
    return {
      [concern]: `${message}; nothing is fetched until a crawl from ${dayOf(robots.htmlSince, KEEP.confirmAfterMs)} confirms that`,
    };
  }
  const until =
    failingSince && indexed > 0 ? `; its entries stay until ${dayOf(failingSince, KEEP.graceMs + DAY)}` : "";
  return { [concern]: message + until };
}

function ofDoubt(doubt: NonNullable<SiteState["doubt"]>): Concerns {
  const { since, reason } = doubt;
  const sign = SIGNS[reason] ?? `cannot be indexed (${explain({ reason })})`;
  const message = `since ${dayOf(since, 0)} most pages ${sign}; the entries stay unless a crawl from ${dayOf(since, timeToConfirm(doubt))} confirms that`;
  return { [reason === "restricted" ? "blocked" : "in-doubt"]: message };
}

function whyOnePage(page: SiteRecord, skipped: SkipCounts): string {
  if (page.nofollow) return "it is marked nofollow, so its links are not followed";
  const reasons = (Object.entries(skipped) as [SkipReason, number][]).filter(
    ([reason]) => !["redirect", "barren", "full"].includes(reason),
  );
  const mostFrequent = reasons.sort(([, a], [, b]) => b - a).slice(0, 3);
  if (mostFrequent.length > 0) {
    return `its other addresses were skipped (${mostFrequent.map(([reason, count]) => `${count} ${reason}: ${explain({ reason })}`).join("; ")})`;
  }
  const outside = page.outbound ? `, only to ${counted(page.outbound.length, "other site")}` : "";
  return `it has no link within the site that a crawler can follow${outside}, and no sitemap or feed names a page`;
}

function ofCanonicals(records: SiteRecord[]): Concerns {
  const groups = Map.groupBy(
    records.flatMap(({ canonicalMistake }) => canonicalMistake ?? []),
    (mistake) => mistake,
  );
  const parts = [...groups].map(
    ([mistake, { length }]) => `the canonical of ${counted(length, "page")} is ${CANONICAL_MISTAKES[mistake]}`,
  );
  return parts.length > 0
    ? { "wrong-canonical": `${parts.join("; ")}; it is ignored here, but other search engines may obey it` }
    : {};
}

export function concernsOf(site: Site, stored: StoredSite, trouble: Trouble | undefined): Concerns {
  const { state, records } = stored;
  const { startSkipped, doubt, unrecorded } = state;
  const { indexed, skipped } = summarise(stored);
  if (trouble) return ofTrouble(trouble, state, indexed);
  if (doubt) return ofDoubt(doubt);

  const concerns = ofCanonicals(records);
  const isAtPageLimit = indexed >= site.maxPages;
  const limit = isAtPageLimit
    ? `its limit of ${site.maxPages} pages`
    : "its limit of data, or of addresses that give no entry";
  if (unrecorded?.full) concerns.full = `at ${limit}, with ${unrecorded.full} more known`;
  if (startSkipped === "needs-javascript") concerns["needs-javascript"] = "the start page is empty without JavaScript";
  else if (startSkipped && !isOptOut(startSkipped) && indexed === 0) {
    concerns.failing = `no page is indexed, nor the start page: ${explain({ reason: startSkipped })}`;
  }
  const only = indexed === 1 && state.completed && !isAtPageLimit ? records.find(({ entry }) => entry) : undefined;
  if (only) concerns["one-page"] = `only one page is indexed: ${whyOnePage(only, skipped)}`;
  return concerns;
}
