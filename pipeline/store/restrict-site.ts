/** The one path by which anything is erased from a site's records: for `remove`, the build, the crawl and the workflows. */
import { wordingOf } from "../analysis/likeness.ts";
import { addressMark, type Trace } from "../analysis/traces.ts";
import { pageKey } from "../policy/address.ts";
import { ALLOWED, addCount, type SkipCounts } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import { ruleForAnySite } from "../registry/address-rules.ts";
import { privilegesOf } from "../registry/privileges.ts";
import type { Site } from "../registry/registry.ts";
import type { Removals } from "../registry/removals.ts";
import { withCount } from "./history.ts";
import { dropOrphans, dropOtherAddresses } from "./leftovers.ts";
import { findQuoting } from "./quoting.ts";
import { type Restricted, type Restrictions, restrictContent, restrictVisit, restrictVisits } from "./restrict.ts";
import { fingerprintOf, type Rules } from "./rules.ts";
import { asCopy, originalOf, withoutRemovedName, withoutStoredContactData, withSketch } from "./screen.ts";
import { type ErasedPage, indexWords, isIndexed, sharesContent, traceOf } from "./tracing.ts";
import type { Entry, SiteState, StoredSite, Visit } from "./types.ts";

export type RestrictedSite = StoredSite & { erased: number; changed: boolean };

/** Everything that is demanded of one site's records. */
type Demands = Restrictions & {
  url: string;
  removals: Removals;
  inForce: (prohibition: string) => boolean;
  hasExclusions: boolean;
};

const keyOf = (address: string): string => pageKey(new URL(address));

/** The record at the site's address, and the one that it leads to. */
export function startPagesOf(siteUrl: string, visits: Visit[]): Visit[] {
  const key = keyOf(siteUrl);
  // No spelling of the site's address is much longer than the address, and most records need not be parsed.
  const isStart = ({ url, listing }: Visit): boolean =>
    !listing && url.length < siteUrl.length + 24 && keyOf(url) === key;
  const start = visits.find(isStart);
  const target = start?.twinOf && visits.find(({ url }) => url === start.twinOf);
  return [start, target].flatMap((visit) => visit || []);
}

function demandsOf(site: Site, state: SiteState, rules: Rules, robots?: (address: string) => Ruling): Demands {
  const { rule, inForce } = rules.of(site);
  const { removals, config, now } = rules;
  return {
    url: site.url,
    rule(address) {
      const url = new URL(address);
      const own = rule(url);
      if (!own.allowed && own.reason !== "off-site") return own;
      // A sitemap or feed may lie elsewhere on the host, where removals and robots.txt hold too.
      const rulings = [own.allowed ? own : ruleForAnySite(url, removals), robots?.(address) ?? ALLOWED];
      return rulings.find(({ allowed }) => !allowed) ?? own;
    },
    mayNameSite: (key) => !removals.covers(new URL(`http://${key}`)),
    privileges: privilegesOf(site, config, state.verification, now),
    now,
    removals,
    inForce,
    hasExclusions: site.exclude.length > 0,
  };
}

/** A start page is never taken for a copy: it often shows the newest post in full, and has its quotations cut instead. */
function screened(
  visit: Visit,
  content: Entry | undefined,
  traces: Trace[],
  isStartPage: boolean,
  demands: Demands,
): Visit {
  const original = content && !content.type && !isStartPage ? originalOf(visit, content, traces) : undefined;
  if (original) return asCopy(visit, original, demands.inForce);
  if (!visit.entry && !visit.label && !visit.outbound) return visit;
  return demands.removals.namesAt(new URL(visit.url)).reduce(withoutRemovedName, withoutStoredContactData(visit));
}

/**
 * For a crawl: a new record as it may be stored, or undefined where its address may not be.
 * `content` is what was read of the page, also where the record has no entry.
 */
export function recordScreen(
  site: Site,
  state: SiteState,
  rules: Rules,
): (visit: Visit, content?: Entry) => Visit | undefined {
  const uncached = demandsOf(site, state, rules);
  const rulings = new Map<string, Ruling>();
  const rule = (address: string): Ruling =>
    rulings.get(address) ?? (rulings.set(address, uncached.rule(address)).get(address) as Ruling);
  const demands = { ...uncached, rule };
  const startKeys = new Set([keyOf(site.url)]);
  return (visit, content = visit.entry) => {
    const kept = restrictVisit(visit, demands);
    if ("reason" in kept) return undefined;
    const isStartPage = !kept.listing && startKeys.has(keyOf(kept.url));
    if (isStartPage && kept.twinOf) startKeys.add(keyOf(kept.twinOf));
    const mayBeCopy = kept.entry || kept.skipped === "duplicate" || kept.skipped === "canonical";
    return screened(
      withSketch(kept, content),
      mayBeCopy ? content : undefined,
      state.traces ?? [],
      isStartPage,
      demands,
    );
  };
}

