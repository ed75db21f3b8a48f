/** Drops the records that would still point to an erased page: its other addresses, its own feed, its documents. */
import { pageKeys } from "../policy/address.ts";
import { shortHash } from "../policy/hash.ts";
import { ALLOWED, refuse, type Verdict } from "../policy/reasons.ts";
import type { Demands } from "./demands.ts";
import { restrictVisits } from "./restrict.ts";
import { holdsRemovedName } from "./screen.ts";
import type { Visit } from "./types.ts";

/**
 * Redirects to a removed page, pages that name it as canonical, its copies, and whatever leads to one of those.
 * Also any record without an entry whose address holds a removed name, such as an author's list page or feed.
 * `stored` are the records before their addresses were restricted.
 */
export function otherAddresses(visits: Visit[], stored: Visit[], { rule, removals }: Demands): Visit[] {
  const twins = new Map(stored.flatMap(({ url, twinOf }) => (twinOf ? [[url, twinOf]] : [])));
  const found = new Map<string, Visit>();
  const leadsToRemoved = ({ url }: Visit): boolean => {
    const twin = twins.get(url);
    const ruling = twin ? rule(twin) : ALLOWED;
    return found.has(twin ?? "") || (!ruling.allowed && ruling.reason === "removed");
  };
  const namesRemoved = ({ skipped, twinOf, canonical, hiddenBy = [] }: Visit): boolean =>
    skipped === "canonical" && !twinOf && !canonical && hiddenBy.some((name) => removals.prohibitions.has(name));
  const candidates = visits.filter(({ entry, listing }) => !entry && !listing);
  for (const visit of visits) if (!visit.entry && holdsRemovedName(visit.url, removals)) found.set(visit.url, visit);
  for (let known = -1; known < found.size; ) {
    known = found.size;
    for (const visit of candidates) {
      if (visit.skipped === "removed" || namesRemoved(visit) || leadsToRemoved(visit)) found.set(visit.url, visit);
    }
  }
  return [...found.values()];
}

/**
 * The address of a copy or of a redirect often holds the removed page's name, so it is not kept. It is not banned
 * either: one page that links to it loses its validators, so that the next crawl meets the link and judges it anew.
 */
export function dropOtherAddresses(visits: Visit[], others: Visit[], now: number): Visit[] {
  if (others.length === 0) return visits;
  const keyOf = pageKeys();
  const keys = new Set(others.map(({ url }) => keyOf(url)));
  const unmet = new Set(keys);
  // A page with an entry is sure to be asked for again.
  const rank = ({ entry, listing }: Visit): number => (entry ? 0 : listing ? 1 : 2);
  const sources = new Set<Visit>();
  for (const visit of visits.toSorted((a, b) => rank(a) - rank(b) || a.url.length - b.url.length)) {
    if (keys.has(keyOf(visit.url))) continue;
    for (const link of visit.links) if (unmet.delete(keyOf(link))) sources.add(visit);
  }
  const marked = visits.map((visit) =>
    sources.has(visit) ? { ...visit, etag: undefined, lastModified: undefined } : visit,
  );
  const rule = (address: string): Verdict => (keys.has(keyOf(address)) ? refuse("removed") : ALLOWED);
  return restrictVisits(marked, { rule, mayNameSite: () => true, now }).visits;
}

/** Drops what only erased pages led to, unless it is a page with an entry. */
export function dropOrphans(visits: Visit[], erased: Visit[], isStartPage: (visit: Visit) => boolean): Visit[] {
  if (erased.length === 0) return visits;
  const keyOf = pageKeys();
  const namedBy = (records: Visit[]): Set<string> =>
    new Set(records.flatMap(({ links, listings = [] }) => [...links, ...listings].map(keyOf)));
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
