/** What the address of a feed says about the site that it belongs to. Pure. */

/** Hosts that serve other people's feeds. */
const FEED_SERVICE =
  /^(feeds?\d?|rss|rsshub|feedproxy)\.|(^|\.)(feedburner\.com|feedpress\.me|rss\.app|fetchrss\.com)$/;
const FEED_WORD = /^(feeds?|rss2?|atom|rdf|syndication)$/i;
const FEED_FILE = /\.(xml|rss|atom|rdf)$|(^|[-_])(feeds?|rss2?|atom)\.(json|php|aspx?|ashx|axd|cgi)$/i;
const FEED_QUERY = /[?&](feed=|(format|type|act|action|mode|flav|alt)=(feed|rss|atom))/i;
/** What follows the feed's word in addresses such as /feed/atom/ and /feeds/posts/default. */
const FEED_VARIANT = /^(posts?|default|summary|all|list|latest|full|blog|articles|comments|json|xml|[a-z]{2}|[\d.]+)$/i;
const MEMBER = /^[~@]/;

const segmentsOf = (url: URL): string[] => url.pathname.split("/").filter(Boolean);

export function isFeedAddress(url: URL): boolean {
  const segments = segmentsOf(url);
  if (FEED_QUERY.test(url.search) || FEED_FILE.test(segments.at(-1) ?? "")) return true;
  if (FEED_SERVICE.test(url.hostname) && segments.length > 0) return true;
  const word = segments.findLastIndex((segment) => FEED_WORD.test(segment));
  return word >= 0 && segments.slice(word + 1).every((segment) => FEED_VARIANT.test(segment) || MEMBER.test(segment));
}

/** The address without the part that names the feed. Undefined where a service hosts the feed for someone else. */
export function withoutFeedPart(feed: URL): URL | undefined {
  if (FEED_SERVICE.test(feed.hostname)) return undefined;
  const segments = segmentsOf(feed);
  const start = segments.findIndex((segment) => FEED_WORD.test(segment) || FEED_FILE.test(segment));
  if (start < 0) return new URL(feed.origin + feed.pathname);
  // In /feed/@anna, the member's name comes last.
  const kept = [...segments.slice(0, start), ...segments.slice(start).filter((segment) => MEMBER.test(segment))];
  return new URL(`${feed.origin}/${kept.map((segment) => `${segment}/`).join("")}`);
}
