import type { Element } from "domhandler";
import type { PageDocument } from "./document.ts";
import type { ParsedPage } from "./types.ts";

const MAX_LINKS = 5000;
/** A later refresh reloads or moves on from a page that is meant to be read. */
const MAX_REFRESH_SECONDS = 10;

const LINK_ATTRIBUTES = { frame: "src", a: "href", area: "href", iframe: "src" };
const UNENDORSED = /(?:^|[\s,])(?:nofollow|ugc|sponsored)(?:$|[\s,])/i;
const FEED_TYPE = /^\s*application\/(?:rss|atom)\+xml/i;
const COMMENT_FEED_ADDRESS = /\/comments\/(?:feed|default)|[?&]feed=comments|\/comments\.(?:rss|atom|xml)/i;
const COMMENT_FEED_TITLE =
  /(?:comments?|kommentare?)[ -](?:feed|rss|on|for|zu)\b|(?:»|feed|rss)\W{0,4}(?:comments|kommentare)/i;
/** HTML §4.2.5.3: a delay, a separator, and an address with or without `url=` and quotes. */
const REFRESH = /^\s*(\d+)(?:\.[\d.]*)?[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.+))/is;

function withoutFragment(href: string): string {
  const hash = href.indexOf("#");
  return hash < 0 ? href : href.slice(0, hash);
}

function resolve(href: string | undefined, base: string): string | undefined {
  if (href === undefined) return undefined;
  const address = URL.parse(withoutFragment(href), base)?.href;
  return address?.startsWith("https://") || address?.startsWith("http://") ? address : undefined;
}

function hasRelation({ attribs }: Element, relation: string): boolean {
  return attribs.rel?.toLowerCase().split(/\s+/).includes(relation) ?? false;
}

function followedLinks({ all }: PageDocument, base: string): string[] {
  const seen = new Set<string>();
  const links = new Set<string>();
  for (const [tag, attribute] of Object.entries(LINK_ATTRIBUTES)) {
    for (const { attribs } of all(tag)) {
      const href = withoutFragment(attribs[attribute] ?? "");
      if (!href || seen.has(href) || (attribs.rel && UNENDORSED.test(attribs.rel))) continue;
      seen.add(href);
      const address = resolve(href, base);
      if (address && links.add(address).size === MAX_LINKS) return [...links];
    }
  }
  return [...links];
}

function isFeed(link: Element): boolean {
  const { type = "", href = "", title = "" } = link.attribs;
  if (!FEED_TYPE.test(type) || !hasRelation(link, "alternate")) return false;
  return href !== "" && !COMMENT_FEED_ADDRESS.test(href) && !COMMENT_FEED_TITLE.test(title);
}

function refreshTarget({ $, all }: PageDocument, base: string, url: string): string | undefined {
  const tag = all("meta").find(({ attribs }) => attribs["http-equiv"]?.trim().toLowerCase() === "refresh");
  // Inside noscript it leads to a plea for JavaScript, and most visitors stay where they are.
  if (!tag || $(tag).closest("noscript").length > 0) return undefined;
  const [, seconds, ...quotings] = REFRESH.exec(tag.attribs.content ?? "") ?? [];
  if (!(Number(seconds) <= MAX_REFRESH_SECONDS)) return undefined;
  const target = resolve(quotings.find(Boolean), base);
  return target === resolve(url, url) ? undefined : target;
}

/** Every address that a page points to. */
export function readAddresses(
  document: PageDocument,
  url: string,
): Pick<ParsedPage, "links" | "feeds" | "canonical" | "refresh"> {
  const { all, head } = document;
  const base = resolve(all("base").find(({ attribs }) => attribs.href !== undefined)?.attribs.href, url) ?? url;
  const feeds = all("link")
    .filter(isFeed)
    .flatMap(({ attribs }) => resolve(attribs.href, base) ?? []);
  const canonical = all("link").find((link) => head.has(link) && link.attribs.href && hasRelation(link, "canonical"));
  return {
    links: followedLinks(document, base),
    feeds: [...new Set(feeds)],
    canonical: resolve(canonical?.attribs.href, base),
    refresh: refreshTarget(document, base, url),
  };
}
