/** The end of a site's pages: the site is judged as a whole, and its records and state are brought in line. */
import { isDeepStrictEqual } from "node:util";
import { isoTime } from "../net/clock.ts";
import { isTemporary, refuse, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import { unlinkedDocuments } from "../removal/leftovers.ts";
import type { Entry, PageRecord, RunFigures, SiteState } from "../store/types.ts";
import {
  type Damage,
  hasSameSubject,
  isHarmless,
  judgeSite,
  looksRestored,
  measureDamage,
  pagesToClear,
} from "./doubt.ts";
import type { RecordView } from "./records.ts";
import type { SiteCrawl } from "./site-crawl.ts";
import { reviewPages, withNeededLinkTexts } from "./template.ts";

type Changes = Pick<RunFigures, "new" | "changed" | "unchanged" | "erased" | "altered">;

export const NO_CHANGES: Changes = { new: 0, changed: 0, unchanged: 0, erased: 0 };

const REPLACED_SHARE = 0.8;

/** What the built site takes from a record, beside an entry's address. */
const PUBLISHED = ["entry", "label", "linkTexts", "outbound", "unlinked"] as const;

/** Without the fields that are undefined. */
const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

function looksDifferent(before: PageRecord | undefined, now: PageRecord | undefined): boolean {
  if (!before || !now) return Boolean((before ?? now)?.entry ?? (before ?? now)?.label);
  const replaced = PUBLISHED.filter((field) => before[field] !== now[field]);
  if (now.entry && before.url !== now.url) return true;
  return replaced.some((field) => !isDeepStrictEqual(asStored(before[field]), asStored(now[field])));
}

/** `answered` holds the keys of the pages that answered. */
export function changesOf(records: RecordView, answered: ReadonlySet<string>): Changes {
  const changes = { ...NO_CHANGES };
  for (const key of new Set([...records.initial.keys(), ...records.pages.keys()])) {
    const [before, now] = [records.initial.get(key), records.get(key)];
    if (!changes.altered && looksDifferent(before, now)) changes.altered = true;
    if (!now?.entry) changes.erased += Number(before?.entry !== undefined);
    else if (!before?.entry) changes.new++;
    else if (before.fingerprint !== now.fingerprint || before.entry.excerpt !== now.entry.excerpt) changes.changed++;
    else if (answered.has(key) && before.checked !== now.checked) changes.unchanged++;
  }
  return changes;
}

/** The start page and nearly all other pages now say something else, or are gone. */
function wasReplaced(records: RecordView, startKey: string): boolean {
  const before = [...records.initial].filter(([, { entry }]) => entry && !entry.type);
  const isLost = ([key, { entry }]: [string, PageRecord]): boolean =>
    !hasSameSubject(entry as Entry, records.get(key)?.entry);
  const start = before.find(([key]) => key === startKey);
  if (records.indexed() === 0 || before.length === 0 || (start && !isLost(start))) return false;
  // A site that has only moved its pages about still has their content.
  const lost = before.filter(
    ([key, old]) => records.withFingerprint(old.fingerprint ?? "").length === 0 && isLost([key, old]),
  );
  return lost.length >= REPLACED_SHARE * before.length;
}

/** Where half of a site or more is lost or seems to be: the one page that every crawl asks for, to notice the site's return. */
function findMissed({ site, records }: SiteCrawl, { worse }: Damage, isInDoubt: boolean): PageRecord | undefined {
  const indexed = [...records.initial].filter(([, { entry }]) => entry).map(([key]) => key);
  const lost = isInDoubt ? worse : indexed.filter((key) => !records.get(key)?.entry && !isHarmless(records.get(key)));
  const isMostLost = 2 * lost.length >= indexed.length && 2 * records.indexed() <= indexed.length;
  if (lost.length > 0 && (isInDoubt || isMostLost)) {
    const startKey = records.keyOf(site.url);
    const startKeys = [startKey, records.keyOf(records.initial.get(startKey)?.sameAs ?? site.url)];
    const isStartAffected = [...lost, ...worse].some((key) => startKeys.includes(key));
    return (isStartAffected ? [] : lost).map(records.get).find(Boolean) ?? records.get(startKey);
  }
  const [key = "", before] = records.initial.entries().find(([, { missed }]) => missed) ?? [];
  // What has replaced a small site may be a notice that nothing tells from a page.
  if (!before && wasReplaced(records, records.keyOf(site.url))) return records.at(site.url);
  const wasInDoubt = records.state().doubt !== undefined;
  const isBack = wasInDoubt ? !isInDoubt : looksRestored(before, records.get(key));
  return isBack ? undefined : records.get(key);
}

/** Addresses that were turned away are counted as they are seen. A 304 shows none, so earlier counts may stand in. */
function countUnrecorded({ run, gate, frontier, records }: SiteCrawl): SkipCounts {
  const counts = gate.turnedAway();
  const started = isoTime(run.started);
  const notRead = [...records.pages.values(), ...records.listings.values()].filter(({ read = "" }) => read < started);
  const hidesAny = notRead.some(({ hiddenBy, extractor, listing }) => hiddenBy && (extractor || listing));
  const hasSeenAllLinks = notRead.every(({ links, sameAs }) => links.length === 0 || sameAs);
  for (const [reason, count] of Object.entries(records.state().unrecorded ?? {}) as [SkipReason, number][]) {
    const stillHolds = reason === "not-html" ? !hasSeenAllLinks : hidesAny && reason !== "full" && reason !== "put-off";
    if (stillHolds) counts[reason] = Math.max(count, counts[reason] ?? 0);
  }
  return { ...counts, ...frontier.passedOver() };
}

function stateAfter(crawl: SiteCrawl, isComplete: boolean): Partial<SiteState> {
  const { run, site, gate, records, schedule, frontier } = crawl;
  const byRegistry = run.current().rules.of(site).rule(new URL(site.url));
  const startRuling = byRegistry.allowed ? gate.judgeStored(site.url) : byRegistry;
  const start = records.at(records.at(site.url)?.sameAs ?? site.url);
  const startSkipped = startRuling.allowed ? start?.skipped : startRuling.reason;
  const unrecorded = countUnrecorded(crawl);
  if (!startRuling.allowed && !start) unrecorded[startRuling.reason] ??= 1;
  const isThrough = isComplete && !schedule.isNewsOnly();
  const pendingNews = isThrough ? [] : frontier.pendingNews();
  const { completed, replaced } = records.state();
  return {
    unrecorded,
    startSkipped: startSkipped && !isTemporary(startSkipped) ? startSkipped : undefined,
    completed: isThrough ? isoTime(run.started) : completed,
    pendingNews: pendingNews.length > 0 ? pendingNews : undefined,
    replaced: wasReplaced(records, records.keyOf(site.url)) ? isoTime(run.started).slice(0, 10) : replaced,
  };
}

/** What can be told only of the site as a whole: its template, and which links are needed. */
function reviewSite({ records, rules, notes, frontier }: SiteCrawl): void {
  function put(changed: PageRecord[]): void {
    for (const record of changed.flatMap((page) => rules.filter(page) ?? [])) records.put(record);
  }
  put(reviewPages(records, notes, frontier));
  put(withNeededLinkTexts(records, notes));
  for (const record of unlinkedDocuments([...records.pages.values()])) records.drop(record);
}

/** A single page that shows an error text has failed as one that answers 500 has, and keeps its entry as long. */
function keepThroughErrorTexts({ records, health }: SiteCrawl): void {
  for (const { key, before, after } of records.provisional()) {
    if (!before?.entry || after.skipped !== "error-page") continue;
    records.put(before, false);
    health.noteLateFailure({ key, url: before.url, refusal: refuse("error-page") });
  }
}

/** `isComplete` says that everything was asked for that this crawl had to ask for. */
export function settleSite(crawl: SiteCrawl, isComplete: boolean): void {
  const { run, records, frontier, health } = crawl;
  frontier.noteListedDates(health.answered);
  const damage = measureDamage(records, health.answered);
  const { accept, doubt } = judgeSite(damage, records.state().doubt, isComplete, run.started);
  if (accept && pagesToClear(damage) === 0) keepThroughErrorTexts(crawl);
  records.settle(accept);

  reviewSite(crawl);
  if (isComplete && accept) frontier.limit.markUnlinked();
  frontier.limit.evictSurplus();

  const missed = findMissed(crawl, damage, doubt !== undefined);
  for (const record of [...records.pages.values()]) {
    if (Boolean(record.missed) !== (record === missed))
      records.put({ ...record, missed: record === missed || undefined });
  }
  records.update({ ...stateAfter(crawl, isComplete), doubt });
}
