/** The one path by which anything is erased from a site's records: for `remove`, the build, the crawl and the workflows. */
import { isDeepStrictEqual } from "node:util";
import { addressMark, type Trace } from "../analysis/traces.ts";
import { pageKey } from "../policy/address.ts";
import { addCount, type SkipCounts } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import { ruleForAnySite } from "../registry/address-rules.ts";
import type { Site } from "../registry/registry.ts";
import { type Demands, demandsOf, demandsOfRemovals } from "./demands.ts";
import { withCount } from "./history.ts";
import { dropOrphans, dropOtherAddresses, otherAddresses } from "./leftovers.ts";
import { type Restricted, restrictContent, restrictRecord, restrictRecords } from "./restrict.ts";
import { fingerprintOf, type Rules } from "./rules.ts";
import { screen, withoutInheritedNames, withSketch } from "./screen.ts";
import { erasedPages, traceAll } from "./tracing.ts";
import type { Entry, SiteRecord, SiteState, StoredSite } from "./types.ts";
import { isIndexed } from "./types.ts";
import { awaitedPages, emptyTraces, isEmptyTrace } from "./untraced-copies.ts";

export type RestrictedSite = StoredSite & { erased: number; changed: boolean };

const keyOf = (address: string): string => pageKey(new URL(address));

/** The record at the site's address, and the one that it leads to. */
export function startPagesOf(siteUrl: string, records: SiteRecord[]): SiteRecord[] {
  const key = keyOf(siteUrl);
  // No spelling of the site's address is much longer than the address, and most records need not be parsed.
  const isStart = ({ url, listing }: SiteRecord): boolean =>
    !listing && url.length < siteUrl.length + 24 && keyOf(url) === key;
  const start = records.find(isStart);
  const target = start?.sameAs && records.find(({ url }) => url === start.sameAs);
  return [start, target].flatMap((record) => record || []);
}

/**
 * For a crawl: a new record as it may be stored, or undefined where its address may not be.
 * `content` is what was read of the page, also where the record has no entry.
 */
export function recordScreen(
  site: Site,
  state: SiteState,
  rules: Rules,
): (record: SiteRecord, content?: Entry) => SiteRecord | undefined {
  const demands = demandsOf(site, state, rules);
  const startKeys = new Set([keyOf(site.url)]);
  return (record, content = record.entry) => {
    const kept = restrictRecord(record, demands);
    if ("reason" in kept) return undefined;
    const isStartPage = !kept.listing && startKeys.has(keyOf(kept.url));
    if (isStartPage && kept.sameAs) startKeys.add(keyOf(kept.sameAs));
    const mayBeCopy = !isStartPage && (kept.entry || kept.skipped === "duplicate" || kept.skipped === "canonical");
    return screen(withSketch(kept, content), mayBeCopy ? content : undefined, state.traces ?? [], demands);
  };
}

/** An edited pattern may still cover the page, so its trace ends only when the page is read again or no pattern is left. */
function tracesInForce(traces: Trace[], records: SiteRecord[], { inForce, hasExclusions }: Demands): Trace[] {
  let read: Set<string> | undefined;
  return traces.filter(({ prohibition, reason, address }) => {
    if (inForce(prohibition)) return true;
    read ??= new Set(records.map(({ url }) => addressMark(url)));
    return reason === "excluded" && hasExclusions && !read.has(address);
  });
}

function countRefused(before: SkipCounts | undefined, refused: Restricted["refused"]): SkipCounts {
  const counts = { ...before };
  for (const { refusal, record } of refused)
    if (!record.listing && refusal.reason !== "off-site") addCount(counts, refusal.reason);
  return counts;
}

/** The counts of pages without a record lose a cause that is gone. */
function countsInForce(counts: SkipCounts, { state, records }: StoredSite, demands: Demands): SkipCounts {
  const isRemoval = (name: string): boolean => demands.removals.prohibitions.has(name);
  const showsRemoval =
    !demands.rule(demands.url).allowed ||
    records.some(({ hiddenBy }) => hiddenBy?.some(isRemoval)) ||
    state.traces?.some(({ prohibition }) => isRemoval(prohibition));
  const { excluded, removed, ...rest } = counts;
  return {
    ...rest,
    ...(excluded && demands.hasExclusions && { excluded }),
    ...(removed && showsRemoval && { removed }),
  };
}

