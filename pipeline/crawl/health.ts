/** How a site fares in one crawl, and what its failures do to what is stored. */
import { isoTime } from "../net/clock.ts";
import { DAY, KEEP } from "../policy/limits.ts";
import { addCount, explain, type Refusal, type SkipCounts } from "../policy/reasons.ts";
import type { Concern, StoredSite, Visit } from "../store/types.ts";
import { isUnreached } from "./gate.ts";

/** A failure of the site as a whole. */
export type Trouble = {
  concern: Extract<Concern, "blocked" | "moved" | "failing">;
  refusal: Refusal;
  message: string;
  movedTo?: string;
};

export type Health = {
  /** The keys of the pages that answered. */
  answered: Set<string>;
  failures: Map<string, { url: string; refusal: Refusal }>;
  listingFailures: SkipCounts;
  succeed: (key: string) => void;
  fail: (key: string, url: string, refusal: Refusal) => void;
  /** So many of the last requests have failed that the site itself may be down. */
  isInDoubt: (atEnd: boolean) => boolean;
  /** Set once the site is to be left alone for this run. */
  trouble?: Trouble;
};

const MAX_FAILURES_IN_A_ROW = 8;
const MAX_CHALLENGES_IN_A_ROW = 3;

export function troubleOf(refusal: Refusal, subject: string): Trouble {
  const concern = refusal.reason === "challenge" ? "blocked" : "failing";
  return { concern, refusal, message: `${subject}: ${explain(refusal)}` };
}

export function createHealth(): Health {
  let streak: Refusal[] = [];
  const health: Health = {
    answered: new Set(),
    failures: new Map(),
    listingFailures: {},
    succeed(key) {
      health.answered.add(key);
      health.failures.delete(key);
      streak = [];
    },
    fail(key, url, refusal) {
      health.failures.set(key, { url, refusal });
      streak.push(refusal);
      if (streak.filter(({ reason }) => reason === "challenge").length >= MAX_CHALLENGES_IN_A_ROW) {
        health.trouble = troubleOf(refusal, `${MAX_CHALLENGES_IN_A_ROW} pages in a row`);
      }
    },
    isInDoubt: (atEnd) =>
      streak.length >= MAX_FAILURES_IN_A_ROW ||
      (atEnd && streak.length > 1 && streak.every(({ reason }) => isUnreached(reason))),
  };
  return health;
}

export function isLost({ trouble }: Health): boolean {
  return trouble !== undefined && isUnreached(trouble.refusal.reason);
}

export function failureCounts({ failures, listingFailures }: Health): SkipCounts {
  const counts = { ...listingFailures };
  for (const { refusal } of failures.values()) addCount(counts, refusal.reason);
  return counts;
}

/** Starts or continues the grace period of what failed, and erases what has outlived it. */
export function age(
  stored: StoredSite,
  health: Health,
  now: number,
  keyOf: (address: string) => string,
): StoredSite & { erased: number } {
  const checked = isoTime(now);
  const isOver = (since: string | undefined): boolean => since !== undefined && now - Date.parse(since) > KEEP.graceMs;
  const visits = new Map(stored.visits.map((visit) => [visit.listing ? visit.url : keyOf(visit.url), visit]));
  for (const [key, { url, refusal }] of health.failures) {
    const old = visits.get(key);
    const failingSince = old?.failingSince ?? checked;
    const failed: Visit = { url, checked, failingSince, skipped: refusal.reason, links: [] };
    const isWorthKeeping =
      old !== undefined && (old.entry !== undefined || old.links.length > 0) && !isOver(failingSince);
    visits.set(key, isWorthKeeping ? { ...old, checked, failingSince } : failed);
  }

  const failingSince =
    health.trouble && health.answered.size === 0 ? (stored.state.failingSince ?? checked) : undefined;
  const kept = isOver(failingSince) ? [] : [...visits.values()];
  const entries = (all: Visit[]): number => all.filter(({ entry }) => entry).length;
  return { state: { ...stored.state, failingSince }, visits: kept, erased: entries(stored.visits) - entries(kept) };
}

export function describeTrouble({ message }: Trouble, failingSince: string | undefined, indexed: number): string {
  if (!failingSince || indexed === 0) return message;
  const end = isoTime(Date.parse(failingSince) + KEEP.graceMs + DAY).slice(0, 10);
  return `${message}; its entries stay until ${end}`;
}
