/** The content collections, read once for all pages. */
import { getCollection, getEntry } from "astro:content";
import type { Post } from "../../pipeline/catalog/posts.ts";
import type { SiteCard, Tag } from "../../pipeline/publish/content.ts";

const entry = await getEntry("overview", "overview");
if (!entry) throw new Error('The content collections are empty. Build the site with "findling build".');

export const overview = entry.data;
export const { config, tags } = overview;
export const base = new URL(config.url).pathname;

const { compare } = new Intl.Collator(config.languages[0], { numeric: true });

export const sites = (await getCollection("sites")).map(({ data }) => data).sort((a, b) => compare(a.name, b.name));
export const wordings = (await getCollection("wordings")).map(({ data }) => data);

const sitesById = new Map(sites.map((site) => [site.id, site]));

export function siteById(id: string): SiteCard {
  return sitesById.get(id) as SiteCard;
}

export const tagsWithPages = tags.filter(({ slug }) => slug);

const tagsByName = new Map(tags.map((tag) => [tag.name.toLowerCase(), tag]));

export function tagByName(name: string): Tag {
  return tagsByName.get(name.toLowerCase()) as Tag;
}

export function postsIn(language: string, tag?: Tag): Post[] {
  return (tag ?? overview).news[language] ?? [];
}

/** The path of the directory or of the newest pages, for all sites or for a tag that has pages of its own. */
export function browsePath(section: "directory" | "new", tag?: Tag): string {
  return tag?.slug ? `${section}/${encodeURIComponent(tag.slug)}/` : `${section}/`;
}

/** A feed serves all languages, so its path is below the root. */
export function feedPath(tag?: Tag): string {
  return `${tag ? browsePath("new", tag) : ""}feed.xml`;
}
