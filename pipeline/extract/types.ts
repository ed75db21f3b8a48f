import type { MetaTag } from "../policy/directives.ts";
import type { DocumentType } from "../policy/documents.ts";
import type { SkipReason } from "../policy/reasons.ts";

export type PageSource = {
  bytes: Uint8Array;
  url: string;
  /** The charset parameter of the Content-Type header. */
  charset?: string;
  /** The value of the Refresh header. */
  refreshHeader?: string;
  /** Normalised addresses that do not look like documents, and that the server has answered with one. */
  knownDocuments?: Pick<DocumentLink, "url" | "type">[];
};

/** What keeps a page out of the index, as far as its own markup tells. */
export type Obstacle = Extract<
  SkipReason,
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

/** A link to a PDF or office file. `text` is what the page calls it, and may be empty. */
export type DocumentLink = { url: string; type: DocumentType; text: string };

/** `language` is an ISO 639-1 code. */
export type Translation = { language: string; url: string };

/** The name that a page gives to others: a category to its posts, or a wiki redirect to its target. "" for a list without one. */
export type Labelled = { label: string; pages: string[] };

/** Everything that one parse of a page yields. Running text in it is never stored as it stands. */
export type ParsedPage = {
  /** Without the site's name; never empty, and at most `SHOW.titleLength` characters. */
  title: string;
  description: string;
  headings: string[];
  text: string;
  /** The tags and categories that the page names as its own. */
  labels: string[];
  /**
   * What an excerpt may be cut from, without text inside `data-nosnippet`: the description where it seems to be about
   * this page, and the opening of the main text. Each is "" where there is none.
   */
  quotable: { description: string; opening: string };
  /** An ISO 639-1 code, or "und". */
  language: string;
  /** The date of publication, as YYYY-MM-DD. */
  date?: string;
  /** Distinct absolute http(s) addresses of links and frames, without fragment, nofollow, ugc and sponsored. */
  links: string[];
  /** The addresses that the main text has a teaser for. */
  teased: string[];
  /** The PDF and office files among the links. */
  documents: DocumentLink[];
  /** The links and alternates that have an `hreflang`. */
  translations: Translation[];
  /** Absolute addresses of the RSS and Atom feeds that the page announces. */
  feeds: string[];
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
