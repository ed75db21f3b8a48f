import type { MetaTag } from "../policy/directives.ts";
import type { DocumentType } from "../policy/documents.ts";
import type { SkipReason } from "../policy/reasons.ts";

/** Raise it when a page is read differently than before: stored entries are then rebuilt at the next crawl. */
export const EXTRACTOR_VERSION = 3;

export type PageSource = {
  bytes: Uint8Array;
  url: string;
  /** The charset parameter of the Content-Type header. */
  charset?: string;
  /** The value of the Refresh header. */
  refreshHeader?: string;
};

/** What keeps a page out of the index, as far as its own markup tells. */
export type Obstacle = Extract<
  SkipReason,
  | "not-html"
  | "empty"
  | "needs-javascript"
  | "consent-wall"
  | "challenge"
  | "soft-404"
  | "archive"
  | "login-form"
  | "error-page"
  | "navigation"
>;

/** A link to a PDF or office file. */
export type DocumentLink = { url: string; type: DocumentType };

/** A block of the main text that an excerpt may be cut from. A preamble is a headline, a byline or a date. */
export type Passage = { text: string; kind: "sentence" | "heading" | "line" | "preamble" };

/** `language` is an ISO 639-1 code. */
export type Translation = { language: string; url: string };

/** The name that a page gives to others: a category to its posts, or a wiki redirect to its target. "" for a list without one. */
export type Labelled = { label: string; pages: string[] };

/** Everything that one parse of a page finds. Running text in it is never stored as it stands. */
export type ParsedPage = {
  /** The best title by this page alone, without the site's name. "" where it has none. */
  title: string;
  /** What else could be its title: `<title>` and `og:title` as they stand, and its first headings. */
  naming: { titles: string[]; headings: string[]; siteName?: string };
  description: string;
  headings: string[];
  /** The page's own words: without boilerplate, teasers and links that stand by themselves. */
  text: string;
  /** What finds the page but counts little, such as captions, alt texts and a box beside the text. */
  minorText: string;
  /** The teasers and links of a page that is little else. They tell it from a copy, and are none of its words. */
  listedText: string;
  /** The tags and categories that the page names as its own. */
  labels: string[];
  /**
   * What an excerpt may be cut from, without text inside `data-nosnippet`: the description where it seems to be about
   * this page, else "", and the first blocks of the main text.
   */
  quotable: { description: string; passages: Passage[] };
  /** An ISO 639-1 code, or "und". */
  language: string;
  /** The code in its `lang`, or "", and whether there was enough text to be sure of `language`. */
  languageSigns: { stated: string; isSure: boolean };
  /** The date of publication, as YYYY-MM-DD. */
  date?: string;
  /** Distinct absolute http(s) addresses of links, frames and translations, without fragment, nofollow, ugc and sponsored. */
  links: string[];
  /** What the page calls each linked address, where that is more than "here". */
  linkTexts: Map<string, string>;
  /** The PDF and office files among the links. */
  documents: DocumentLink[];
  /** The links and alternates that have an `hreflang`. */
  translations: Translation[];
  /** Absolute addresses of the RSS and Atom feeds that the page announces. */
  feeds: string[];
  /** Absolute addresses of its sitemaps, and of the scripts and fragments that may hold its menu. */
  linkSources: string[];
  /** The absolute address of `<link rel="canonical">` in the head. */
  canonical?: string;
  /** The absolute address that a prompt refresh, or the script of an empty page, sends the visitor to. */
  refresh?: string;
  labelled?: Labelled;
  meta: MetaTag[];
  /** Marked `isAccessibleForFree: false`. */
  paywalled: boolean;
  obstacle?: Obstacle;
};
