import type { PublishedPage, PublishedSite } from "../../pipeline/catalog/types.ts";
import type { WeakExamples } from "../../pipeline/catalog/weak-entries.ts";
import type { Config, SiteFields } from "../../pipeline/registry/schemas.ts";

export type ListedPage = [url: string, title: string];

/** A site with no more of its pages than are shown without JavaScript. */
export type SiteCard = Omit<PublishedSite, "pages" | "linksTo"> & {
  pageCount: number;
  firstPages: ListedPage[];
  weak: WeakExamples;
};

/** What the browser fetches about one site. */
export type SiteDetails = {
  /** What all addresses begin with, and `pages` leaves out. */
  prefix: string;
  pages: ListedPage[];
  /** As the site's file gives them, for the owners' form. */
  details: Pick<SiteFields, "name" | "description" | "tags" | "excerptLength" | "aiSummaries">;
};

/** By the sites' ids. */
export type DetailsFile = Record<string, SiteDetails>;

/** Hashes of the keys of sites that are not in the directory, since they have opted out or were removed. */
export type UnlistedSites = { closed: string[]; removed: string[] };

/** What the browser fetches about all sites. */
export type SiteIndex = { tags: string[]; sites: [id: string, name: string, url: string][]; unlisted: UnlistedSites };

/** A dated page, for /new/ and the feeds. */
export type Post = Pick<PublishedPage, "url" | "title" | "excerpt" | "machineWritten" | "language" | "type"> & {
  date: string;
  siteId: string;
};

/** Only the most used tags have a `slug`, and with it pages of their own and `posts`. */
export type Tag = { name: string; siteIds: string[]; slug?: string; posts: Post[] };

export type Count = [name: string, count: number];

export type Overview = {
  config: Config;
  logo?: string;
  pageCount: number;
  hasDates: boolean;
  /** Pages by language, most first. */
  languages: Count[];
  /** Pages by the Monday of each week, oldest first. */
  weeks: Count[];
  lastCrawl?: string;
  /** The most used first. */
  tags: Tag[];
  posts: Post[];
  unlisted: UnlistedSites;
};
