/**
 * The one path by which anything is erased from a site's records: for `remove`, the build, the crawl and the workflows.
 * It deletes records and links. An entry changes only for a removed name, or where the site has lost a privilege.
 */
import { isDeepStrictEqual } from "node:util";
import { remembering } from "../extract/remembering.ts";
import { pageKey, pageKeys } from "../policy/address.ts";
import { ALLOWED, addCount, refuse, type SkipCounts } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import { ruleForAnySite } from "../registry/address-rules.ts";
import type { Site } from "../registry/registry.ts";
import { withCount } from "../store/history.ts";
import {
  asSkipped,
  type Entry,
  isIndexed,
  restrictEntry,
  type SiteRecord,
  type SiteState,
  type StoredSite,
  type Trace,
  withHiddenBy,
} from "../store/types.ts";
import { type CopyFinder, type Covered, copyFinder, tracesInForce, tracesOf, unlistedCopyFinder } from "./copies.ts";
import { leftBehind, otherAddresses } from "./leftovers.ts";
import { withoutRemovedNames } from "./names.ts";
import { asListingRuling, asStartPageRuling, type Rules, rulesForSite, rulesHashOf, type SiteRules } from "./rules.ts";

export type RestrictedSite = StoredSite & { erased: number; changed: boolean };

type AddressRule = (address: string) => Ruling;

/** A site's stored data as far as it may be kept. Where the same rules were applied before, only the time is checked. */
export function restrictSite(site: Site, stored: StoredSite, allRules: Rules): RestrictedSite {
  if (stored.state.appliedRules !== rulesHashOf(site, stored.state, allRules))
    return restrictAnew(site, stored, allRules);
  const rules = rulesForSite(site, stored.state, allRules);
  const records = stored.records.map((record) => withinPrivileges(record, rules));
  return outcomeOf(stored, { state: stored.state, records }, rules.now);
}

/** For records that may be new to the rules. A crawl also passes the verdicts of robots.txt. */
export function restrictAnew(site: Site, stored: StoredSite, allRules: Rules, robots?: AddressRule): RestrictedSite {
  const state = { ...stored.state, appliedRules: rulesHashOf(site, stored.state, allRules) };
  return restrict({ ...stored, state }, rulesForSite(site, state, allRules, robots));
}

/** Applies the rules to all of a site's records. One that stays as it is comes back as the same object. */
export function restrict(stored: StoredSite, rules: SiteRules): RestrictedSite {
  const { removals } = rules;
  const start = new Set(startPagesOf(rules.url, stored.records));
  const { rule, keyOf } = addressRule(rules, [...start]);

  // The pages that the rules name leave traces, by which their copies lose their entries.
  const rulings = new Map(stored.records.map((record) => [record, ruleOnRecord(record, rule)]));
  const covered = [...rulings].flatMap(([record, ruling]) =>
    start.has(record) ? coveredStartPage(record, rules) : asCovered(record, ruling),
  );
  const traces = [
    ...tracesInForce(stored.state.traces ?? [], rules),
    ...tracesOf(covered, stored.records, start, rules),
  ];
  const findOriginal = copyFinder(traces, stored.records);
  const staying = stored.records.filter((record) => rulings.get(record)?.allowed);
  const pages = staying.map((record) => {
    if (start.has(record)) return asStartPage(record, rules);
    const mayBeCopy = record.entry
      ? !record.entry.type
      : record.fingerprint && record.sameAs && !rule(record.sameAs).allowed;
    const original = mayBeCopy && findOriginal(record, record.entry);
    return original ? asCopy(record, original) : record;
  });

  // Then goes whatever would still point to a removed page, and all links to what is gone.
  const isStartPage = ({ url }: SiteRecord): boolean => start.values().some((record) => record.url === url);
  const others = otherAddresses(pages, rule, removals, isStartPage);
  const isOther = (address: string): boolean => others.keys.size > 0 && others.keys.has(keyOf(address));
  const linkRule: AddressRule = (address) =>
    isOther(address) && rule(address).allowed ? refuse("removed") : rule(address);
  const mayNameSite = siteFilter(rules);
  const linked = others.remaining.map((record) => withPermittedLinks(record, linkRule, mayNameSite));
  const unneeded = leftBehind(stored.records, linked, isStartPage);

  // Last, the remaining entries lose removed names and whatever the site has no privilege for.
  const leadingTo = Map.groupBy(removals.hasNames ? linked : [], ({ sameAs }) => sameAs);
  const records = linked
    .filter((record) => !unneeded.has(record))
    .map((record) => withoutRemovedNames(withinPrivileges(record, rules), removals, leadingTo.get(record.url)));

  const { movedTo, unrecorded = {} } = stored.state;
  const state: SiteState = {
    ...stored.state,
    movedTo: movedTo && ruleForAnySite(new URL(movedTo), removals).allowed ? movedTo : undefined,
    traces: traces.length > 0 ? traces : undefined,
  };
  const reasons = [
    ...rulings.entries().map(([record, ruling]) => (record.listing ? ALLOWED : ruling)),
    ...others.keys.values().map(() => refuse("removed")),
  ];
  state.unrecorded = unrecordedAfterErasing(unrecorded, reasons, { state, records }, rules);
  return outcomeOf(stored, { state, records }, rules.now);
}

