/** The records that go with an erased page: its other addresses, and its own feed and documents. */
import { pageKeys } from "../policy/address.ts";
import type { Ruling } from "../policy/robots.ts";
import type { Removals } from "../registry/removals.ts";
import type { SiteRecord } from "../store/types.ts";
import { holdsRemovedName } from "./names.ts";

type RecordTest = (record: SiteRecord) => boolean;

/**
 * Takes out the redirects to a removed page, its copies, whatever leads to one of those, and records without an entry
 * whose address holds a removed name. Such an address often gives the page away, so it is not kept. It is not banned
 * either: one page that links to it loses its validators, so that the next crawl meets the link and judges it anew.
 */
export function otherAddresses(
  records: SiteRecord[],
  rule: (address: string) => Ruling,
  removals: Removals,
  isStartPage: RecordTest,
): { keys: Set<string>; remaining: SiteRecord[] } {
  const namesRemoved = ({ url, entry }: SiteRecord): boolean => !entry && holdsRemovedName(url, removals);
  function leadsToRemoved({ skipped, sameAs, canonical, hiddenBy = [], listing }: SiteRecord): boolean {
    const ruling = sameAs ? rule(sameAs) : undefined;
    if (ruling) return !ruling.allowed && ruling.reason === "removed";
    const namesHidden = skipped === "canonical" && !canonical && hiddenBy.some((id) => removals.ruleIds.has(id));
    return namesHidden || (skipped === "removed" && !listing);
  }
  const found = new Set(
    records.filter((record) => (leadsToRemoved(record) || namesRemoved(record)) && !isStartPage(record)),
  );
  const keyOf = pageKeys();
  if (found.size === 0) return { keys: new Set(), remaining: records };
  const leadingTo = Map.groupBy(records, ({ sameAs }) => sameAs);
  // A Set is walked in the order in which it grows.
  for (const { url } of found)
    for (const record of leadingTo.get(url) ?? []) if (!isStartPage(record)) found.add(record);

  const keys = new Set(found.values().map(({ url }) => keyOf(url)));
  const remaining = records.filter((record) => !found.has(record));
  const [unmet, sources] = [new Set(keys), new Set<SiteRecord>()];
  // A page with an entry is sure to be asked for again.
  const rank = ({ entry, listing }: SiteRecord): number => (entry ? 0 : listing ? 1 : 2);
  for (const record of remaining.toSorted((a, b) => rank(a) - rank(b) || a.url.length - b.url.length)) {
    for (const link of record.links) if (unmet.delete(keyOf(link))) sources.add(record);
  }
  const withoutValidators = (record: SiteRecord): SiteRecord =>
    sources.has(record) ? { ...record, etag: undefined, lastModified: undefined } : record;
  return { keys, remaining: remaining.map(withoutValidators) };
}

/**
 * For each document, feed and page without an entry: the records that keep it, because they name it. Only a page's link
 * keeps a document, directly or through a redirect. An indexed page and a sitemap need nothing to keep them.
 */
function keepersOf(records: SiteRecord[]): Map<SiteRecord, SiteRecord[]> {
  const keyOf = pageKeys();
  const dependent = records.filter(({ entry, listing }) => (!entry || entry.type) && listing !== "sitemap");
  const byKey = new Map(dependent.map((record) => [keyOf(record.url), record]));
  const keepers = new Map(dependent.map((record) => [record, [] as SiteRecord[]]));
  for (const source of dependent.length > 0 ? records : []) {
    for (const link of [...source.links, ...(source.listings ?? [])]) {
      const named = byKey.get(keyOf(link));
      if (!named || named === source) continue;
      const target = named.skipped === "redirect" && named.sameAs ? byKey.get(keyOf(named.sameAs)) : named;
      if (!named.entry) keepers.get(named)?.push(source);
      if (target?.entry && !source.listing && source.skipped !== "redirect") keepers.get(target)?.push(source);
    }
  }
  return keepers;
}

/** The documents that no page links to any more. */
export function unlinkedDocuments(records: SiteRecord[]): SiteRecord[] {
  const keepers = records.some(({ entry }) => entry?.type) ? [...keepersOf(records)] : [];
  return keepers.filter(([{ entry }, own]) => entry && own.length === 0).map(([document]) => document);
}

/** What only the erased pages kept, and then the documents that only this kept. */
export function leftBehind(before: SiteRecord[], after: SiteRecord[], isStartPage: RecordTest): Set<SiteRecord> {
  const countLinks = (records: SiteRecord[]): number => records.reduce((sum, { links }) => sum + links.length + 1, 0);
  if (countLinks(before) === countLinks(after)) return new Set();
  const wereKept = new Set([...keepersOf(before)].filter(([, own]) => own.length > 0).map(([{ url }]) => url));
  const keepers = [...keepersOf(after)].filter(([record]) => wereKept.has(record.url) && !isStartPage(record));
  const unkept = new Set(keepers.flatMap(([record, own]) => (own.length === 0 ? record : [])));
  const documents = keepers.filter(([{ entry }, own]) => entry && own.every((keeper) => unkept.has(keeper)));
  return new Set([...unkept, ...documents.map(([record]) => record)]);
}

/**
 * For the owners' form: each document that goes once certain indexed pages are excluded, with those pages. A document
 * that the start page links to, or that something else keeps, is not among them.
 */
export function pagesKeepingDocuments(records: SiteRecord[], start: SiteRecord[]): Map<string, string[]> {
  if (!records.some(({ entry }) => entry?.type)) return new Map();
  const keepers = keepersOf(records);
  const isExcludable = (page: SiteRecord): boolean => page.entry !== undefined && !start.includes(page);
  const byUrl = new Map(records.map((record) => [record.url, record]));
  /** A page without an entry goes with the one that it is a copy of, or else with those that link to it. */
  function behind(page: SiteRecord): SiteRecord[] {
    const original = byUrl.get(page.sameAs ?? "");
    const others = original ? [original] : (keepers.get(page) ?? []);
    return others.length > 0 && !start.includes(page) ? others : [page];
  }
  const kept = new Map<string, string[]>();
  for (const [document, own] of keepers) {
    const pages = document.entry ? [...new Set(own.flatMap(behind))] : [];
    const addresses = pages.map(({ url }) => url);
    if (pages.length > 0 && pages.every(isExcludable)) kept.set(document.url, addresses);
  }
  return kept;
}