/**
 * The pages whose content has to stay out. An exclusion speaks only of a page that was shown, since owners exclude
 * print views to be rid of the copies. A removal of a copy is about the content too, unless that is the start page's:
 * many servers show it at every dead address.
 */
function erasedPages(
  refused: Restricted["refused"],
  stored: Visit[],
  isStartPage: (visit: Visit) => boolean,
): ErasedPage[] {
  const byUrl = new Map(stored.map((visit) => [visit.url, visit]));
  return refused.flatMap(({ visit, refusal: { reason, prohibition } }): ErasedPage[] => {
    if (!prohibition || (reason !== "removed" && reason !== "excluded")) return [];
    if (isIndexed(visit)) return visit.entry.type ? [] : [{ url: visit.url, content: visit, reason, prohibition }];
    const twin = reason === "removed" ? byUrl.get(visit.twinOf ?? "") : undefined;
    const isCopy = twin && isIndexed(twin) && !isStartPage(twin) && sharesContent(visit, twin);
    return isCopy ? [{ url: visit.url, content: twin, reason, prohibition }] : [];
  });
}

/** Makes the traces of the erased pages, and cuts their quotations from the remaining records. */
function traceAll(
  erased: ErasedPage[],
  stored: Visit[],
  remaining: Visit[],
  isStartPage: (visit: Visit) => boolean,
): { traces: Trace[]; visits: Visit[] } {
  if (erased.length === 0) return { traces: [], visits: remaining };
  const fingerprints = new Set(erased.map(({ content }) => content.fingerprint ?? content.url));
  const site = indexWords(
    remaining.filter(isIndexed).filter(({ fingerprint, url }) => !fingerprints.has(fingerprint ?? url)),
  );
  const linking = new Map(erased.map(({ content }) => [keyOf(content.url), new Set<string>()]));
  const keys = new Map<string, string>();
  for (const { url, links } of stored) {
    for (const link of links) linking.get(keys.get(link) ?? keys.set(link, keyOf(link)).get(link) ?? "")?.add(url);
  }
  const edited = new Map<string, Visit>(remaining.filter(isIndexed).map((visit) => [visit.url, visit]));
  const traces = erased.map((page) => {
    const neighbours = site.neighboursOf(wordingOf(page.content.entry).words);
    const surroundings = {
      neighbours,
      site,
      isStartPage,
      linking: linking.get(keyOf(page.content.url)) ?? new Set<string>(),
    };
    const { quotable, edits } = findQuoting(page, surroundings);
    for (const [url, edit] of edits) edited.set(url, edit(edited.get(url) as Visit));
    return { ...traceOf(page, neighbours, site), quotable };
  });
  return { traces, visits: remaining.map((visit) => (visit.entry && edited.get(visit.url)) ?? visit) };
}

/** An edited pattern may still cover the page, so its trace ends only when the page is read again or no pattern is left. */
function tracesInForce(traces: Trace[], visits: Visit[], { inForce, hasExclusions }: Demands): Trace[] {
  let read: Set<string> | undefined;
  return traces.filter(({ prohibition, reason, address }) => {
    if (inForce(prohibition)) return true;
    read ??= new Set(visits.map(({ url }) => addressMark(url)));
    return reason === "excluded" && hasExclusions && !read.has(address);
  });
}

/** Redirects to a removed page, pages that name it as canonical, its copies, and whatever leads to one of those. */
function otherAddresses(
  visits: Visit[],
  stored: Visit[],
  isStartPage: (visit: Visit) => boolean,
  demands: Demands,
): Visit[] {
  const twins = new Map(stored.map(({ url, twinOf }) => [url, twinOf]));
  const found = new Map<string, Visit>();
  const isRemoved = (address: string | undefined): boolean => {
    if (!address) return false;
    const ruling = demands.rule(address);
    return found.has(address) || (!ruling.allowed && ruling.reason === "removed");
  };
  const namesRemovedPage = ({ skipped, twinOf, canonical, hiddenBy }: Visit): boolean =>
    skipped === "canonical" &&
    !twinOf &&
    !canonical &&
    Boolean(hiddenBy?.some((name) => demands.removals.prohibitions.has(name)));
  const candidates = visits.filter((visit) => !visit.entry && !visit.listing && !isStartPage(visit));
  for (const visit of [...candidates, ...candidates]) {
    if (visit.skipped === "removed" || namesRemovedPage(visit) || isRemoved(twins.get(visit.url)))
      found.set(visit.url, visit);
  }
  return [...found.values()];
}

