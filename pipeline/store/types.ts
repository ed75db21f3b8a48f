import type { WordSet } from "../analysis/words.ts";
import type { Directives } from "../policy/directives.ts";
import type { DocumentType } from "../policy/documents.ts";
import { cutExcerpt } from "../policy/excerpt.ts";
import { shortHash } from "../policy/hash.ts";
import type { SkipCounts, SkipReason } from "../policy/reasons.ts";
import { type Sketch, samePageKey } from "../policy/same-page.ts";
import type { Privileges, Verification } from "../registry/privileges.ts";

/** What is kept of an indexed page. Title, excerpt and summary are its only running text. */
export type Entry = {
  title: string;
  /** It has no title of its own. `title` is its address in words, until the text of a link to it is known. */
  untitled?: true;
  /** For a start page: the name that the site gives itself. */
  siteName?: string;
  /** For a start page: false where its excerpt is not about the site. */
  describesSite?: boolean;
  excerpt: string;
  /** Machine-written, and shown in place of the excerpt. */
  summary?: string;
  language: string;
  date?: string;
  /** Missing for a web page. */
  type?: DocumentType;
  words: WordSet;
  /** The length that the excerpt was cut for. */
  excerptLimit: number;
  /** The page's own limit on excerpts. */
  maxSnippet?: number;
  /** The page rules out a summary. */
  aiReserved?: true;
  /** From `unavailable_after`. */
  expires?: string;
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

/** Why a page's rel=canonical is taken for a mistake in the site's template, and ignored. */
export type CanonicalMistake = "shared" | "placeholder" | "former-domain";

/** What every record has. Times are ISO 8601. */
type Fetched = {
  url: string;
  checked: string;
  /** When it last gave a whole answer, and not a 304. */
  read?: string;
  etag?: string;
  lastModified?: string;
  /** The first of an unbroken run of temporary failures. */
  failingSince?: string;
  /** Has to be fetched again, and without conditions. */
  stale?: true;
  /** Permitted addresses within the site. */
  links: string[];
  /** The feeds, sitemaps, scripts and fragments that it names. */
  listings?: string[];
  /** The rules that kept addresses out of this record. When one is lifted, the page is read again. */
  hiddenBy?: string[];
};

/** What is known of a page or document, whether or not it is indexed. */
export type PageFacts = Fetched & {
  /** The version of the extractor that read it. */
  extractor?: number;
  /** A hash of title and main text. */
  fingerprint?: string;
  /** Sorted short hashes of its titles and first passages, which show what the site's pages have in common. */
  marks?: string;
  /** Those of its `marks` that stand for its title and excerpt, or for all its text if that left it without own words. */
  shownMarks?: string;
  /** The texts of those `links` that lead to a document, or to a page without a title of its own. */
  linkTexts?: Record<string, string>;
  /** The directives in its HTTP headers, where there were any. */
  headerDirectives?: Directives;
  /** The permitted address that it names as canonical. */
  canonical?: string;
  /** A hash of the address that it names as canonical, where that is off the site or holds different content. */
  canonicalHash?: string;
  canonicalMistake?: CanonicalMistake;
  /** The date that sitemaps and feeds gave for it when it was checked, in milliseconds since 1970. */
  listed?: number;
  /** It was lost, or seemed to be, together with most of its site. Its return makes the whole site due. */
  missed?: true;
  /** The page forbids following its links. */
  nofollow?: true;
  /** The sorted words of a category's, tag's or wiki redirect's name, and the pages among `links` that they find. */
  label?: { words: string[]; pages: string[] };
  /** Other sites that it links to: the key of a listed one, else the host. Never a page's address. */
  outbound?: string[];
};

type Indexed = PageFacts & {
  kind: "indexed";
  entry: Entry;
  /** When it turned up as a new post. */
  announced?: string;
  /** Nothing on the site links or lists it any more. */
  unlinked?: true;
};

type Skipped = PageFacts & {
  kind: "skipped";
  skipped: SkipReason;
  /** The page that stands for it: the target of its redirect, its canonical, or its original. */
  sameAs?: string;
};

type Listed = Fetched & {
  kind: "listing";
  /** "menu" is a script or a fragment of HTML that holds links of the site's pages. */
  listing: "sitemap" | "feed" | "menu";
  /** When each of its links changed, in milliseconds since 1970, or 0. */
  dates?: number[];
  /** It names only another host, so its links are a guess at the same paths on this one. */
  moved?: true;
};

/** A field of another kind can be read, and is undefined. It cannot be set. */
type Only<Kind> = Kind & { [Field in Exclude<keyof Indexed | keyof Skipped | keyof Listed, keyof Kind>]?: undefined };

export type IndexedPage = Only<Indexed>;
export type SkippedPage = Only<Skipped>;
/** A sitemap or feed. */
export type Listing = Only<Listed>;
export type PageRecord = IndexedPage | SkippedPage;
/** What is stored about one address. */
export type SiteRecord = PageRecord | Listing;

export const isIndexed = (record: SiteRecord | undefined): record is IndexedPage => record?.kind === "indexed";

/** The record of an address of which nothing was read. */
export function skippedAt(url: string, skipped: SkipReason, checked: string): SkippedPage {
  return { kind: "skipped", url, checked, skipped, links: [] };
}

/** The page without its entry. It keeps its links and validators. */
export function asSkipped(page: PageRecord, skipped: SkipReason): SkippedPage {
  const {
    entry: _entry,
    announced: _announced,
    unlinked: _unlinked,
    shownMarks: _shownMarks,
    marks: _marks,
    sameAs: _sameAs,
    ...facts
  } = page;
  return { ...facts, kind: "skipped", skipped };
}

export function asIndexed(page: PageRecord, entry: Entry): IndexedPage {
  const { skipped: _skipped, sameAs: _sameAs, ...facts } = page;
  return { ...facts, kind: "indexed", entry };
}

/** Returns the same record where it names these rules already. */
export function withHiddenBy<Kind extends SiteRecord>(record: Kind, ...ruleIds: string[]): Kind {
  if (ruleIds.every((id) => record.hiddenBy?.includes(id))) return record;
  return { ...record, hiddenBy: [...new Set([...(record.hiddenBy ?? []), ...ruleIds])].sort() };
}

/** Stands for a page's address in any spelling, where that may not be kept. */
export function addressMark(address: string): string {
  return shortHash(samePageKey(new URL(address))).slice(0, 10);
}

/** What is kept of a removed or excluded page, so that its copies stay out too. It holds only hashes. */
export type Trace = {
  reason: "removed" | "excluded";
  /** The removal or pattern, as `hiddenBy` names it. */
  ruleId: string;
  /** From `addressMark`, like `copies`. */
  address: string;
  fingerprint?: string;
  /** The other addresses that the crawl had found to be the same page. They stay out while they resemble `sketch`. */
  copies?: string[];
  sketch?: Sketch;
  /** Its copies have yet to be found, while the site's `completed` is this one. `title` is a hash of its title. */
  unlistedCopies?: { completed: string; title?: number };
};

export type Concern =
  | "blocked"
  | "moved"
  | "failing"
  | "in-doubt"
  | "replaced"
  | "one-page"
  | "wrong-canonical"
  | "needs-javascript"
  | "full"
  | "over-budget"
  | "claim-lapsed";

/** A part of what is said about a concern: the key of a message under "findings" in report.json, and its values. */
export type Finding = { code: string; reason?: SkipReason; detail?: string; count?: number; day?: string };
export type Concerns = Partial<Record<Concern, Finding[]>>;

/** One site's share of a crawl, in figures. */
export type RunFigures = {
  started: string;
  ms: number;
  requests: number;
  bytes: number;
  new: number;
  changed: number;
  unchanged: number;
  erased: number;
  /** Something that the built site shows is different now. */
  altered?: true;
  /** Pages, sitemaps and feeds that could not be read this time. */
  failed: SkipCounts;
  /** What needs the operator. */
  concerns: Concerns;
};

export type SiteState = {
  /** When the site last answered. */
  lastRead?: string;
  /** The host answered in the last crawl that counted. */
  answered?: boolean;
  /** The first of an unbroken run of crawls in which the site as a whole failed. */
  failingSince?: string;
  /** The gap that the host gets, and when the last one ends. `until` is missing while the site is being crawled. */
  rest?: { gapMs: number; until?: string };
  /** Pages that were last checked before this time are due, so that an interrupted `--all` goes on. */
  dueBefore?: string;
  /** Pages whose last whole answer is older than this are asked for without conditions. */
  readBefore?: string;
  /** The first of an unbroken run of crawls in which most pages had turned for the worse. The old records stand. */
  doubt?: { since: string; reason: SkipReason };
  /** The site's origins whose robots.txt had rules, and since when one of them has been an HTML page. */
  robots?: { withRules: string[]; htmlSince?: string };
  /** A hash of the host that the start page names as canonical and that redirects back to the site. */
  formerHost?: string;
  /** The day on which nearly all of the site's content was last found replaced. */
  replaced?: string;
  /** When a crawl last got through everything that was due. */
  completed?: string;
  /** Hashes of the new posts that an unfinished crawl did not get to. */
  pendingNews?: string[];
  /** Where the start page redirects to, if that is off the site. */
  movedTo?: string;
  /** Why the site as a whole failed in the last crawl that asked it. */
  trouble?: SkipReason;
  /** Why the start page is not indexed. */
  startSkipped?: SkipReason;
  /** Pages that are not indexed and have no record, since their address is not kept or was never asked for. */
  unrecorded?: SkipCounts;
  /** The fingerprint of the registry's rules when they were last applied to this file. */
  appliedRules?: string;
  /** They have a line of their own, so a summary may lack them. */
  traces?: Trace[];
  /** The file could not be read in full. The site is withheld until a crawl has rebuilt it. */
  damaged?: { line?: number; cause: string };
  verification?: Verification;
  /** Indexed pages by the Monday of each week with a crawl. */
  history?: Record<string, number>;
  run?: RunFigures;
};

/** The first line of a site's file: all that a report needs. */
export type SiteSummary = { state: SiteState; indexed: number; skipped: SkipCounts };

export type StoredSite = { state: SiteState; records: SiteRecord[] };
