/** Chooses the newest dated pages, so that no site crowds out the others. */
import type { PublishedSite } from "../../pipeline/catalog/types.ts";
import type { Post } from "./types.ts";

const POSTS_IN_ALL = 40;
const POSTS_PER_SITE = 3;
/** Where only one site has dated pages, there is nobody to crowd out. */
const POSTS_OF_A_SOLE_SITE = 10;

function newestFirst(a: Pick<Post, "date" | "url">, b: Pick<Post, "date" | "url">): number {
  if (a.date !== b.date) return a.date < b.date ? 1 : -1;
  return a.url < b.url ? -1 : 1;
}

/** All that a list could take from this site. A start page is no news, whatever date it bears. */
export function postsOf({ id, pages }: PublishedSite): Post[] {
  return pages
    .flatMap(({ url, title, excerpt, machineWritten, language, type, date, isStartPage }) =>
      date && !isStartPage ? { url, title, excerpt, machineWritten, language, type, date, siteId: id } : [],
    )
    .sort(newestFirst)
    .slice(0, POSTS_OF_A_SOLE_SITE);
}

/** `bySite` holds each site's posts, newest first. */
export function newestPosts(bySite: Post[][], perSite = POSTS_PER_SITE): Post[] {
  const active = bySite.filter((posts) => posts.length > 0);
  return active
    .flatMap((posts) => (active.length === 1 ? posts : posts.slice(0, perSite)))
    .sort(newestFirst)
    .slice(0, POSTS_IN_ALL);
}
