/** Takes out of a record the addresses that may not be kept, and what its site's privileges do not cover. */

import { cutExcerpt } from "../policy/excerpt.ts";
import { ALLOWED } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import type { Privileges } from "../registry/privileges.ts";
import { asSkipped, type Entry, type SiteRecord } from "./types.ts";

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

function restrictAddresses(record: SiteRecord, { rule, mayNameSite }: Restrictions): SiteRecord {
  const hiddenBy = new Set(record.hiddenBy);
  let changed = false;
  const passes = (ruling: Ruling): boolean => {
    if (ruling.allowed) return true;
    if (ruling.prohibition) hiddenBy.add(ruling.prohibition);
    changed = true;
    return false;
  };
  const permitted = (address: string): boolean => passes(rule(address));
  const kept = record.links.map(permitted);
  const listings = record.listings?.filter((address) => passes(asListingRuling(rule(address))));
  const [canonical, sameAs] = [record.canonical, record.sameAs].map((url) => (url && permitted(url) ? url : undefined));
  const outbound = record.outbound?.filter(mayNameSite);
  if (!changed && outbound?.length === record.outbound?.length) return record;

  const links = record.links.filter((_, index) => kept[index]);
  const labelled = record.label?.pages.filter((address) => rule(address).allowed) ?? [];
  const common = { links, listings, hiddenBy: hiddenBy.size > 0 ? [...hiddenBy].sort() : undefined };
  if (record.kind === "listing")
    return { ...record, ...common, dates: record.dates?.filter((_, index) => kept[index]) };
  return {
    ...(record.kind === "skipped" ? { ...record, sameAs } : record),
    ...common,
    label: record.label && labelled.length > 0 ? { ...record.label, pages: labelled } : undefined,
    linkTexts:
      record.linkTexts && Object.fromEntries(Object.entries(record.linkTexts).filter(([link]) => rule(link).allowed)),
    canonical,
    outbound,
    // It was left out for the sake of a page that is gone now.
    stale: record.sameAs && !sameAs ? true : record.stale,
  };
}

export function restrictContent(record: SiteRecord, { privileges, now }: Restrictions): SiteRecord {
  if (!record.entry) return record;
  if (record.entry.expires && Date.parse(record.entry.expires) <= now) return asSkipped(record, "expired");
  const entry = privileges ? restrictEntry(record.entry, privileges) : record.entry;
  return entry === record.entry ? record : { ...record, entry };
}

/** The record as it may be kept: the same object, a reduced one, or the reason why it has to go. */
export function restrictRecord(stored: SiteRecord, restrictions: Restrictions): SiteRecord | Refused {
  const ruling = stored.listing ? asListingRuling(restrictions.rule(stored.url)) : restrictions.rule(stored.url);
  return ruling.allowed ? restrictContent(restrictAddresses(stored, restrictions), restrictions) : ruling;
}

export type Restricted = {
  records: SiteRecord[];
  refused: { record: SiteRecord; refusal: Refused }[];
  changed: boolean;
};

export function restrictRecords(stored: SiteRecord[], restrictions: Restrictions): Restricted {
  const rulings = new Map<string, Ruling>();
  const rule = (address: string): Ruling => {
    const ruling = rulings.get(address) ?? restrictions.rule(address);
    rulings.set(address, ruling);
    return ruling;
  };
  const result: Restricted = { records: [], refused: [], changed: false };
  for (const record of stored) {
    const kept = restrictRecord(record, { ...restrictions, rule });
    if ("reason" in kept) result.refused.push({ record, refusal: kept });
    else result.records.push(kept);
    result.changed ||= kept !== record;
  }
  return result;
}
