/** Drops the records that would still point to an erased page: its other addresses, its own feed, its documents. */
import { pageKey } from "../policy/address.ts";
import { shortHash } from "../policy/hash.ts";
import { ALLOWED, refuse } from "../policy/reasons.ts";
import { restrictVisits } from "./restrict.ts";
import type { Visit } from "./types.ts";

const keyOf = (address: string): string => pageKey(new URL(address));

/** What only erased pages led to, and is no result of its own. */
export function dropOrphans(visits: Visit[], erased: Visit[], isStartPage: (visit: Visit) => boolean): Visit[] {
  if (erased.length === 0) return visits;
  const namedBy = (records: Visit[]): Set<string> => {
    const addresses = new Set(records.flatMap(({ links, listings = [] }) => [...links, ...listings]));
    return new Set(Array.from(addresses, keyOf));
  };
  const [formerly, still] = [namedBy(erased), namedBy(visits)];
  const isOrphan = (visit: Visit): boolean =>
    (!visit.entry || visit.entry.type !== undefined) &&
    visit.listing !== "sitemap" &&
    formerly.has(keyOf(visit.url)) &&
    !still.has(keyOf(visit.url)) &&
    !isStartPage(visit);
  // A document's title is the text of a link on the page that named it.
  const erasedKeys = new Set(erased.map(({ url }) => shortHash(keyOf(url))));
  return visits.flatMap((visit) => {
    if (isOrphan(visit)) return [];
    return visit.namedBy && erasedKeys.has(visit.namedBy) ? { ...visit, stale: true } : visit;
  });
}

/**
 * The address of a copy or of a redirect often holds the removed page's name, so it is not kept. It is not banned
 * either: one page that links to it loses its validators, so that the next crawl meets the link and judges it anew.
 */
export function dropOtherAddresses(visits: Visit[], others: Visit[], now: number): Visit[] {
  const keys = new Set(others.map(({ url }) => keyOf(url)));
  const isOther = new Map<string, boolean>();
  const rule = (address: string) => {
    if (!isOther.has(address)) isOther.set(address, keys.has(keyOf(address)));
    return isOther.get(address) ? refuse("removed") : ALLOWED;
  };
  const unmet = new Set(keys);
  const rank = ({ entry, listing }: Visit): number => (entry ? 0 : listing ? 1 : 2);
  const sources = new Set<Visit>();
  for (const visit of visits.toSorted((a, b) => rank(a) - rank(b) || a.url.length - b.url.length)) {
    if (!rule(visit.url).allowed) continue;
    for (const link of visit.links) if (!rule(link).allowed && unmet.delete(keyOf(link))) sources.add(visit);
  }
  const marked = visits.map((visit) =>
    sources.has(visit) ? { ...visit, etag: undefined, lastModified: undefined } : visit,
  );
  return restrictVisits(marked, { rule, mayNameSite: () => true, now }).visits;
}
