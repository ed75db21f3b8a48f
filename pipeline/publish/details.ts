/** The files about sites that the browser fetches when it needs them. Runs in the browser too. */
import type { SiteFields } from "../registry/schemas.ts";

/** Hashes of the keys of sites that are not in the directory, since they have opted out or were removed. */
export type UnlistedSites = { closed: string[]; removed: string[] };

/** sites.json, about all sites. */
export type SiteIndex = { tags: string[]; sites: [id: string, name: string, url: string][]; unlisted: UnlistedSites };

/** A document goes once the pages at the positions `keptBy` are all excluded. */
export type ListedPage = [url: string, title: string, keptBy?: number[]];

export type SiteDetails = {
  /** The name of the site's file, which may end in .yaml or .yml. */
  file: string;
  /** What all addresses begin with, and `pages` leaves out. */
  prefix: string;
  pages: ListedPage[];
  /** As the site's file gives them, for the owners' form. */
  details: Pick<SiteFields, "name" | "description" | "tags" | "excerptLength" | "aiSummaries">;
};

/** By the sites' ids. */
export type DetailsFile = Record<string, SiteDetails>;

/** Hosts limit the number of files, so the sites of a long list share these. */
export const DETAILS_FILES = 1000;

export function detailsPath(id: string): string {
  const checksum = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 0);
  return `details/${checksum % DETAILS_FILES}.json`;
}
