/** Where the site of an address begins: at its host, or at a folder of a host that is shared. Pure. */
import { bareHost, isWithin } from "../policy/address.ts";
import { isPlatform } from "../policy/platforms.ts";

export type PageLinks = { links: string[]; feeds: string[] };

const FILE = /\.(s?html?|php\d?|aspx?|jsp|cfm|cgi|pdf|xml|rss|atom|rdf|json|txt)$/i;
const START_PAGE = /^(index|default|home(page)?|start(seite)?|hauptseite|(herzlich-)?willkommen|welcome)(\.\w{3,5})?$/i;
const LANGUAGE = /^(de|en|fr|it|es|nl|pl)([-_][a-z]{2})?$/i;
/** The folders in which a blog keeps its posts, or a selection of them. */
const SECTION =
  /\/((categor(y|ies)|kategorie|tags?|tagged|topics?)(\/.+)?|posts?|articles?|artikel|archives?|entries|comments|links|api|action|zb_system|(de|en|fr|it|es|nl|pl|zh|ja)([-_][a-z]{2,4})?)\/$/i;
// What a page links to below itself without being the head of anything.
const APPENDAGE = /\/(feed|amp|embed|trackback|attachment|comment-page-\d+|\d+)\/?$/;

/** Each matches the start of `host/path` up to the end of one member's folder. */
const MEMBER_FOLDERS = [
  /^.*?\/(~|@)[^/]+/,
  /^[^/]+\/(users?|people|homes|homepages|~)\/[^/]+/,
  /^sites\.google\.com\/[^/]+\/[^/]+/,
  /^[^/]+\.(wixsite\.com|wixstudio\.com)\/[^/]+/,
  /^(home|homepages?|members?|people|users?|personal|blogs)\.[^/]+\.[^/]+\/[^/]+/,
  /^(write\.as|buttondown\.com|paper\.wf|tilde\.[a-z]+)\/[^/]+/,
];

/** Hosts that serve other people's feeds. */
const FEED_SERVICE =
  /^(feeds?\d?|rss|rsshub|feedproxy)\.|(^|\.)(feedburner\.com|feedpress\.me|rss\.app|fetchrss\.com)$/;
const FEED_WORD = /^(feeds?|(rss|atom)\d{0,2}|rdf|syndication)$/i;
const FEED_FILE = /\.(xml|rss|atom|rdf)$|(^|[-_])(feeds?|rss2?|atom)\.(json|php|aspx?|ashx|axd|cgi)$/i;
const FEED_QUERY = /[?&](feed=|(format|type|act|action|mode|flav|alt)=(feed|rss|atom))/i;
/** The other words in the names of feeds, as in /feeds/posts/default and /index.xml. */
const FEED_VARIANT =
  /^(index|posts?|default|summary|all|list|latest|full|blog|news|notes|articles|comments|json|xml|php|aspx?|ashx|axd|cgi|[012](\.\d)?)$/i;
const MEMBER = /^[~@]/;

const segmentsOf = (url: URL): string[] => url.pathname.split("/").filter(Boolean);
const folderAt = (url: URL, segments: string[]): URL =>
  new URL(`${url.origin}/${segments.map((segment) => `${segment}/`).join("")}`);

export function isHostRoot(url: URL): boolean {
  return url.pathname === "/";
}

/** The folder that an address names, or in which its file lies. */
export function folderOf(url: URL): URL {
  const segments = segmentsOf(url);
  const file = segments.findIndex((segment) => FILE.test(segment));
  return folderAt(url, file < 0 ? segments : segments.slice(0, file));
}

/** The folder whose start page this is, going by its name alone. Undefined for a file or query that is none. */
export function homeFolderOf(url: URL): URL | undefined {
  const segments = segmentsOf(url);
  while (START_PAGE.test(segments.at(-1) ?? "")) segments.pop();
  if (segments.length === 1 && LANGUAGE.test(segments[0] ?? "")) segments.pop();
  const isPage = segments.some((segment) => FILE.test(segment)) || (url.search !== "" && segments.length > 0);
  return isPage ? undefined : folderAt(url, segments);
}

/** The member's folder, where the address alone shows that its host is shared. */
export function memberFolderOf(url: URL): URL | undefined {
  const [host, folder] = [bareHost(url), folderOf(url)];
  const member = MEMBER_FOLDERS.map((pattern) => pattern.exec(host + folder.pathname)?.[0]).find(Boolean);
  if (!member || homeFolderOf(url)?.pathname === "/") return undefined;
  return new URL(`${url.origin}${member.slice(host.length)}/`);
}

