/** Sitemaps (XML, index, text) and feeds, to dated addresses. Pure; it runs in a worker. */
import { Parser } from "htmlparser2";
import { bareHost, isWithin, normalise } from "../policy/address.ts";
import { REQUEST } from "../policy/limits.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
import { decodeText } from "../text.ts";

export type ListingTask = {
  bytes: Uint8Array;
  url: string;
  /** Only addresses below this one are wanted, and of those the newest `limit`. */
  site: string;
  limit: number;
};

/** `time` is when it last changed, or 0. */
export type Listed = { url: string; time: number };
/** `home` is the site that a feed names as its own. */
export type ReadListing = { allowed: true; pages: Listed[]; sitemaps: Listed[]; home?: string };

/** `bases` are the values of `xml:base` around the address, the outermost first. */
type Raw = { address?: string; date?: unknown; bases?: (string | undefined)[] };
type RawListing = { pages: Raw[]; sitemaps: Raw[]; home?: string };

const MAX_DEPTH = 20;

function parseSitemap(xml: string): RawListing {
  const found: RawListing = { pages: [], sitemaps: [] };
  let item: { loc: string; lastmod: string } = { loc: "", lastmod: "" };
  const open: string[] = [];
  const parser = new Parser(
    {
      onopentagname(name) {
        if (open.push(name.slice(name.indexOf(":") + 1)) > MAX_DEPTH) throw new Error("nested too deeply");
      },
      ontext(text) {
        // At the third level only, since images and videos have a `loc` of their own further down.
        const field = open.length === 3 ? open[2] : undefined;
        if (field === "loc" || field === "lastmod") item[field] += text;
      },
      onclosetag() {
        const name = open.pop();
        if (open.length !== 1) return;
        (name === "sitemap" ? found.sitemaps : found.pages).push({ address: item.loc, date: item.lastmod });
        item = { loc: "", lastmod: "" };
        if (found.pages.length + found.sitemaps.length >= REQUEST.sitemapAddresses) parser.pause();
      },
    },
    { xmlMode: true },
  );
  parser.write(xml);
  return found;
}

/** The feed library keeps the `xml:base` of feeds and entries, but not that of a link. So that is applied beforehand. */
function withLinkBasesApplied(xml: string): string {
  return xml.replace(/<link\s[^<>]*>/g, (tag) => {
    const base = /\sxml:base=["']([^"']*)/.exec(tag)?.[1];
    if (!base) return tag;
    return tag.replace(/(?<=\shref=["'])[^"']*/, (href) => {
      const isBelowBase = !href.startsWith("/");
      return (
        URL.parse(href)?.href ??
        URL.parse(href, base)?.href ??
        (isBelowBase ? base.slice(0, base.lastIndexOf("/") + 1) + href : href)
      );
    });
  });
}

const isPageLink = ({ rel }: { rel?: string }): boolean => !rel || rel === "alternate";

async function parseFeedItems(xml: string): Promise<Omit<RawListing, "sitemaps">> {
  // Loaded on demand, since it takes longer to load than many pages take to read.
  const { parseFeed } = await import("feedsmith");
  const { format, feed } = parseFeed(withLinkBasesApplied(xml), { maxItems: REQUEST.sitemapAddresses });
  if (format === "atom") {
    const pages = (feed.entries ?? []).map(({ links, updated, published, xml }) => ({
      bases: [feed.xml?.base, xml?.base],
      address: links?.find(isPageLink)?.href,
      date: updated ?? published,
    }));
    return { pages, home: feed.links?.find(isPageLink)?.href };
  }
  if (format === "rss") {
    const pages = (feed.items ?? []).map(({ link, guid, pubDate, dc, xml }) => ({
      bases: [feed.xml?.base, xml?.base],
      address: link ?? (guid?.isPermaLink === false ? undefined : guid?.value),
      date: pubDate ?? dc?.dates?.[0],
    }));
    return { pages, home: feed.link };
  }
  if (format !== "rdf") return { pages: [] };
  return {
    pages: (feed.items ?? []).map(({ link, dc }) => ({ address: link, date: dc?.dates?.[0] })),
    home: feed.link,
  };
}

async function parse(text: string): Promise<RawListing> {
  const root = /<(?:\w+:)?(urlset|sitemapindex|rss|feed|RDF|html)[\s>]/.exec(text.slice(0, 4096))?.[1];
  if (root === "urlset" || root === "sitemapindex") return parseSitemap(text);
  if (root === "html") return { pages: [], sitemaps: [] };
  if (root) return { ...(await parseFeedItems(text)), sitemaps: [] };
  const lines = text.split(/[\r\n]+/, REQUEST.sitemapAddresses).filter((line) => /^\s*https?:\/\//i.test(line));
  return { pages: lines.map((address) => ({ address })), sitemaps: [] };
}

function newest(items: Raw[], { url, limit }: ListingTask, wanted: (url: URL) => boolean): Listed[] {
  const times = new Map<string, number>();
  for (const { address, date, bases = [] } of items) {
    const base = bases.reduce<string>((outer, inner) => URL.parse(inner ?? "", outer)?.href ?? outer, url);
    const target = address?.trim() ? normalise(address.trim(), base) : undefined;
    if (target && wanted(target))
      times.set(target.href, Math.max(0, Date.parse(String(date).trim().slice(0, 60)) || 0));
  }
  return [...times]
    .map(([href, time]) => ({ url: href, time }))
    .sort((a, b) => b.time - a.time)
    .slice(0, limit);
}

export async function readListing(task: ListingTask): Promise<ReadListing | Refusal> {
  try {
    const { pages, sitemaps, home } = await parse(decodeText(task.bytes));
    const site = new URL(task.site);
    return {
      allowed: true,
      home: home && normalise(home, task.url)?.href,
      pages: newest(pages, task, (url) => isWithin(url, site)),
      sitemaps: newest(sitemaps, task, (url) => bareHost(url) === bareHost(site)),
    };
  } catch {
    return refuse("bad-response", "neither a sitemap nor a feed");
  }
}
