import type { WordSet } from "../analysis/words.ts";
import type { DocumentType } from "../policy/documents.ts";
import type { SkipCounts, SkipReason } from "../policy/reasons.ts";
import type { SiteExtras } from "./site-extras.ts";

/** What may be shown of a page, and the words that find it. */
export type PublishedPage = {
  url: string;
  title: string;
  /** It has none of its own, and `title` is its address in words. */
  untitled?: true;
  /** "" where the page allows none. */
  excerpt: string;
  /** The excerpt is a machine-written summary, and has to be labelled as one. */
  machineWritten: boolean;
  /** An ISO 639-1 code, or "und". */
  language: string;
  /** The date of publication, as YYYY-MM-DD. */
  date?: string;
  /** Missing for a web page. */
  type?: DocumentType;
  isStartPage: boolean;
  /** Dated, and no standing page such as the imprint. */
  isPost?: true;
  /** Nothing on the site links or lists it any more, so it ranks lower. */
  unlinked?: true;
  /** For a document that goes once certain indexed pages are all excluded: their addresses. */
  keptBy?: string[];
  /** The address holds a removed name, so its words must not find the page. */
  addressWithheld?: true;
  words: WordSet;
};

/** What may be shown of a site. One that was removed or has opted out is never published. */
export type PublishedSite = SiteExtras & {
  id: string;
  url: string;
  name: string;
  tags: string[];
  /** The owner's proof is live. */
  claimed: boolean;
  /** Paths below the search site's root. Only a claimed site has them. */
  logo?: string;
  header?: string;
  /** When the site last answered, as an ISO time; missing before its first crawl. */
  lastRead?: string;
  /** Why the site as a whole cannot be read. A code alone, since the details may hold an address. */
  trouble?: SkipReason;
  skipped: SkipCounts;
  /** The ids of the other listed sites that this one links to. */
  linksTo: string[];
  /** Up to six pages that the site's menu and links single out, in the menu's order. Never the start page. */
  mainPages?: { url: string; title: string }[];
  pages: PublishedPage[];
};
