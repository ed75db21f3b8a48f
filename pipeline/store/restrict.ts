/** Takes out of stored records whatever may no longer be kept. The crawl, the build and `remove` all use this. */

import { cutExcerpt } from "../policy/excerpt.ts";
import { ALLOWED, type Refusal } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import type { Privileges } from "../registry/privileges.ts";
import type { Entry, Visit } from "./types.ts";

export type Restrictions = {
  rule: (address: string) => Ruling;
  mayNameSite: (key: string) => boolean;
  privileges: Privileges;
  now: number;
};

export function excerptLimitOf(
  { maxSnippet }: Pick<Entry, "maxSnippet">,
  { excerptLength }: Pick<Privileges, "excerptLength">,
): number {
  return Math.min(excerptLength, maxSnippet ?? Infinity);
}

/** Returns the same object where nothing had to change. */
export function restrictEntry(entry: Entry, privileges: Privileges): Entry {
  const limit = excerptLimitOf(entry, privileges);
  const losesSummary = entry.summary !== undefined && (!privileges.summaries || entry.aiReserved || limit === 0);
  if (limit >= entry.excerptLimit && !losesSummary) return entry;
  return {
    ...entry,
    excerpt: cutExcerpt(entry.excerpt, limit),
    excerptLimit: Math.min(limit, entry.excerptLimit),
    summary: entry.summary === undefined || losesSummary ? undefined : cutExcerpt(entry.summary, limit),
  };
}

/** A sitemap or feed may lie elsewhere on the site's host. */
export function asListingRuling(ruling: Ruling): Ruling {
  return !ruling.allowed && ruling.reason === "off-site" ? ALLOWED : ruling;
}

function restrictAddresses(visit: Visit, { rule, mayNameSite }: Restrictions): Visit {
  const hiddenBy = new Set(visit.hiddenBy);
  let changed = false;
  const passes = (ruling: Ruling): boolean => {
    if (ruling.allowed) return true;
    if (ruling.prohibition) hiddenBy.add(ruling.prohibition);
    changed = true;
    return false;
  };
  const permitted = (address: string): boolean => passes(rule(address));
  const kept = visit.links.map(permitted);
  const listings = visit.listings?.filter((address) => passes(asListingRuling(rule(address))));
  const [canonical, twinOf] = [visit.canonical, visit.twinOf].map((url) => (url && permitted(url) ? url : undefined));
  const outbound = visit.outbound?.filter(mayNameSite);
  if (!changed && outbound?.length === visit.outbound?.length) return visit;

  // The twin of a removed page would bring its content back. That of a page which is merely out of reach takes its place.
  const original = visit.twinOf && !twinOf ? (rule(visit.twinOf) as Refusal) : undefined;
  return {
    ...visit,
    links: visit.links.filter((_, index) => kept[index]),
    dates: visit.dates?.filter((_, index) => kept[index]),
    listings,
    canonical,
    twinOf,
    outbound,
    hiddenBy: hiddenBy.size > 0 ? [...hiddenBy].sort() : undefined,
    stale: original && original.reason !== "removed" ? true : visit.stale,
  };
}

/** The record as it may be kept: the same object, a reduced one, or the reason why it has to go. */
export function restrictVisit(stored: Visit, restrictions: Restrictions): Visit | Refusal {
  const ruling = stored.listing ? asListingRuling(restrictions.rule(stored.url)) : restrictions.rule(stored.url);
  if (!ruling.allowed) return ruling;
  const visit = restrictAddresses(stored, restrictions);
  if (!visit.entry) return visit;
  if (visit.entry.expires && Date.parse(visit.entry.expires) <= restrictions.now) {
    return { ...visit, entry: undefined, skipped: "expired" };
  }
  const entry = restrictEntry(visit.entry, restrictions.privileges);
  return entry === visit.entry ? visit : { ...visit, entry };
}

export type Restricted = { visits: Visit[]; refused: { visit: Visit; refusal: Refusal }[]; changed: boolean };

export function restrictVisits(stored: Visit[], restrictions: Restrictions): Restricted {
  const rulings = new Map<string, Ruling>();
  const rule = (address: string): Ruling => {
    const ruling = rulings.get(address) ?? restrictions.rule(address);
    rulings.set(address, ruling);
    return ruling;
  };
  const result: Restricted = { visits: [], refused: [], changed: false };
  for (const visit of stored) {
    const kept = restrictVisit(visit, { ...restrictions, rule });
    if ("reason" in kept) result.refused.push({ visit, refusal: kept });
    else result.visits.push(kept);
    result.changed ||= kept !== visit;
  }
  return result;
}
