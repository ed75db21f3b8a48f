/** From the address that someone gave to the address that the site's file gets. */
import { bareHost, isWithin, pageKey } from "../policy/address.ts";
import { isTemporary, type Refusal } from "../policy/reasons.ts";
import { explain } from "../wording/messages.ts";
import {
  folderByLinks,
  folderOf,
  homeFolderOf,
  homeOfFeed,
  isFeedAddress,
  isHostRoot,
  isProfile,
  memberFolderOf,
  siteFolderOf,
} from "./boundary.ts";
import {
  findLanding,
  findLandingByAnySpelling,
  hasAnswered,
  type Landing,
  siteNamedByFeed,
  type Tools,
} from "./landing.ts";
import type { GivenSite } from "./lists/read.ts";
import { hasScheme } from "./lists/rows.ts";

export type Found = { url: URL; warnings: string[] } | { url?: undefined; why: string; isUnreachable?: true };

export type StartOptions = {
  /** Missing where no request may be sent. */
  tools?: Tools;
  /** The path stays as it was given. */
  exact?: boolean;
  /** Whether other sites are known to live on this address's host. */
  isShared: (url: URL) => boolean;
};

const FEED_TYPE = /xml|rss|atom/;
const UNTOLD_FEED = { why: "it is a feed that does not tell whose it is. Give the site's own address." };
const SHUT_OUT = ["disallowed", "content-signal"];

function warningFor(refusal: Refusal): string {
  if (SHUT_OUT.includes(refusal.reason)) return `robots.txt shuts the crawler out (${refusal.detail}).`;
  return `its start page ${isTemporary(refusal.reason) ? "cannot be read now" : "is not indexed"}: ${explain(refusal)}.`;
}

/** What the address and its page say about the folder. Undefined where only a single page is known to be the site's. */
function chooseFolder({ url, page }: Landing, isHome: boolean, { exact, isShared }: StartOptions): URL | undefined {
  if (exact) return homeFolderOf(url) && folderOf(url);
  const [home, member] = [homeFolderOf(url), memberFolderOf(url)];
  if (member) return member;
  if (isProfile(url)) return isHostRoot(url) && url.search ? undefined : home;
  if (home && (isHostRoot(home) || isHome)) return home;
  const linked = page && folderByLinks(url, page);
  if (isHome || isShared(url)) return linked && !isHostRoot(linked) ? linked : home;
  return linked ?? home ?? new URL("/", url);
}

/** Settles the folder by a look at its start page, and says what the crawler will meet there. */
async function confirm(landing: Landing, folder: URL | undefined, options: StartOptions): Promise<Landing | undefined> {
  const { tools } = options;
  const isHere = folder && (pageKey(folder) === pageKey(landing.url) || `${landing.url.href}/` === folder.href);
  if (isHere || !tools || !hasAnswered(landing)) return folder && { ...landing, url: folder };
  const candidate = folder ?? new URL("/", landing.url);
  const start = await findLanding(candidate, tools);
  // A host whose root leads straight to the page has no other site.
  if (!folder) return pageKey(start.url) === pageKey(landing.url) ? { ...start, url: candidate } : undefined;

  const own = homeFolderOf(landing.url) ?? folderOf(landing.url);
  const hasStartPage = !start.forwardedTo && (start.page !== undefined || landing.page === undefined);
  const mustStay = own.href === folder.href || memberFolderOf(folder) !== undefined;
  return hasStartPage || mustStay ? { ...start, url: folder } : { ...landing, url: own };
}

/** Whether only links, a redirect or a list suggest that the site ends at this folder. */
function isGuessed(folder: URL, { exact }: StartOptions): boolean {
  return !exact && !isHostRoot(folder) && !memberFolderOf(folder) && !isProfile(folder);
}

/** The host's root, where that leads to the same page: the folder is then a section of the host's own site. */
async function wholeHost(folder: URL, landing: Landing, options: StartOptions): Promise<Landing | undefined> {
  const { tools, isShared } = options;
  if (!tools || !hasAnswered(landing) || !isGuessed(folder, options) || isShared(folder)) return undefined;
  const root = new URL("/", folder);
  const start = await findLanding(root, tools);
  const isSame =
    pageKey(start.url) === pageKey(landing.url) || pageKey(homeFolderOf(start.url) ?? root) === pageKey(folder);
  return isSame ? { ...start, url: root } : undefined;
}

