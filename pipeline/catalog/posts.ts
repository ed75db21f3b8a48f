/** What is new on the sites: which pages are posts, and which of those a reader is shown. */
import { pageKeys } from "../policy/address.ts";
import { DAY } from "../policy/limits.ts";
import type { SiteRecord } from "../store/types.ts";
import { OBLIGATORY } from "./main-pages.ts";
import type { PublishedPage, PublishedSite } from "./types.ts";

export type Post = Pick<PublishedPage, "url" | "title" | "excerpt" | "machineWritten" | "language"> & {
  date: string;
  siteId: string;
};

/** A link on this share of the pages in one language stands in a menu or a footer. It takes a few pages to tell. */
const MENU = { share: 0.8, minPages: 3 };
const POSTS_IN_A_FOLDER = 3;
const NEW_FOR_MS = 366 * DAY;
const POSTS_IN_ALL = 40;
const POSTS_PER_SITE = 3;
/** Where only one site has posts, there is nobody to crowd out. */
const POSTS_OF_A_SOLE_SITE = 10;

/** The keys of the pages that nearly all others in some language link to. */
function menuPages(pages: SiteRecord[], keyOf: (url: string) => string): Set<string> {
  const inMenu = new Set<string>();
  for (const inOneLanguage of Map.groupBy(pages, ({ entry }) => entry?.language).values()) {
    const enough = Math.max(MENU.minPages, MENU.share * inOneLanguage.length);
    const counts = new Map<string, number>();
    for (const { url, links } of inOneLanguage) {
      for (const key of new Set([url, ...links].map(keyOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    for (const [key, count] of counts) if (count >= enough) inMenu.add(key);
  }
  return inMenu;
}

/** The dated pages that have others beside them, as in a blog's folder, and are no exception among undated ones. */
function datedAmongDated(pages: SiteRecord[]): Set<SiteRecord> {
  const folders = Map.groupBy(pages, ({ url }) => url.replace(/[^/]+\/?(index\.\w+)?$/, ""));
  const kept = [...folders.values()].flatMap((inFolder) => {
    const dated = inFolder.filter(({ entry }) => entry?.date);
    return dated.length >= Math.min(POSTS_IN_A_FOLDER, inFolder.length / 2) ? dated : [];
  });
  return new Set(kept);
}

/**
 * Software dates the imprint and the statutes too, but those stand in the menu or among undated pages. A blog's latest
 * posts may stand in a menu as well, and then its feed or the year in their address gives them away.
 */
export function postsAmong(records: SiteRecord[]): Set<SiteRecord> {
  const pages = records.filter(({ entry }) => entry && !entry.type);
  const dated = pages.filter(({ entry }) => entry?.date);
  if (dated.length === 0) return new Set();
  const keyOf = pageKeys();
  const inMenu = menuPages(pages, keyOf);
  const inFeed = new Set(records.flatMap(({ listing, links }) => (listing === "feed" ? links.map(keyOf) : [])));
  const feedNamesAllPages = pages.some(
    ({ url, entry }) => inMenu.has(keyOf(url)) && inFeed.has(keyOf(url)) && OBLIGATORY.test(entry?.title ?? ""),
  );
  const amongPosts = datedAmongDated(pages.filter(({ url }) => !inMenu.has(keyOf(url))));
  const isPost = (page: SiteRecord): boolean =>
    amongPosts.has(page) ||
    (inFeed.has(keyOf(page.url)) && !feedNamesAllPages) ||
    new URL(page.url).pathname.includes(`/${page.entry?.date?.slice(0, 4)}`);
  return new Set(dated.filter(isPost));
}

function newestFirst(a: Post, b: Post): number {
  if (a.date !== b.date) return a.date < b.date ? 1 : -1;
  return a.url < b.url ? -1 : 1;
}

/** The site's posts of the year before it was last read, newest first. */
export function recentPosts({ id, pages, lastRead }: PublishedSite): Post[] {
  const since = Date.parse(lastRead ?? "") - NEW_FOR_MS;
  return pages
    .flatMap(({ url, title, excerpt, machineWritten, language, date, isPost, isStartPage }) =>
      isPost && !isStartPage && date && Date.parse(date) >= since
        ? { url, title, excerpt, machineWritten, language, date, siteId: id }
        : [],
    )
    .sort(newestFirst);
}

/** The same for /en/blog/fair/, /blog/fair/?lang=de and /blog/fair.fr.html, if each is in the language that it names. */
function withoutLanguage({ url, language }: Post): string {
  const { pathname, search } = new URL(url);
  const steps = (pathname + search).split(/[/?&.]|\b\w+=/);
  return steps.filter((step) => step && step !== language && !step.startsWith(`${language}-`)).join("/");
}

/**
 * As many of one site's posts as any list could take, each once. Posts in different languages are versions of each other
 * where they share their day or their address. The version in the earliest of `languages` is taken.
 */
export function postsForReader(posts: Post[], languages: string[]): Post[] {
  const rankOf = ({ language }: Post): number => [...languages, language].indexOf(language);
  const languageTaken = new Map<string, string>();
  const taken = new Map<string, Post>();
  for (const post of posts.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const signs = [post.date, withoutLanguage(post)];
    const copy = `${post.date} ${post.title}`;
    if (taken.has(copy) || signs.some((sign) => (languageTaken.get(sign) ?? post.language) !== post.language)) continue;
    for (const sign of signs) languageTaken.set(sign, post.language);
    taken.set(copy, post);
  }
  return [...taken.values()].sort(newestFirst).slice(0, POSTS_OF_A_SOLE_SITE);
}

/** One list from each site's posts, in which no site crowds out the others. */
export function newestPosts(bySite: Post[][]): Post[] {
  const active = bySite.filter((posts) => posts.length > 0);
  return active
    .flatMap((posts) => (active.length === 1 ? posts : posts.slice(0, POSTS_PER_SITE)))
    .sort(newestFirst)
    .slice(0, POSTS_IN_ALL);
}