/**
 * For a crawl: a new record as it may be stored, or undefined where its address may not be.
 * `content` is what was read of the page, also where the record has no entry.
 */
export type RecordFilter = (record: SiteRecord, content?: Entry) => SiteRecord | undefined;

export function recordFilter(site: Site, { state, records }: StoredSite, allRules: Rules): RecordFilter {
  const rules = rulesForSite(site, state, allRules);
  const start = startPagesOf(site.url, records);
  const { rule, keyOf, startKeys } = addressRule(rules, start);
  const mayNameSite = siteFilter(rules);
  const [findUnlisted, findListed] = [unlistedCopyFinder(state, records), copyFinder(state.traces ?? [], records)];
  let findStartPage = copiesOfStartPage(start, rules);

  return (record, content = record.entry) => {
    const isStartPage = !record.listing && startKeys.has(keyOf(record.url));
    if (isStartPage && record.sameAs) startKeys.add(keyOf(record.sameAs));
    if (!ruleOnRecord(record, rule).allowed) return undefined;
    const kept = withinPrivileges(withPermittedLinks(record, rule, mayNameSite), rules);
    if (isStartPage) {
      if (kept.fingerprint) findStartPage = copiesOfStartPage([kept], rules);
      return withoutRemovedNames(asStartPage(kept, rules), rules.removals);
    }
    const mayBeCopy =
      content && !content.type && (kept.entry || ["duplicate", "canonical"].includes(kept.skipped ?? ""));
    const original = mayBeCopy && (findUnlisted(kept, content) ?? findListed(kept, content) ?? findStartPage(kept));
    return original ? asCopy(kept, original) : withoutRemovedNames(kept, rules.removals);
  };
}

/** `startKeys` may still grow, as a crawl learns where the start page leads. */
type AddressCheck = { rule: AddressRule; keyOf: (address: string) => string; startKeys: Set<string> };

/** Asks the rules once for each address, and lets a start page pass. */
function addressRule(rules: SiteRules, start: SiteRecord[]): AddressCheck {
  const [rulings, keyOf] = [new Map<string, Ruling>(), pageKeys()];
  const startKeys = new Set([rules.url, ...start.map(({ url }) => url)].map(keyOf));
  function rule(address: string): Ruling {
    const ruling = rulings.get(address) ?? rules.rule(new URL(address));
    rulings.set(address, ruling);
    const isStartPage = !ruling.allowed && startKeys.has(keyOf(address));
    return isStartPage ? asStartPageRuling(new URL(address), rules.url, rules.rule) : ruling;
  }
  return { rule, keyOf, startKeys };
}

function ruleOnRecord({ url, listing }: SiteRecord, rule: AddressRule): Ruling {
  return listing ? asListingRuling(rule(url)) : rule(url);
}

function asCovered(record: SiteRecord, ruling: Ruling): Covered[] {
  if (ruling.allowed || !ruling.ruleId) return [];
  const { reason, ruleId } = ruling;
  return reason === "removed" || reason === "excluded" ? [{ record, reason, ruleId }] : [];
}

/** A copy keeps its validators, so that it is judged anew only when it changes. */
function asCopy(record: SiteRecord, { reason, ruleId }: Trace): SiteRecord {
  const { url, checked, read, etag, lastModified, extractor, listed } = record;
  const facts = { url, checked, read, etag, lastModified, extractor, listed };
  return { ...facts, kind: "skipped", skipped: reason, links: [], hiddenBy: [ruleId] };
}

