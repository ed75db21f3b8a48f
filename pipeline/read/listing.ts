/** Sitemaps (XML, index, text), feeds and the files of a menu, to addresses. Pure; it runs in a worker. */
import { Parser } from "htmlparser2";
import { resolverOf } from "../extract/addresses.ts";
import { readDeclarations } from "../extract/declarations.ts";
import { parseDocument } from "../extract/document.ts";
import { readAddresses } from "../extract/links.ts";
import { addressesInScript, menuFileAt } from "../extract/script-links.ts";
import { bareHost, isWithin, normalise } from "../policy/address.ts";
import { metaDirectives } from "../policy/directives.ts";
import { REQUEST } from "../policy/limits.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
import type { Listing } from "../store/types.ts";
import { decodeText } from "../text.ts";

/** The addresses in a menu are resolved against the `page` that loads it. */
type MenuOf = { page: string; bot: string };

export type ListingTask = {
  bytes: Uint8Array;
  url: string;
  /** Only addresses below this one are wanted, and of those the newest `limit`. */
  site: string;
  limit: number;
  /** Only for a script or a fragment. */
  menuOf?: MenuOf;
};

/** `time` is when it last changed, or 0. */
export type Listed = { url: string; time: number };
export type ReadListing = {
  allowed: true;
  /** Missing for a web page, which lists nothing. */
  kind?: Listing["listing"];
  pages: Listed[];
  /** The further files to read: the sitemaps of an index, or the fragments that a script loads. */
  files: Listed[];
  /** The site that a feed names as its own. */
  home?: string;
  /** It is a sitemap that names only another host, and its addresses were moved to the site's. */
  moved?: true;
};

/** `bases` are the values of `xml:base` around the address, the outermost first. */
type Raw = { address?: string; date?: unknown; bases?: (string | undefined)[] };
type RawListing = Pick<ReadListing, "kind" | "home"> & { pages: Raw[]; files: Raw[] };

const MAX_DEPTH = 20;

function parseSitemap(xml: string): RawListing {
  const found: RawListing = { kind: "sitemap", pages: [], files: [] };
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
        (name === "sitemap" ? found.files : found.pages).push({ address: item.loc, date: item.lastmod });
        item = { loc: "", lastmod: "" };
        if (found.pages.length + found.files.length >= REQUEST.sitemapAddresses) parser.pause();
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

async function parseFeedItems(xml: string): Promise<Omit<RawListing, "files">> {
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

function parseMenu({ bytes, url }: ListingTask, { page, bot }: MenuOf): RawListing {
  const isScript = menuFileAt(url) === "scripts";
  const document = parseDocument({ bytes: isScript ? new Uint8Array() : bytes, url: page });
  const resolve = resolverOf(document, page);
  const inFragment = readAddresses(document, resolve);
  const { links, files } = isScript
    ? addressesInScript(decodeText(bytes), resolve)
    : { links: inFragment.links, files: inFragment.linkSources };
  const isNofollow = metaDirectives(readDeclarations(document, page).meta, bot).nofollow;
  const asItems = (addresses: string[]): Raw[] => (isNofollow ? [] : addresses.map((address) => ({ address })));
  return { kind: "menu", pages: asItems(links), files: asItems(files) };
}

async function parse(text: string): Promise<RawListing> {
  const root = /<(?:\w+:)?(urlset|sitemapindex|rss|feed|RDF|html)[\s>]/.exec(text.slice(0, 4096))?.[1];
  if (root === "urlset" || root === "sitemapindex") return parseSitemap(text);
  if (root && root !== "html") return { kind: "feed", ...(await parseFeedItems(text)), files: [] };
  if (root || text.trimStart().startsWith("<")) return { pages: [], files: [] };
  const lines = text.split(/[\r\n]+/, REQUEST.sitemapAddresses).filter((line) => /^\s*https?:\/\//i.test(line));
  return { kind: "sitemap", pages: lines.map((address) => ({ address })), files: [] };
}

/** A generator that was set up for a former domain or a test server writes that host into the whole sitemap. */
function movedToOwnHost(found: RawListing, task: ListingTask): RawListing | undefined {
  const [own, site] = [new URL(task.url), new URL(task.site)];
  const urlOf = ({ address = "" }: Raw): URL | null => URL.parse(address.trim(), own);
  const isElsewhere = (item: Raw): boolean => bareHost(urlOf(item) ?? own) !== bareHost(own);
  const items = [...found.pages, ...found.files];
  if (found.kind !== "sitemap" || items.length === 0 || !items.every(isElsewhere)) return undefined;
  function move(item: Raw): Raw {
    const { pathname, search } = urlOf(item) as URL;
    const folder = isWithin(own, site) && !pathname.startsWith(site.pathname) ? site.pathname.slice(0, -1) : "";
    return { ...item, address: own.origin + folder + pathname + search };
  }
  return { ...found, pages: found.pages.map(move), files: found.files.map(move) };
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
    const found = task.menuOf ? parseMenu(task, task.menuOf) : await parse(decodeText(task.bytes));
    const moved = movedToOwnHost(found, task);
    const { kind, pages, files, home } = moved ?? found;
    const site = new URL(task.site);
    return {
      allowed: true,
      home: home && normalise(home, task.url)?.href,
      pages: newest(pages, task, (url) => isWithin(url, site)),
      kind,
      moved: moved && true,
      files: newest(files, task, (url) => bareHost(url) === bareHost(site)),
    };
  } catch {
    return refuse("bad-response", "neither a sitemap nor a feed");
  }
}
