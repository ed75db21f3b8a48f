/**
 * A bad week loses nothing. A page's turn for the worse stays provisional until the site has been judged as a whole,
 * and where most pages have turned, it is believed only when a later crawl confirms it. Pure.
 */
import { splitWords, wordsOf } from "../analysis/words.ts";
import { isoTime } from "../net/clock.ts";
import { HOUR, KEEP } from "../policy/limits.ts";
import { addCount, mostFrequentFirst, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import { LIKENESS, likeness } from "../policy/same-page.ts";
import type { Entry, PageRecord, SiteRecord, SiteState } from "../store/types.ts";
import type { Provisional, RecordView } from "./records.ts";

const WORDS_OF_A_NOTICE = 25;

function sharedWords(a: Entry, b: Entry): number {
  return a.words === b.words ? 1 : likeness(new Set(wordsOf(a.words)), new Set(wordsOf(b.words)));
}

/** Its text has gone and left only the title, or has given way to a sentence or two about something else. */
function hasLostItsText(before: Entry, now: Entry | undefined): boolean {
  if (!now || now.type) return false;
  const [had, has] = [wordsOf(before.words), wordsOf(now.words)];
  if (has.length > WORDS_OF_A_NOTICE || has.length > had.length / 2) return false;
  const title = splitWords(now.title);
  return has.every((word) => title.includes(word)) || !hasSameSubject(before, now);
}

export function hasSameSubject(before: Entry, now: Entry | undefined): boolean {
  return now !== undefined && sharedWords(before, now) >= LIKENESS.sameSubject;
}

type Doubt = NonNullable<SiteState["doubt"]>;

/** The pages that were indexed when the crawl began: how many there were, how many answered, and how many of those worse. */
type Tally = { indexed: number; answered: number; worse: number };

export type Damage = {
  /** Of web pages alone, and of all entries. Documents go on answering while a site's software is down. */
  tallies: Tally[];
  /** The keys of the pages that have turned for the worse, and the most frequent sign of it. */
  worse: string[];
  reason?: SkipReason;
};

/** Whether the provisional changes become final, and the doubt that remains. */
type Judgement = { accept: boolean; doubt?: Doubt };

// Weekly crawls are not exactly a week apart.
const SLACK_MS = 12 * HOUR;
/** Two pages that share this many of their words show one notice, though each may add its address or the time. */
const SAME_NOTICE = 0.7;
/** A crawl that was cut short speaks for the whole site once it has seen this many of its pages. */
const SAMPLE_SIZE = 20;
const HARMLESS: (SkipReason | undefined)[] = ["archive", "navigation", "variant", "removed", "excluded"];

export function hasLasted(since: string, ms: number, now: number): boolean {
  return now - Date.parse(since) >= ms - SLACK_MS;
}

/** It has no entry since it is a list page, or since a request keeps it out. Neither says anything about the site. */
export function isHarmless(record: PageRecord | undefined): boolean {
  return HARMLESS.includes(record?.skipped);
}

export function leadsAnywhere(record: SiteRecord | undefined): boolean {
  return record !== undefined && (record.entry !== undefined || record.links.length > 0);
}

/** Whether a page that was lost answers differently now, and with an entry or links. */
export function looksRestored(before: PageRecord | undefined, now: PageRecord | undefined): boolean {
  const hasChanged =
    now?.skipped !== before?.skipped ||
    now?.fingerprint !== before?.fingerprint ||
    now?.links.length !== before?.links.length;
  return hasChanged && leadsAnywhere(now);
}

/** Whether the new record could be an outage's doing, so that it must not replace the old one yet. */
export function mayBeOutage(before: PageRecord | undefined, after: PageRecord): boolean {
  if (!before || !leadsAnywhere(before)) return false;
  if (before.skipped !== after.skipped || before.sameAs !== after.sameAs) return true;
  if (!before.entry) return after.links.length < before.links.length / 2;
  if (before.fingerprint === after.fingerprint) return false;
  if (hasLostItsText(before.entry, after.entry)) return true;
  return before.entry.title !== after.entry?.title || !hasSameSubject(before.entry, after.entry);
}

/** What shows that each page has turned for the worse, by key. A page that has moved or was rewritten has not. */
function signsOf(changes: Provisional[], records: RecordView): Map<string, SkipReason> {
  const leadingTo = Map.groupBy(changes, ({ after }) => after.sameAs && records.keyOf(after.sameAs));
  const rewritten = changes.filter(
    ({ before, after }) => before?.entry && after.entry && !hasSameSubject(before.entry, after.entry),
  );
  const signs = new Map<string, SkipReason>();
  for (const [index, { key, after }] of rewritten.entries()) {
    const neighbours = [rewritten[index - 1]?.after.entry, rewritten[index + 1]?.after.entry];
    if (neighbours.some((other) => other && after.entry && sharedWords(other, after.entry) >= SAME_NOTICE))
      signs.set(key, "duplicate");
  }
  for (const { key, before, after } of changes) {
    const { skipped, sameAs } = after;
    if (!before?.entry || isHarmless(after) || records.withFingerprint(before.fingerprint ?? "").length > 0) continue;
    const hasMoved =
      sameAs &&
      leadingTo.get(records.keyOf(sameAs))?.length === 1 &&
      hasSameSubject(before.entry, records.at(sameAs)?.entry);
    if (skipped && !hasMoved) signs.set(key, skipped);
    else if (!skipped && leadingTo.has(key)) signs.set(key, "duplicate");
    else if (!signs.has(key) && hasLostItsText(before.entry, after.entry)) signs.set(key, "empty");
  }
  return signs;
}

export function measureDamage(records: RecordView, answered: ReadonlySet<string>): Damage {
  const signs = signsOf(records.provisional(), records);
  // A page that went at its owner's word says nothing about how the site is.
  const counts = (now: PageRecord | undefined): unknown => now && (now.entry || records.isProvisional(now.url));
  const entries = [...records.initial].filter(([key, { entry }]) => entry && counts(records.get(key)));
  const tallies = [entries.filter(([, { entry }]) => !entry?.type), entries].map((pages) => ({
    indexed: pages.length,
    answered: pages.filter(([key]) => answered.has(key)).length,
    worse: pages.filter(([key]) => signs.has(key)).length,
  }));
  const frequencies: SkipCounts = {};
  for (const sign of signs.values()) addCount(frequencies, sign);
  return { tallies, worse: [...signs.keys()], reason: mostFrequentFirst(frequencies)[0]?.[0] };
}

/** How many more pages would have to answer well for the damage to be that of a minority. */
export function pagesToClear({ tallies }: Damage): number {
  return Math.max(...tallies.map(({ worse, answered }) => 2 * worse - answered), 0);
}

/** A 403 across the site is a firewall's doing, and gets the time that any temporary failure gets. */
export function timeToConfirm({ reason }: Doubt): number {
  return reason === "restricted" ? KEEP.graceMs + SLACK_MS : KEEP.confirmAfterMs;
}

/** `isComplete` says that every page could be asked for. */
export function judgeSite(damage: Damage, before: Doubt | undefined, isComplete: boolean, now: number): Judgement {
  const { tallies, reason } = damage;
  if (!reason || pagesToClear(damage) === 0) {
    const saysNothing = tallies.every(({ answered }) => answered === 0) && tallies.some(({ indexed }) => indexed > 0);
    return saysNothing && before ? { accept: false, doubt: before } : { accept: true };
  }
  const hasTurned = tallies.some(
    ({ indexed, answered, worse }) => 2 * worse > Math.max(answered, isComplete ? 0 : Math.min(indexed, SAMPLE_SIZE)),
  );
  if (!hasTurned) return { accept: false, doubt: before };
  const doubt = { since: before?.since ?? isoTime(now), reason };
  return hasLasted(doubt.since, timeToConfirm(doubt), now) ? { accept: true } : { accept: false, doubt };
}
