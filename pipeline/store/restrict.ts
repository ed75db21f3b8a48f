/** Takes out of a record the addresses that may not be kept, and what its site's privileges do not cover. */

import { cutExcerpt } from "../policy/excerpt.ts";
import { ALLOWED } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import type { Privileges } from "../registry/privileges.ts";
import type { Entry, Visit } from "./types.ts";

type Refused = Exclude<Ruling, { allowed: true }>;

export type Restrictions = {
  rule: (address: string) => Ruling;
  mayNameSite: (key: string) => boolean;
  /** Missing while the site's file cannot be read. The entries then stay as they are. */
  privileges?: Privileges;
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

  const links = visit.links.filter((_, index) => kept[index]);
  const labelled = visit.label?.pages.filter((address) => rule(address).allowed) ?? [];
  return {
    ...visit,
    links,
    dates: visit.dates?.filter((_, index) => kept[index]),
    label: visit.label && labelled.length > 0 ? { ...visit.label, pages: labelled } : undefined,
    listings,
    canonical,
    twinOf,
    outbound,
    hiddenBy: hiddenBy.size > 0 ? [...hiddenBy].sort() : undefined,
    // It was left out for the sake of a page that is gone now.
    stale: visit.twinOf && !twinOf ? true : visit.stale,
  };
}

export function restrictContent(visit: Visit, { privileges, now }: Restrictions): Visit {
  if (!visit.entry) return visit;
  if (visit.entry.expires && Date.parse(visit.entry.expires) <= now)
    return { ...visit, entry: undefined, skipped: "expired" };
  const entry = privileges ? restrictEntry(visit.entry, privileges) : visit.entry;
  return entry === visit.entry ? visit : { ...visit, entry };
}

/** The record as it may be kept: the same object, a reduced one, or the reason why it has to go. */
export function restrictVisit(stored: Visit, restrictions: Restrictions): Visit | Refused {
  const ruling = stored.listing ? asListingRuling(restrictions.rule(stored.url)) : restrictions.rule(stored.url);
  return ruling.allowed ? restrictContent(restrictAddresses(stored, restrictions), restrictions) : ruling;
}

export type Restricted = { visits: Visit[]; refused: { visit: Visit; refusal: Refused }[]; changed: boolean };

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