/** A link goes with its text, its date and its place under a label. Returns the same record where all may stay. */
function withPermittedLinks(record: SiteRecord, rule: AddressRule, mayNameSite: (key: string) => boolean): SiteRecord {
  const ruleIds = new Set<string>();
  let allPass = true;
  function passes(ruling: Ruling): boolean {
    if (!ruling.allowed && ruling.ruleId) ruleIds.add(ruling.ruleId);
    allPass &&= ruling.allowed;
    return ruling.allowed;
  }
  const isPermitted = (address: string): boolean => passes(rule(address));
  const kept = record.links.map(isPermitted);
  const listings = record.listings?.filter((address) => passes(asListingRuling(rule(address))));
  const [canonical, sameAs] = [record.canonical, record.sameAs].map((url) =>
    url && isPermitted(url) ? url : undefined,
  );
  const outbound = record.outbound?.filter(mayNameSite);
  // These are checked by themselves, since a damaged file may have lost the links that they belong to.
  const labelled = record.label?.pages.filter(isPermitted) ?? [];
  const texts = Object.entries(record.linkTexts ?? {}).filter(([link]) => isPermitted(link));
  if (allPass && outbound?.length === record.outbound?.length) return record;

  const rest = { ...withHiddenBy(record, ...ruleIds), links: record.links.filter((_, index) => kept[index]), listings };
  if (rest.kind === "listing") return { ...rest, dates: rest.dates?.filter((_, index) => kept[index]) };
  return {
    // A page that was left out for the sake of one that is gone is read again.
    ...(rest.sameAs && !sameAs ? { ...rest, sameAs, stale: true } : rest),
    label: rest.label && labelled.length > 0 ? { ...rest.label, pages: labelled } : undefined,
    linkTexts: texts.length > 0 ? Object.fromEntries(texts) : undefined,
    canonical,
    outbound,
  };
}

function siteFilter({ removals }: SiteRules): (key: string) => boolean {
  return remembering((key) => !removals.covers(new URL(`http://${key}`)));
}

function withinPrivileges(record: SiteRecord, { privileges, now }: SiteRules): SiteRecord {
  if (!record.entry) return record;
  if (record.entry.expires && Date.parse(record.entry.expires) <= now) return asSkipped(record, "expired");
  const entry = privileges ? restrictEntry(record.entry, privileges) : record.entry;
  return entry === record.entry ? record : { ...record, entry };
}

/** The record at the site's address, and the one that it leads to. */
export function startPagesOf(siteUrl: string, records: SiteRecord[]): SiteRecord[] {
  const key = pageKey(new URL(siteUrl));
  // No spelling of the site's address is much longer than the address, and most records need not be parsed.
  const isStart = ({ url, listing }: SiteRecord): boolean =>
    !listing && url.length < siteUrl.length + 24 && pageKey(new URL(url)) === key;
  const start = records.find(isStart);
  const target = start?.sameAs && records.find(({ url }) => url === start.sameAs);
  return [start, target].flatMap((record) => record || []);
}

/** `addressRule` lets a start page pass for the sake of its links. This is what the rules say of the page itself. */
function coveredStartPage(record: SiteRecord, rules: SiteRules): Covered[] {
  return asCovered(record, rules.rule(new URL(record.url)));
}

/** A start page that is excluded or removed loses its entry and keeps its links. A removal takes their texts too. */
function asStartPage(record: SiteRecord, rules: SiteRules): SiteRecord {
  const [covered] = coveredStartPage(record, rules);
  if (!covered || record.kind === "listing") return record;
  const page = record.entry ? withHiddenBy(asSkipped(record, covered.reason), covered.ruleId) : record;
  return covered.reason === "removed" && page.linkTexts ? { ...page, linkTexts: undefined } : page;
}

/** A start page that is left out goes on changing, so its copies are told by what it says now. */
function copiesOfStartPage(start: SiteRecord[], rules: SiteRules): CopyFinder {
  const covered = start.flatMap((record) => coveredStartPage(record, rules));
  const traces = covered.map(({ record: { fingerprint }, ...cause }) => ({ ...cause, address: "", fingerprint }));
  return copyFinder(traces, []);
}

/** The numbers of pages that have no record. They lose a cause that is gone. */
function unrecordedAfterErasing(before: SkipCounts, reasons: Ruling[], site: StoredSite, rules: SiteRules): SkipCounts {
  const counts = { ...before };
  for (const ruling of reasons) if (!ruling.allowed && ruling.reason !== "off-site") addCount(counts, ruling.reason);
  const isRemoval = (ruleId: string): boolean => rules.removals.ruleIds.has(ruleId);
  const showsRemoval =
    site.records.some(({ hiddenBy }) => hiddenBy?.some(isRemoval)) ||
    site.state.traces?.some(({ ruleId }) => isRemoval(ruleId)) ||
    rules.removals.covers(new URL(rules.url));
  if (!showsRemoval) delete counts.removed;
  if (rules.hasExclusions === false) delete counts.excluded;
  return counts;
}

function outcomeOf(stored: StoredSite, { state, records }: StoredSite, now: number): RestrictedSite {
  const indexed = records.filter(isIndexed).length;
  const erased = stored.records.filter(isIndexed).length - indexed;
  const changed =
    records.length !== stored.records.length ||
    records.some((record, index) => record !== stored.records[index]) ||
    state.movedTo !== stored.state.movedTo ||
    !isDeepStrictEqual(state.traces, stored.state.traces) ||
    !isDeepStrictEqual(state.unrecorded ?? {}, stored.state.unrecorded ?? {});
  const history = erased > 0 ? withCount(state.history, now, indexed) : state.history;
  return { state: { ...state, history }, records, erased, changed };
}
