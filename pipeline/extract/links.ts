import type { Element } from "domhandler";
import type { Resolver } from "./addresses.ts";
import type { PageDocument } from "./document.ts";
import { languageCode } from "./language.ts";
import { readLinkTexts } from "./link-texts.ts";
import { findScriptAddresses } from "./script-links.ts";
import type { ParsedPage, Translation } from "./types.ts";

const MAX_LINKS = 5000;
const MAX_TRANSLATIONS = 200;

const LINK_ATTRIBUTES = { frame: "src", a: "href", area: "href", iframe: "src" };
const UNENDORSED = /(?:^|[\s,])(?:nofollow|ugc|sponsored)(?:$|[\s,])/i;
const FEED_TYPE = /^\s*application\/(?:rss|atom)\+xml/i;
const COMMENT_FEED_ADDRESS = /\/comments\/(?:feed|default)|[?&]feed=comments|\/comments\.(?:rss|atom|xml)/i;
const COMMENT_FEED_TITLE =
  /(?:comments?|kommentare?)[ -](?:feed|rss|on|for|zu)\b|(?:»|feed|rss)\W{0,4}(?:comments|kommentare)/i;

function hasRelation({ attribs }: Element, relation: string): boolean {
  return attribs.rel?.toLowerCase().split(/\s+/).includes(relation) ?? false;
}

function followedLinks({ all }: PageDocument, resolve: Resolver): [Element, string][] {
  const links: [Element, string][] = [];
  const distinct = new Set<string>();
  for (const [tag, attribute] of Object.entries(LINK_ATTRIBUTES)) {
    for (const element of all(tag)) {
      const { [attribute]: href, rel } = element.attribs;
      const address = href && !href.startsWith("#") && !(rel && UNENDORSED.test(rel)) ? resolve(href) : undefined;
      if (!address) continue;
      links.push([element, address]);
      if (distinct.add(address).size === MAX_LINKS) return links;
    }
  }
  return links;
}

function isFeed(link: Element): boolean {
  const { type = "", href = "", title = "" } = link.attribs;
  if (!FEED_TYPE.test(type) || !hasRelation(link, "alternate")) return false;
  return href !== "" && !COMMENT_FEED_ADDRESS.test(href) && !COMMENT_FEED_TITLE.test(title);
}

function translationOf([{ attribs }, url]: [Element, string | undefined]): Translation[] {
  const language = attribs.hreflang && languageCode(attribs.hreflang);
  return language && url ? [{ language, url }] : [];
}

/** Every address that a page points to. */
export function readAddresses(
  document: PageDocument,
  resolve: Resolver,
): Pick<ParsedPage, "links" | "linkTexts" | "documents" | "translations" | "feeds" | "linkSources" | "canonical"> {
  const { all, head } = document;
  const links = followedLinks(document, resolve);
  const feeds = all("link")
    .filter(isFeed)
    .flatMap(({ attribs }) => resolve(attribs.href) ?? []);
  const alternates = all("link")
    .filter(
      (link) => link.attribs.hreflang && !FEED_TYPE.test(link.attribs.type ?? "") && hasRelation(link, "alternate"),
    )
    .map((link): [Element, string | undefined] => [link, resolve(link.attribs.href)]);
  const sitemaps = all("link").flatMap((link) => (hasRelation(link, "sitemap") && resolve(link.attribs.href)) || []);
  const scripted = findScriptAddresses(document, resolve, links);
  const further = [...alternates.slice(0, MAX_TRANSLATIONS).flatMap(([, address]) => address ?? []), ...scripted.links];
  const canonical = all("link").find((link) => head.has(link) && link.attribs.href && hasRelation(link, "canonical"));
  return {
    links: [...new Set([...links.map(([, address]) => address), ...further])],
    ...readLinkTexts(links),
    translations: [...alternates, ...links].flatMap(translationOf).slice(0, MAX_TRANSLATIONS),
    feeds: [...new Set(feeds)],
    linkSources: [...sitemaps, ...scripted.files],
    canonical: resolve(canonical?.attribs.href),
  };
}
