/** What the directory and a site's own page tell beside the indexed pages. */

import { pageKeys } from "../policy/address.ts";
import { claimantOf } from "../policy/proof-text.ts";
import type { Site } from "../registry/registry.ts";
import type { CanonicalMistake, SiteRecord, SiteState, StoredSite } from "../store/types.ts";

/** An indexed page, and the number of further ones of which the same is true. */
export type PageAndOthers = { url: string; title: string; otherPages: number };

/** A mistake in rel=canonical that the crawler has ignored, with one of the indexed pages that make it. */
export type CanonicalHint = PageAndOthers & { mistake: CanonicalMistake };

export type SiteExtras = {
  /** From the site's file, or else the excerpt of its start page where that is about the site. */
  description?: string;
  /** The address of the site's main feed. */
  feed?: string;
  /** The indexed pages that link to a missing page. */
  brokenLinks: PageAndOthers[];
  canonicalHints: CanonicalHint[];
  /** The site's file names an owner, and the last crawl looked for their proof in vain. */
  proofMissing: boolean;
  /** The site's file names an owner, whose proof no crawl has looked for yet. */
  proofPending: boolean;
  /** Most pages have turned for the worse, and keep their entries until a later crawl confirms it. */
  inDoubt: boolean;
};

const BROKEN_LINKS_SHOWN = 50;
/** A link on more pages than this stands in a menu or a footer, and one of them is enough to find it. */
const HOLDERS_NAMED = 5;

/** The first feed that the start page announces, or else the one with the shortest address. */
function mainFeed(records: SiteRecord[], start: SiteRecord | undefined): string | undefined {
  const feeds = records.filter(({ listing, skipped }) => listing === "feed" && !skipped).map(({ url }) => url);
  return start?.listings?.find((url) => feeds.includes(url)) ?? feeds.sort((a, b) => a.length - b.length)[0];
}

/** The missing page itself is not named: the site shows no address that is not indexed. */
function brokenLinks(records: SiteRecord[]): PageAndOthers[] {
  const missing = records.filter(({ skipped, listing }) => !listing && (skipped === "gone" || skipped === "soft-404"));
  if (missing.length === 0) return [];
  const keyOf = pageKeys();
  const holders = new Map(missing.map(({ url }) => [keyOf(url), new Set<SiteRecord>()]));
  for (const record of records) {
    for (const link of record.entry ? record.links : []) holders.get(keyOf(link))?.add(record);
  }
  const hints = [...holders.values()].flatMap((pages) => {
    const named = [...pages].slice(0, pages.size > HOLDERS_NAMED ? 1 : undefined);
    return named.map(({ url, entry }) => ({ url, title: entry?.title ?? "", otherPages: pages.size - named.length }));
  });
  // A page with several broken links is named once.
  const byPage = new Map(hints.sort((a, b) => a.otherPages - b.otherPages).map((hint) => [hint.url, hint]));
  return [...byPage.values()].sort((a, b) => b.otherPages - a.otherPages).slice(0, BROKEN_LINKS_SHOWN);
}

function canonicalHints(records: SiteRecord[]): CanonicalHint[] {
  const hints = new Map<string, CanonicalHint>();
  for (const { url, entry, canonicalMistake: mistake } of records) {
    if (!entry || !mistake) continue;
    const first = hints.get(mistake);
    if (first) first.otherPages++;
    else hints.set(mistake, { mistake, url, title: entry.title, otherPages: 0 });
  }
  return [...hints.values()];
}

/** The concern of an earlier owner says nothing about a new one. */
function wasLookedForInVain({ owner }: Site, { run, verification }: SiteState): boolean {
  const missing = run?.concerns["claim-lapsed"]?.[0]?.detail ?? "";
  return new RegExp(`\\b${claimantOf(owner)}@`).test(missing) || verification?.uncheckedSince !== undefined;
}

/** `stored` holds only what the registry lets be kept. */
export function siteExtras(
  site: Site,
  stored: StoredSite,
  start: SiteRecord | undefined,
  claimed: boolean,
): SiteExtras {
  const isUnproven = site.owner !== undefined && !claimed;
  return {
    description: site.description ?? ((start?.entry?.describesSite !== false && start?.entry?.excerpt) || undefined),
    feed: mainFeed(stored.records, start),
    brokenLinks: brokenLinks(stored.records),
    canonicalHints: canonicalHints(stored.records),
    proofMissing: isUnproven && wasLookedForInVain(site, stored.state),
    proofPending: isUnproven && !wasLookedForInVain(site, stored.state),
    inDoubt: stored.state.doubt !== undefined,
  };
}
