/** The content collections, read once for all pages. */
import { getCollection, getEntry } from "astro:content";
import { shortHash } from "../../pipeline/policy/hash.ts";
import type { SiteCard } from "../content/types.ts";

export type Tag = { name: string; sites: SiteCard[]; slug?: string };

// Owners choose their tags freely, and hosts limit the number of files.
const TAGS_WITH_A_PAGE = 200;

const entry = await getEntry("overview", "overview");
if (!entry) throw new Error('FINDLING_DATA names no data folder. Build the site with "findling build".');

export const overview = entry.data;
export const { config } = overview;
export const base = new URL(config.url).pathname;

const { compare } = new Intl.Collator(config.languages[0], { numeric: true });

export const sites = (await getCollection("sites")).map(({ data }) => data).sort((a, b) => compare(a.name, b.name));
export const listings = new Map((await getCollection("listings")).map(({ id, data }) => [id, data.json]));
export const texts = new Map((await getCollection("texts")).map(({ id, data }) => [id, data]));

function slugOf(tag: string): string {
  const plain = tag.replace(/[^\p{L}\p{N}]+/gu, "-");
  return plain === tag ? tag : `${plain}_${shortHash(tag).slice(0, 6)}`;
}

const uses = sites.flatMap((site) => site.tags.map((name) => ({ name, site })));

/** The most used first. */
export const tags: Tag[] = [...Map.groupBy(uses, ({ name }) => name)]
  .sort((a, b) => b[1].length - a[1].length || compare(a[0], b[0]))
  .map(([name, used], rank) => ({
    name,
    sites: used.map(({ site }) => site),
    slug: rank < TAGS_WITH_A_PAGE ? slugOf(name) : undefined,
  }));

export const tagPaths = new Map(
  tags.flatMap(({ name, slug }) => (slug ? [[name, `directory/${encodeURIComponent(slug)}/`] as const] : [])),
);