function compared(stored: StoredSite, { state, records }: StoredSite, now: number): RestrictedSite {
  const indexed = records.filter(isIndexed).length;
  const erased = stored.records.filter(isIndexed).length - indexed;
  const changed =
    records.length !== stored.records.length ||
    records.some((record, index) => record !== stored.records[index]) ||
    state.movedTo !== stored.state.movedTo ||
    state.traces?.length !== stored.state.traces?.length ||
    !isDeepStrictEqual(state.unrecorded ?? {}, stored.state.unrecorded ?? {});
  const history = erased > 0 ? withCount(state.history, now, indexed) : state.history;
  return { state: { ...state, history }, records, erased, changed };
}

function restrict(stored: StoredSite, demands: Demands): RestrictedSite {
  const startUrls = new Set(startPagesOf(demands.url, stored.records).map(({ url }) => url));
  const isStartPage = ({ url, listing }: SiteRecord): boolean => !listing && startUrls.has(url);

  // Addresses go first. What they held leaves a trace, by which its copies and quotations go.
  const allowed = restrictRecords(stored.records, demands);
  const earlier = tracesInForce(stored.state.traces ?? [], allowed.records, demands);
  const erased = [
    ...erasedPages(allowed.refused, stored.records, isStartPage),
    ...awaitedPages(earlier, allowed.records),
  ];
  const traced = traceAll(erased, allowed.records, stored.records, isStartPage);
  const traces = [
    ...earlier.filter((trace) => !isEmptyTrace(trace)),
    ...emptyTraces(allowed.records, demands.removals),
    ...traced.traces,
  ];
  const screened = traced.records.map((record, index) =>
    screen(record, isStartPage(record) ? undefined : allowed.records[index]?.entry, traces, demands),
  );

  // Then goes whatever would still point to those pages.
  const others = otherAddresses(screened, stored.records, demands).filter((record) => !isStartPage(record));
  const remaining = dropOtherAddresses(screened, others, demands.now);
  const kept = new Map(remaining.map((record) => [record.url, record]));
  const gone = stored.records.filter(({ url, entry }) => !kept.has(url) || (entry && !kept.get(url)?.entry));
  const records = withoutInheritedNames(dropOrphans(remaining, gone, isStartPage), demands.removals);

  const { movedTo } = stored.state;
  const state: SiteState = {
    ...stored.state,
    movedTo: movedTo && ruleForAnySite(new URL(movedTo), demands.removals).allowed ? movedTo : undefined,
    traces: traces.length > 0 ? traces : undefined,
  };
  const counts = countRefused(stored.state.unrecorded, allowed.refused);
  addCount(counts, "removed", others.length);
  state.unrecorded = countsInForce(counts, { state, records }, demands);
  return compared(stored, { state, records }, demands.now);
}

/**
 * A site's stored data as far as it may be kept. Where the same rules were applied to it before, only what depends on
 * the time is checked. A crawl passes `crawled`, since its records are new, and with it the verdicts of robots.txt.
 */
export function restrictSite(
  site: Site,
  stored: StoredSite,
  rules: Rules,
  crawled?: { robots?: (address: string) => Ruling },
): RestrictedSite {
  const demands = demandsOf(site, stored.state, rules, crawled?.robots);
  const appliedRules = fingerprintOf(site, stored.state, rules);
  if (crawled || stored.state.appliedRules !== appliedRules) {
    return restrict({ ...stored, state: { ...stored.state, appliedRules } }, demands);
  }
  const records = stored.records.map((record) => restrictContent(record, demands));
  return compared(stored, { state: stored.state, records }, rules.now);
}

/** Applies the removals alone, as to a site whose file cannot be read. */
export function restrictByRemovals(
  url: string,
  stored: StoredSite,
  rules: Pick<Rules, "removals" | "now">,
): RestrictedSite {
  return restrict({ ...stored, state: { ...stored.state, appliedRules: undefined } }, demandsOfRemovals(url, rules));
}
