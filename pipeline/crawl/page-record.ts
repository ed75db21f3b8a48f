/** An answer to its record: for a page that was read, for a PDF or office file, and for a 304. Pure. */

import { splitWords } from "../analysis/words.ts";
import { EXTRACTOR_VERSION } from "../extract/types.ts";
import { isoTime } from "../net/clock.ts";
import { combine, type Directives, isLooser, mayIndex } from "../policy/directives.ts";
import { shortHash } from "../policy/hash.ts";
import type { SkipReason } from "../policy/reasons.ts";
import { documentEntry } from "../read/document-entry.ts";
import type { ReadPage } from "../read/page.ts";
import type { Privileges } from "../registry/privileges.ts";
import {
  asSkipped,
  type Entry,
  excerptLimitOf,
  type PageFacts,
  type PageRecord,
  restrictEntry,
} from "../store/types.ts";
import { type Content, type FoundDocument, judgePage, type Unchanged } from "./fetch-page.ts";
import type { Arrival } from "./follow.ts";
import type { PermittedLinks } from "./links.ts";
import { type Placement, type PlacementFacts, placeByCanonical, placeByContent } from "./placement.ts";
import { withTemplate } from "./template.ts";

export type Observation = {
  arrival: Arrival;
  /** Where its canonical led. */
  canonicalTarget?: Arrival;
  /** The keys of the pages whose canonicals led here. */
  waiting: string[];
  links?: PermittedLinks;
  /** For the start page: its canonical lies on another host, and redirects back to the site. */
  canonicalLeadsBack: boolean;
  /** For a start page that answers 403: so does robots.txt. */
  robotsForbidden: boolean;
  now: number;
};

/** What is known of the site before the decision. */
export type Knowledge = PlacementFacts & { privileges: Privileges };

export type PageDecision = {
  record?: PageRecord;
  /** What was read of the page, whether or not it is indexed. */
  content?: Entry;
};

const LINKS_IGNORED: (SkipReason | undefined)[] = ["duplicate", "soft-404"];
const MAX_LABEL_WORDS = 12;

export const orNothing = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

function place(content: Content, observation: Observation, known: Knowledge): Placement {
  const { arrival, canonicalTarget, waiting, now } = observation;
  const verdict = judgePage(content, now, known.isStartPage(arrival.url.href));
  if (!verdict.allowed) return { skipped: verdict.reason };
  const { entry, fingerprint } = content.page;
  const candidate = { url: arrival.url, entry, fingerprint, waiting };
  const own: Placement = content.namesPlaceholder ? { canonicalMistake: "placeholder" } : {};
  const placement = canonicalTarget ? placeByCanonical(candidate, canonicalTarget, known) : own;
  return placement.skipped ? placement : placeByContent(candidate, placement, known);
}

function labelOf({ labelled }: ReadPage, { addresses }: PermittedLinks): PageRecord["label"] {
  const pages = labelled?.pages.flatMap((page) => addresses.get(page) ?? []) ?? [];
  const words = [...new Set(splitWords(labelled?.label ?? ""))].slice(0, MAX_LABEL_WORDS).sort();
  return pages.length > 0 ? { words, pages } : undefined;
}

/** Which pages need the texts of their links shows only once they are read. Documents always do. */
function documentTextsOf({ documents, linkTexts }: ReadPage, { addresses }: PermittedLinks): PageFacts["linkTexts"] {
  const named = documents.filter(({ url }) => addresses.has(url) && linkTexts.has(url));
  const texts = named.map(({ url }) => [addresses.get(url), linkTexts.get(url)]);
  return texts.length > 0 ? Object.fromEntries(texts) : undefined;
}

function linksOf(page: ReadPage, links: PermittedLinks, placement: Placement): Partial<PageFacts> {
  const { skipped, sameAs, canonical, hiddenBy = [] } = placement;
  const label = labelOf(page, links);
  // A wiki redirect's own page leads to its target and its talk page. Addresses with several parameters are its tools.
  const isWikiRedirect = skipped === "navigation" && label?.pages.length === 1;
  const followed = links.addresses
    .values()
    .filter((link) => !isWikiRedirect || !link.includes("&") || label.pages.includes(link));
  return {
    links: [...new Set([...followed, sameAs, canonical])].filter((link) => link !== undefined),
    label,
    linkTexts: documentTextsOf(page, links),
    listings: orNothing(links.feeds),
    outbound: orNothing(links.outbound),
    hiddenBy: orNothing([...new Set([...hiddenBy, ...links.hiddenBy])].sort()),
  };
}

