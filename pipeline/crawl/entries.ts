/** A page that was read, to its record: the links that may be kept, and the excerpt and summary that it gets. */
import { EXTRACTOR_VERSION } from "../extract/version.ts";
import { isoTime } from "../net/clock.ts";
import type { SkipReason } from "../policy/reasons.ts";
import type { ReadPage } from "../read/page.ts";
import type { Entry, Visit } from "../store/types.ts";
import type { SiteRun } from "./context.ts";
import type { Content } from "./fetch-page.ts";
import { sitesAmong } from "./outbound.ts";
import { unlessEmpty } from "./revalidate.ts";
import type { Placement } from "./twins.ts";

const LEADS_NOWHERE: (SkipReason | undefined)[] = ["duplicate", "soft-404"];
const MAX_FEEDS = 3;

export const orNothing = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

async function linksOf(
  page: ReadPage,
  { url, twinOf, canonical, hiddenBy = [] }: Placement,
  context: SiteRun,
): Promise<Partial<Visit>> {
  const { gate, frontier } = context;
  const sifted = await gate.sift(page.links);
  const feeds: string[] = [];
  // Further down, feeds are those of single posts and categories.
  for (const feed of frontier.depthOf(url) <= 1 ? page.feeds.slice(0, MAX_FEEDS) : []) {
    if ((await gate.admitListing(new URL(feed))).allowed) feeds.push(feed);
  }
  return {
    links: [...new Set([...sifted.kept, twinOf, canonical])].filter((link) => link !== undefined),
    listings: orNothing(feeds),
    outbound: orNothing(
      sitesAmong([...page.outward, ...sifted.offSite], context.site, context.run.current().rules.scope),
    ),
    hiddenBy: orNothing([...new Set([...hiddenBy, ...sifted.hiddenBy])].sort()),
  };
}

/** A description that several pages share is about the site, so only the start page keeps it as its excerpt. */
function chooseExcerpt({ entry, opening }: ReadPage, url: string, { records, frontier, openings }: SiteRun): Entry {
  const key = records.keyOf(url);
  const sharing = entry.descriptionHash ? records.withDescription(entry.descriptionHash) : new Set<string>();
  const isStart = (address: string): boolean => frontier.depthOf(address) === 0;
  const isShared = sharing.size > Number(sharing.has(key));
  // With more than one other, they have been seen to already.
  for (const otherKey of sharing.size <= 2 ? [...sharing] : []) {
    const other = records.get(otherKey);
    if (otherKey === key || !other?.entry?.described || isStart(other.url)) continue;
    const excerpt = openings.get(otherKey);
    records.put(
      excerpt ? { ...other, entry: { ...other.entry, excerpt, described: undefined } } : { ...other, stale: true },
    );
  }
  if (!entry.described || isStart(url)) return entry;
  if (isShared) return { ...entry, excerpt: opening, described: undefined };
  openings.set(key, opening);
  return entry;
}

async function entryOf(page: ReadPage, url: string, context: SiteRun): Promise<Entry> {
  const { records, summaries } = context;
  const old = records.at(url);
  let summary: string | undefined;
  if (summaries?.permits(url, page.entry)) {
    const isUnchanged = old?.fingerprint === page.fingerprint && old.entry?.excerptLimit === page.entry.excerptLimit;
    summary = (isUnchanged ? old.entry?.summary : undefined) ?? (await summaries.write(url, page));
  }
  return { ...chooseExcerpt(page, url, context), summary };
}

export async function recordOf(
  { page, validators, headerDirectives }: Content,
  placement: Placement,
  context: SiteRun,
): Promise<Visit> {
  const { url, skipped, twinOf } = placement;
  return {
    ...placement,
    checked: isoTime(context.run.client.clock.now()),
    ...validators,
    extractor: EXTRACTOR_VERSION,
    fingerprint: !skipped || skipped === "duplicate" ? page.fingerprint : undefined,
    headerDirectives: unlessEmpty(headerDirectives),
    links: twinOf ? [twinOf] : [],
    ...(!LEADS_NOWHERE.includes(skipped) && (await linksOf(page, placement, context))),
    entry: skipped ? undefined : await entryOf(page, url, context),
  };
}