/** A profile on a social network or the like, of which nothing above the address is the member's own. */
export function isProfile(url: URL): boolean {
  return isPlatform(bareHost(url)) && !memberFolderOf(url);
}

/** The folder of the site whose start page or blog a list says that this is. */
export function siteFolderOf(home: URL): URL {
  const folder = folderOf(home);
  const above = folder.pathname.replace(SECTION, "/");
  return above === folder.pathname ? folder : siteFolderOf(new URL(folder.origin + above));
}

const isFeedWord = (word: string): boolean => FEED_WORD.test(word) || FEED_VARIANT.test(word) || LANGUAGE.test(word);

export function isFeedAddress(url: URL): boolean {
  const segments = segmentsOf(url);
  if (FEED_QUERY.test(url.search) || FEED_FILE.test(segments.at(-1) ?? "")) return true;
  if (FEED_SERVICE.test(url.hostname) && segments.length > 0) return true;
  const word = segments.findLastIndex((segment) => FEED_WORD.test(segment));
  return word >= 0 && segments.slice(word + 1).every((segment) => isFeedWord(segment) || MEMBER.test(segment));
}

/** The folder in which a feed lies, and the rest of its path, which names the feed. */
function splitFeedAddress(feed: URL): { folder: URL; name: string[] } {
  const segments = segmentsOf(feed);
  const start = segments.findIndex((segment) => FEED_WORD.test(segment) || FEED_FILE.test(segment));
  const rest = start < 0 ? [] : segments.splice(start);
  // In /feed/@anna, the member's name comes last.
  const member = rest.filter((segment) => MEMBER.test(segment));
  const name = rest.filter((segment) => !MEMBER.test(segment));
  return { folder: siteFolderOf(folderAt(feed, [...segments, ...member])), name };
}

/**
 * The site of a feed, going by its address. Undefined where the feed may be one of many people's on its host,
 * as /atom/garten and /rss.php?user=garten may.
 */
export function homeOfFeed(feed: URL): URL | undefined {
  const { folder, name } = splitFeedAddress(feed);
  const words = [...name, ...feed.searchParams.values()].join().match(/[\w%]+/g) ?? [];
  const isOneOfMany = !memberFolderOf(folder) && !words.flatMap((word) => word.split("_")).every(isFeedWord);
  return isOneOfMany || FEED_SERVICE.test(feed.hostname) || isProfile(folder) ? undefined : folder;
}

/**
 * The folder in which a page's own links place it. Undefined where it has none. The readings that give the
 * narrower site come first, since too little is easily mended and too much is someone else's.
 */
export function folderByLinks(page: URL, { links, feeds }: PageLinks): URL | undefined {
  const others = links.map((link) => new URL(link)).filter(({ pathname }) => pathname !== page.pathname);
  const segments = segmentsOf(folderOf(page));
  // From the host's root down to the page's own folder.
  const folders = [0, ...segments.map((_, depth) => depth + 1)].map((depth) =>
    folderAt(page, segments.slice(0, depth)),
  );
  const isHomeOf = (folder: URL, url: URL): boolean => homeFolderOf(url)?.pathname === folder.pathname;

  const own = homeFolderOf(page);
  if (own && others.some((url) => isWithin(url, own) && !isHomeOf(own, url) && !APPENDAGE.test(url.pathname))) {
    return folders.findLast((folder) => others.every((url) => isWithin(url, folder)) && !isHostRoot(folder)) ?? own;
  }
  // A blog among others on one host announces a feed in its own folder, and none above it.
  const feedHomes = feeds.map((feed) => splitFeedAddress(new URL(feed)).folder.href);
  const blog = folders.find(({ href }) => feedHomes.includes(href));
  if (blog) return blog;
  if (others.length === 0) return undefined;

  // One link to the host's own start page, as in a footer, does not make its pages the member's.
  const inward = others.filter((url) => homeFolderOf(url)?.pathname !== "/");
  const holding = folders.filter((folder) => inward.every((url) => isWithin(url, folder)));
  const linked = holding.find((folder) => !isHostRoot(folder) && inward.some((url) => isHomeOf(folder, url)));
  if (inward.length < others.length) return linked && inward.length > 1 ? linked : folders[0];
  return linked ?? holding.at(-1);
}