export function decidePage(content: Content, observation: Observation, known: Knowledge): PageDecision {
  const { page, validators, headerDirectives } = content;
  const { arrival, links, now } = observation;
  const url = arrival.url.href;
  const placement = place(content, observation, known);
  const { skipped, sameAs, ...placed } = placement;
  const followed = LINKS_IGNORED.includes(skipped) ? undefined : links;
  const facts: PageFacts = {
    url,
    checked: isoTime(now),
    read: isoTime(now),
    ...placed,
    ...validators,
    extractor: EXTRACTOR_VERSION,
    fingerprint: page.fingerprint,
    headerDirectives: unlessEmpty(headerDirectives),
    nofollow: page.directives.nofollow ? true : undefined,
    links: sameAs ? [sameAs] : [],
    // An older wiki shows a redirect's target as a plain copy.
    label: sameAs && links ? labelOf(page, links) : undefined,
    ...(followed && linksOf(page, followed, placement)),
  };
  const record: PageRecord = skipped
    ? { ...facts, kind: "skipped", skipped, sameAs }
    : withTemplate({ ...facts, kind: "indexed", entry: page.entry }, page, known.records, known.isStartPage(url));
  return { record, content: page.entry };
}

export function documentRecord(found: FoundDocument, observation: Observation, known: Knowledge): PageRecord {
  const { arrival, canonicalTarget, waiting, now } = observation;
  const { type, headerDirectives } = found;
  const url = arrival.url.href;
  const facts: PageFacts = { url, checked: isoTime(now), headerDirectives: unlessEmpty(headerDirectives), links: [] };
  const verdict = judgePage(found, now, false);
  if (!verdict.allowed) return { ...facts, kind: "skipped", skipped: verdict.reason };
  if (known.isStartPage(url)) return { ...facts, kind: "skipped", skipped: "not-html" };

  const maxSnippet = headerDirectives.maxSnippet?.limit;
  const entry: Entry = {
    ...documentEntry(url, type, excerptLimitOf({ maxSnippet }, known.privileges)),
    maxSnippet,
    expires: headerDirectives.expires && isoTime(headerDirectives.expires.time),
  };
  const fingerprint = shortHash(url);
  const placement =
    canonicalTarget && placeByCanonical({ url: arrival.url, entry, fingerprint, waiting }, canonicalTarget, known);
  return placement?.skipped
    ? { ...facts, ...placement, kind: "skipped", skipped: placement.skipped }
    : { ...facts, kind: "indexed", fingerprint, entry };
}

function unlessEmpty(directives: Directives): Directives | undefined {
  return Object.keys(directives).length > 0 ? directives : undefined;
}

function tighten(entry: Entry, { maxSnippet, noAi, expires }: Directives, privileges: Privileges): Entry {
  if (!maxSnippet && !noAi && !expires) return entry;
  const ends = [entry.expires, expires && isoTime(expires.time)].filter(Boolean).sort()[0];
  const limit = maxSnippet ? Math.min(maxSnippet.limit, entry.maxSnippet ?? Infinity) : entry.maxSnippet;
  const aiReserved = noAi ? true : entry.aiReserved;
  return restrictEntry({ ...entry, maxSnippet: limit, aiReserved, expires: ends }, privileges);
}

export function revalidate(stored: PageRecord, answer: Unchanged, privileges: Privileges, now: number): PageRecord {
  const { headerDirectives: directives, validators, canonical } = answer;
  const verdict = mayIndex(directives, now);
  const namesNewCanonical =
    stored.entry !== undefined &&
    canonical !== undefined &&
    !stored.canonicalMistake &&
    ![stored.url, stored.canonical].includes(canonical.href);
  const tightened = stored.entry ? { ...stored, entry: tighten(stored.entry, directives, privileges) } : stored;
  return {
    ...(verdict.allowed ? tightened : asSkipped(stored, verdict.reason)),
    ...(directives.nofollow && {
      links: [],
      outbound: undefined,
      listings: undefined,
      hiddenBy: undefined,
      label: undefined,
      linkTexts: undefined,
      nofollow: true,
    }),
    checked: isoTime(now),
    read: stored.read ?? stored.checked,
    etag: stored.etag ?? validators.etag,
    failingSince: undefined,
    headerDirectives: unlessEmpty(combine(stored.headerDirectives ?? {}, directives)),
    // A 304 need not repeat every header, so only the whole answer can tell whether a directive is gone.
    stale: isLooser(directives, stored.headerDirectives ?? {}) || namesNewCanonical ? true : undefined,
  };
}
