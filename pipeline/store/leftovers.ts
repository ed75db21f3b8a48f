/** Drops the records that would still point to an erased page: its other addresses, its own feed, its documents. */
import { pageKeys } from "../policy/address.ts";
import { ALLOWED, refuse, type Verdict } from "../policy/reasons.ts";
import type { Demands } from "./demands.ts";
import { restrictRecords } from "./restrict.ts";
import { holdsRemovedName } from "./screen.ts";
import type { SiteRecord } from "./types.ts";

/**
 * Redirects to a removed page, pages that name it as canonical, its copies, and whatever leads to one of those.
 * Also any record without an entry whose address holds a removed name, such as an author's list page or feed.
 * `stored` are the records before their addresses were restricted.
 */
export function otherAddresses(records: SiteRecord[], stored: SiteRecord[], { rule, removals }: Demands): SiteRecord[] {
  const twins = new Map(stored.flatMap(({ url, sameAs }) => (sameAs ? [[url, sameAs]] : [])));
  const found = new Map<string, SiteRecord>();
  const leadsToRemoved = ({ url }: SiteRecord): boolean => {
    const twin = twins.get(url);
    const ruling = twin ? rule(twin) : ALLOWED;
    return found.has(twin ?? "") || (!ruling.allowed && ruling.reason === "removed");
  };
  const namesRemoved = ({ skipped, sameAs, canonical, hiddenBy = [] }: SiteRecord): boolean =>
    skipped === "canonical" && !sameAs && !canonical && hiddenBy.some((name) => removals.prohibitions.has(name));
  const candidates = records.filter(({ entry, listing }) => !entry && !listing);
  for (const record of records)
    if (!record.entry && holdsRemovedName(record.url, removals)) found.set(record.url, record);
  for (let known = -1; known < found.size; ) {
    known = found.size;
    for (const record of candidates) {
      if (record.skipped === "removed" || namesRemoved(record) || leadsToRemoved(record)) found.set(record.url, record);
    }
  }
  return [...found.values()];
}

/**
 * The address of a copy or of a redirect often holds the removed page's name, so it is not kept. It is not banned
 * either: one page that links to it loses its validators, so that the next crawl meets the link and judges it anew.
 */
export function dropOtherAddresses(records: SiteRecord[], others: SiteRecord[], now: number): SiteRecord[] {
  if (others.length === 0) return records;
  const keyOf = pageKeys();
  const keys = new Set(others.map(({ url }) => keyOf(url)));
  const unmet = new Set(keys);
  // A page with an entry is sure to be asked for again.
  const rank = ({ entry, listing }: SiteRecord): number => (entry ? 0 : listing ? 1 : 2);
  const sources = new Set<SiteRecord>();
  for (const record of records.toSorted((a, b) => rank(a) - rank(b) || a.url.length - b.url.length)) {
    if (keys.has(keyOf(record.url))) continue;
    for (const link of record.links) if (unmet.delete(keyOf(link))) sources.add(record);
  }
  const marked = records.map((record) =>
    sources.has(record) ? { ...record, etag: undefined, lastModified: undefined } : record,
  );
  const rule = (address: string): Verdict => (keys.has(keyOf(address)) ? refuse("removed") : ALLOWED);
  return restrictRecords(marked, { rule, mayNameSite: () => true, now }).records;
}

/** Drops what only erased pages led to, unless it is a page with an entry. */
export function dropOrphans(
  records: SiteRecord[],
  erased: SiteRecord[],
  isStartPage: (record: SiteRecord) => boolean,
): SiteRecord[] {
  if (erased.length === 0) return records;
  const keyOf = pageKeys();
  const namedBy = (records: SiteRecord[]): Set<string> =>
    new Set(records.flatMap(({ links, listings = [] }) => [...links, ...listings].map(keyOf)));
  const [formerly, still] = [namedBy(erased), namedBy(records)];
  const isOrphan = (record: SiteRecord): boolean =>
    (!record.entry || record.entry.type !== undefined) &&
    record.listing !== "sitemap" &&
    formerly.has(keyOf(record.url)) &&
    !still.has(keyOf(record.url)) &&
    !isStartPage(record);
  return records.filter((record) => !isOrphan(record));
}
