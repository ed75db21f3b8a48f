/** A page that was read, to its record: where it is indexed, its links and label, and what it shows. Pure. */

import { splitWords } from "../analysis/words.ts";
import { EXTRACTOR_VERSION } from "../extract/version.ts";
import { isoTime } from "../net/clock.ts";
import type { SkipReason } from "../policy/reasons.ts";
import type { ReadPage } from "../read/page.ts";
import type { PageFacts, PageRecord } from "../store/types.ts";
import type { Knowledge, Observation, PageDecision, PermittedLinks } from "./decision.ts";
import { type Content, judgePage } from "./fetch-page.ts";
import { type Placement, placeByCanonical, placeByContent } from "./placement.ts";
import { unlessEmpty } from "./revalidate.ts";
import { withTemplate } from "./template.ts";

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
  return named.length > 0
    ? Object.fromEntries(named.map(({ url }) => [addresses.get(url), linkTexts.get(url)]))
    : undefined;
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
  const followed = LINKS_IGNORED.includes(placement.skipped) ? undefined : links;
  const { skipped, sameAs, ...placed } = placement;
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
    links: placement.sameAs ? [placement.sameAs] : [],
    // An older wiki shows a redirect's target as a plain copy.
    label: page.labelled && placement.sameAs && links ? labelOf(page, links) : undefined,
    ...(followed && linksOf(page, followed, placement)),
  };
  const record: PageRecord = skipped
    ? { ...facts, kind: "skipped", skipped, sameAs }
    : withTemplate({ ...facts, kind: "indexed", entry: page.entry }, page, known.records, known.isStartPage(url));
  return { record, content: page.entry };
}