export function countRefused(before: SkipCounts | undefined, refused: Restricted["refused"]): SkipCounts {
  const counts = { ...before };
  for (const { refusal, visit } of refused)
    if (!visit.listing && refusal.reason !== "off-site") addCount(counts, refusal.reason);
  return counts;
}

function restrict(stored: StoredSite, demands: Demands): RestrictedSite {
  const startUrls = new Set(startPagesOf(demands.url, stored.visits).map(({ url }) => url));
  const isStartPage = ({ url, listing }: Visit): boolean => !listing && startUrls.has(url);
  const { visits: allowed, refused } = restrictVisits(stored.visits, demands);

  const before = stored.state.traces ?? [];
  const lasting = tracesInForce(before, allowed, demands);
  const erasedNow = erasedPages(refused, stored.visits, isStartPage);
  const traced = traceAll(erasedNow, stored.visits, allowed, isStartPage);
  const traces = [...lasting, ...traced.traces];
  // A copy is told by its content before any quotation was cut from it.
  let visits = traced.visits.map((visit, index) =>
    screened(visit, allowed[index]?.entry, traces, isStartPage(visit), demands),
  );

  const others = otherAddresses(visits, stored.visits, isStartPage, demands);
  if (others.length > 0) visits = dropOtherAddresses(visits, others, demands.now);
  const stillIndexed = new Set(visits.filter(isIndexed).map(({ url }) => url));
  const goneUrls = new Set([...others, ...refused.map(({ visit }) => visit)].map(({ url }) => url));
  const gone = stored.visits.filter(({ url, entry }) => goneUrls.has(url) || (entry && !stillIndexed.has(url)));
  visits = dropOrphans(visits, gone, isStartPage);

  const unrecorded = countRefused(stored.state.unrecorded, refused);
  addCount(unrecorded, "removed", others.length);
  if (!demands.hasExclusions) delete unrecorded.excluded;
  const isByRemoval = (name: string): boolean => demands.removals.prohibitions.has(name);
  const showsRemoval = visits.length === 0 || visits.some(({ hiddenBy }) => hiddenBy?.some(isByRemoval));
  if (demands.removals.prohibitions.size === 0 || !(showsRemoval || gone.length > 0 || traces.length > 0))
    delete unrecorded.removed;

  const { movedTo: target } = stored.state;
  const movedTo = target && ruleForAnySite(new URL(target), demands.removals).allowed ? target : undefined;
  const state = { ...stored.state, unrecorded, movedTo, traces: traces.length > 0 ? traces : undefined };
  const changed =
    movedTo !== target ||
    lasting.length < before.length ||
    JSON.stringify(unrecorded) !== JSON.stringify(stored.state.unrecorded ?? {});
  return concluded(stored, { state, visits }, changed, demands.now);
}

function concluded(
  stored: StoredSite,
  { state, visits }: StoredSite,
  stateChanged: boolean,
  now: number,
): RestrictedSite {
  const indexed = visits.filter(isIndexed).length;
  const erased = stored.visits.filter(isIndexed).length - indexed;
  const changed =
    stateChanged ||
    visits.length !== stored.visits.length ||
    visits.some((visit, index) => visit !== stored.visits[index]);
  return {
    state: erased > 0 ? { ...state, history: withCount(state.history, now, indexed) } : state,
    visits,
    erased,
    changed,
  };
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
  const visits = stored.visits.map((visit) => restrictContent(visit, demands));
  return concluded(stored, { state: stored.state, visits }, false, rules.now);
}

/** Applies the removals alone, as to a site whose file cannot be read. */
export function restrictByRemovals(
  url: string,
  stored: StoredSite,
  { removals, now }: Pick<Rules, "removals" | "now">,
): RestrictedSite {
  return restrict(
    { ...stored, state: { ...stored.state, appliedRules: undefined } },
    {
      url,
      rule: (address) => ruleForAnySite(new URL(address), removals),
      mayNameSite: (key) => !removals.covers(new URL(`http://${key}`)),
      now,
      removals,
      inForce: () => true,
      hasExclusions: true,
    },
  );
}