/** Why nothing can be listed for an address that led here. */
function deadEnd(given: GivenSite, landing: Landing): Found | undefined {
  const { url, refusal, forwardedTo } = landing;
  if (refusal?.reason === "removed") return { why: "it leads to an address that was removed." };
  if (refusal?.reason === "address-refused") return { why: `${explain(refusal)}.` };
  if (refusal && !hasAnswered(landing) && !hasScheme(given.address)) {
    return {
      why: `${explain(refusal)}. Check the spelling, or give it with https:// to list it anyway.`,
      isUnreachable: true,
    };
  }
  return forwardedTo && isProfile(url) ? { why: `it only forwards to ${url.href}.` } : undefined;
}

/** The folder that was entered, where a redirect within it, as from / to /wordpress/, must not narrow the site. */
function enteredFolder(entry: URL, landing: Landing, isHome: boolean, { exact }: StartOptions): URL | undefined {
  const home = homeFolderOf(entry);
  if (!home || isProfile(entry) || !isWithin(landing.url, home)) return undefined;
  if (exact) return folderOf(entry);
  return isHostRoot(home) || isHome ? (memberFolderOf(entry) ?? home) : undefined;
}

/** What is known of the site before any request: a feed stands for its site, and so does a page that a list calls its home. */
export function firstAddressOf({ url, kind }: GivenSite, { exact, isShared }: StartOptions): URL | undefined {
  if (kind === "feed" || (isFeedAddress(url) && !exact)) return homeOfFeed(url);
  return kind === "home" && !exact && !isShared(url) && !isProfile(url) ? siteFolderOf(url) : url;
}

/** Many feeds name a former domain or scheme, so their own address is believed on those. */
async function homeNamedBy(feed: URL, { tools }: StartOptions): Promise<URL | undefined> {
  const named = tools && !memberFolderOf(feed) && (await siteNamedByFeed(feed, tools));
  if (!named || isProfile(named)) return undefined;
  if (bareHost(named) === bareHost(feed)) return new URL(feed.origin + named.pathname + named.search);
  return homeOfFeed(feed) ? undefined : named;
}

/** `isOfFeed` where the address is a feed's, or the one that a feed names. */
async function startOf(given: GivenSite, options: StartOptions, isOfFeed: boolean): Promise<Found> {
  const first = firstAddressOf(given, options);
  if (!first) return UNTOLD_FEED;
  if (options.exact && !homeFolderOf(first)) {
    return { why: "it is a single page, and --exact takes a host or a folder." };
  }
  const landing: Landing = options.tools ? await findLandingByAnySpelling(first, options.tools) : { url: first };
  const ended = deadEnd(given, landing);
  if (ended) return ended;
  // Some feeds show only in their answer that they are one.
  const isXml = landing.refusal?.reason === "not-html" && FEED_TYPE.test(landing.refusal.detail ?? "");
  if (isXml && !isOfFeed && !options.exact) return findStart({ ...given, url: landing.url, kind: "feed" }, options);

  const { forwardedTo } = landing;
  const { pathname, search: query } = forwardedTo ?? first;
  const entry = new URL(landing.url.origin + pathname + query);
  // Where a whole domain forwards to, or what a feed reader calls the site, is a start page and no deep link.
  const isForwardedHome = forwardedTo !== undefined && homeFolderOf(first)?.pathname === "/";
  const isHome = given.kind !== undefined || isOfFeed || isForwardedHome;
  const entered = enteredFolder(entry, landing, isHome, options);
  const start = entered
    ? { ...landing, url: entered }
    : await confirm(landing, chooseFolder(landing, isHome, options), options);
  if (!start)
    return { why: `${landing.url.href} is a single page on a host of others, and a site is a host or a folder.` };

  const host = await wholeHost(start.url, landing, options);
  const { url, refusal } = host ?? start;
  if (isOfFeed && isGuessed(url, options) && ["gone", "not-html"].includes(refusal?.reason ?? "")) return UNTOLD_FEED;
  const isWidened = !host && !isWithin(url, homeFolderOf(entry) ?? entry) && !memberFolderOf(url);
  const warnings = [
    forwardedTo && `${bareHost(first)} forwards to it.`,
    isWidened &&
      `${given.address} was taken for a page of it. If its other pages are someone else's, list the folder with --exact instead.`,
    isGuessed(url, options) &&
      `only this folder is listed. If all of ${bareHost(url)} is one site, change "url" in its file to ${url.origin}/.`,
    hasScheme(given.address) &&
      first.protocol === "https:" &&
      url.protocol === "http:" &&
      "it does not answer over https.",
    refusal && warningFor(refusal),
  ];
  return { url, warnings: warnings.filter((warning) => typeof warning === "string") };
}

export async function findStart(given: GivenSite, options: StartOptions): Promise<Found> {
  const isFeed = given.kind === "feed" || (!options.exact && isFeedAddress(given.url));
  const home = isFeed && (await homeNamedBy(given.url, options));
  return startOf(home ? { ...given, url: home, kind: "home" } : given, options, isFeed);
}
