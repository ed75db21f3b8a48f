/** How a site's requests fare in one crawl, and what its failures do to what is stored. */

import type { RobotsFile } from "../net/client.ts";
import { isoTime } from "../net/clock.ts";
import { pageKey } from "../policy/address.ts";
import { KEEP } from "../policy/limits.ts";
import { addCount, type Refusal, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import { type Concern, type SiteState, type StoredSite, skippedAt } from "../store/types.ts";
import { hasLasted, leadsAnywhere } from "./doubt.ts";
import { isUnreached } from "./gate.ts";

/** A failure of the site as a whole. */
export type Trouble = {
  concern: Extract<Concern, "blocked" | "moved" | "failing" | "in-doubt">;
  refusal: Refusal;
  /** The code of the finding that says what failed. */
  code: string;
  movedTo?: string;
};

/** A temporary failure. One of the start page may by itself be the site's `trouble`. */
export type Failure = { key: string; url: string; refusal: Refusal; trouble?: Trouble };

export type Health = {
  /** The keys of the pages that answered. */
  answered: ReadonlySet<string>;
  failures: ReadonlyMap<string, Failure>;
  succeed: (key: string) => void;
  fail: (failure: Failure) => void;
  /** A failure that shows only once the site is judged, and says nothing about the site as a whole. */
  noteLateFailure: (failure: Failure) => void;
  failListing: (reason: SkipReason) => void;
  failureCounts: () => SkipCounts;
  /** So many of the last requests have failed that the site itself may be down. Its start page will tell. */
  mayBeDown: (atEnd: boolean) => boolean;
  /** Why the site is to be left alone for the rest of this run. */
  trouble: () => Trouble | undefined;
};

const MAX_FAILURES_IN_A_ROW = 8;
const MAX_CHALLENGES_IN_A_ROW = 3;

export function troubleOf(refusal: Refusal, code: string): Trouble {
  const concern = refusal.reason === "challenge" ? "blocked" : "failing";
  return { concern, refusal, code };
}

function looksDown(inARow: Failure[], atEnd: boolean): boolean {
  const isUnreachable = inARow.length > 1 && inARow.every(({ refusal }) => isUnreached(refusal.reason));
  return inARow.length >= MAX_FAILURES_IN_A_ROW || (atEnd && isUnreachable);
}

/** `inARow` holds the failures since the last page that answered. */
function troubleIn(inARow: Failure[], startKey: string): Trouble | undefined {
  const last = inARow.at(-1);
  if (!last || last.trouble) return last?.trouble;
  if (inARow.filter(({ refusal }) => refusal.reason === "challenge").length >= MAX_CHALLENGES_IN_A_ROW) {
    return troubleOf(last.refusal, "pagesInARow");
  }
  const confirmsOthers = last.key === startKey && looksDown(inARow.slice(0, -1), true);
  return confirmsOthers ? troubleOf(last.refusal, "startPageAndOthers") : undefined;
}

export function createHealth(startKey: string): Health {
  const [answered, failures] = [new Set<string>(), new Map<string, Failure>()];
  const listingFailures: SkipCounts = {};
  let inARow: Failure[] = [];
  return {
    answered,
    failures,
    succeed(key) {
      answered.add(key);
      failures.delete(key);
      inARow = [];
    },
    fail(failure) {
      if (!failure.trouble) failures.set(failure.key, failure);
      inARow.push(failure);
    },
    noteLateFailure: (failure) => failures.set(failure.key, failure),
    failListing: (reason) => addCount(listingFailures, reason),
    failureCounts() {
      const counts = { ...listingFailures };
      for (const { refusal } of failures.values()) addCount(counts, refusal.reason);
      return counts;
    },
    mayBeDown: (atEnd) => looksDown(inARow, atEnd),
    trouble: () => troubleIn(inARow, startKey),
  };
}

/** Starts or continues the grace period of what failed, and erases what has outlived it. */
export function ageFailures(stored: StoredSite, failures: Failure[], hasSiteFailed: boolean, now: number): StoredSite {
  const checked = isoTime(now);
  const isOver = (since: string | undefined): boolean => since !== undefined && now - Date.parse(since) > KEEP.graceMs;
  const failingSince = hasSiteFailed ? (stored.state.failingSince ?? checked) : undefined;
  const state = { ...stored.state, failingSince };
  if (isOver(failingSince)) return { state, records: [] };
  if (failures.length === 0) return { state, records: stored.records };

  const records = new Map(
    stored.records.map((record) => [record.listing ? record.url : pageKey(new URL(record.url)), record]),
  );
  for (const { key, url, refusal } of failures) {
    const old = records.get(key);
    const since = old?.failingSince ?? checked;
    const isKept = old && leadsAnywhere(old) && !isOver(since);
    const record = isKept
      ? { ...old, read: old.read ?? old.checked, checked }
      : skippedAt(url, refusal.reason, checked);
    records.set(key, { ...record, failingSince: since });
  }
  return { state, records: [...records.values()] };
}

function knownToHaveRules(siteUrl: string, { robots, unrecorded }: SiteState): string[] {
  // Data from before this was stored shows rules only by the addresses that they kept out.
  return robots?.withRules ?? (unrecorded?.disallowed ? [new URL(siteUrl).origin] : []);
}

/** The origins whose robots.txt counts as unreadable if it is an HTML page. After a week such a page is believed. */
export function originsWithRules(siteUrl: string, state: SiteState, now: number): string[] {
  const since = state.robots?.htmlSince;
  return since && hasLasted(since, KEEP.confirmAfterMs, now) ? [] : knownToHaveRules(siteUrl, state);
}

export function rememberRobots(
  siteUrl: string,
  state: SiteState,
  files: ReadonlyMap<string, RobotsFile>,
  now: number,
): SiteState["robots"] {
  const withRules = new Set(knownToHaveRules(siteUrl, state));
  for (const [origin, file] of files) {
    if (file.allowed && file.rules.hasRules) withRules.add(origin);
    else if (file.allowed) withRules.delete(origin);
  }
  const isHtml = files.values().some((file) => !file.allowed && file.isHtml);
  const htmlSince = isHtml ? (state.robots?.htmlSince ?? isoTime(now)) : undefined;
  return withRules.size > 0 || state.unrecorded?.disallowed
    ? { withRules: [...withRules].sort(), htmlSince }
    : undefined;
}
