import type { PublishedSite } from "../../pipeline/catalog/types.ts";
import type { Config } from "../../pipeline/registry/schemas.ts";

export type Language = Config["languages"][number];

export type ListedPage = [url: string, title: string];

/** A site without its pages. */
export type SiteCard = Omit<PublishedSite, "pages" | "history" | "linksTo"> & { pageCount: number };

/** What the browser fetches about one site. */
export type Listing = {
  pages: ListedPage[];
  fileName: string;
  /** The text of the site's file; missing where it may name a page that is not indexed. */
  file?: string;
};

/** What the browser fetches about all sites. */
export type SiteIndex = { tags: string[]; sites: [id: string, name: string, url: string][] };

export type Count = [name: string, count: number];

export type Overview = {
  config: Config;
  logo?: string;
  pageCount: number;
  /** Pages by language, most first. */
  languages: Count[];
  /** Pages by the Monday of each week, oldest first. */
  weeks: Count[];
  lastCrawl?: string;
};

export const TEXT_PAGES = ["help", "ranking", "bot", "embed", "imprint", "contact", "privacy"] as const;
export type TextPage = (typeof TEXT_PAGES)[number];

export type Text = { title: string; html: string };
