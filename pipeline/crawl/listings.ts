/** Reads a site's sitemaps and feeds, which name its pages and say when they changed. */
import { isoTime } from "../net/clock.ts";
import { type Answer, validatorsOf } from "../net/exchange.ts";
import { normalise } from "../policy/address.ts";
import { documentTypeOf } from "../policy/documents.ts";
import { isTemporary, type Refusal } from "../policy/reasons.ts";
import { judgeStatus } from "../policy/status.ts";
import type { Listing } from "../store/types.ts";
import { orNothing } from "./page-record.ts";
import type { SiteCrawl } from "./site-crawl.ts";

type Kind = "sitemap" | "feed";

export type Listings = {
  /** Reads the sitemaps, and the feeds that stored pages announce. */
  readAll: () => Promise<void>;
  /** Reads the feeds that this page announces, where that is still to do. */
  readFeedsOf: (address: string) => Promise<void>;
};

const MOST: Record<Kind, number> = { sitemap: 25, feed: 3 };
// Sitemaps of tags, authors and attachments name only pages that are not indexed.
const OF_ARCHIVES = /(?<![a-z])(taxonomies|users|author|post_tag|category|attachment)(?![a-z])[^/]*$/i;

export function createListings({
  run,
  site,
  gate,
  records,
  schedule,
  frontier,
  health,
  meter,
  rules,
}: SiteCrawl): Listings {
  const limit = 4 * site.maxPages + 200;
  const asked: Record<Kind, Set<string>> = { sitemap: new Set(), feed: new Set() };

  async function parse(answer: Answer, base: Listing): Promise<Listing | Refusal> {
    const verdict = judgeStatus(answer.status);
    if (!verdict.allowed) return verdict;
    const read = await run.reader.listing({
      bytes: answer.body,
      encoding: answer.encoding,
      url: answer.url.href,
      site: site.url,
      limit,
    });
    if (!read.allowed) return read;
    // A document is a result only while a page links to it.
    const pages = read.pages.filter(({ url }) => !documentTypeOf(new URL(url)));
    const { kept, hiddenBy } = await gate.filterLinks(
      pages.map(({ url }) => url),
      "listing",
    );
    const children: string[] = [];
    for (const { url } of read.sitemaps.filter((child) => !OF_ARCHIVES.test(child.url)).slice(0, MOST.sitemap)) {
      const ruling = await gate.admitListing(new URL(url));
      if (ruling.allowed) children.push(url);
      else if (ruling.prohibition) hiddenBy.push(ruling.prohibition);
    }
    return {
      ...base,
      read: base.checked,
      ...validatorsOf(answer.headers),
      links: kept.filter((link) => link !== undefined),
      dates: pages.filter((_, index) => kept[index]).map(({ time }) => time),
      listings: orNothing(children),
      hiddenBy: orNothing([...new Set(read.pages.length === limit ? [...hiddenBy, gate.limit] : hiddenBy)].sort()),
    };
  }

  const namesAnything = (address: string): boolean => Boolean(records.listings.get(address)?.links.length);

  /** Resolves to whether there is such a listing, and it names anything. */
  async function read(address: string, kind: Kind): Promise<boolean> {
    if (asked.sitemap.has(address) || asked.feed.has(address)) return namesAnything(address);
    if (asked[kind].size >= MOST[kind] || health.trouble() || !(await gate.admitListing(new URL(address))).allowed)
      return false;
    asked[kind].add(address);
    const stored = records.listings.get(address);
    const validators = stored && schedule.validatorsFor(stored, false);
    const { outcome } = await run.client.follow(new URL(address), {
      kind: "listing",
      validators,
      meter,
      admit: gate.admitListing,
    });
    const base: Listing = {
      kind: "listing",
      url: address,
      listing: kind,
      checked: isoTime(run.client.clock.now()),
      links: [],
    };
    const isUnchanged = outcome.allowed && outcome.status === 304 && stored;
    const result = isUnchanged
      ? { ...stored, checked: base.checked }
      : outcome.allowed
        ? await parse(outcome, base)
        : outcome;

    if (!("reason" in result)) {
      const kept = rules.screen(result);
      if (kept) frontier.store(kept);
    } else if (isTemporary(result.reason) || result.reason === "too-large") {
      health.failListing(result.reason);
    } else if (stored) {
      records.drop(stored);
    }
    let hasPages = namesAnything(address);
    for (const child of records.listings.get(address)?.listings ?? [])
      hasPages = (await read(child, "sitemap")) || hasPages;
    return hasPages;
  }

  /** The limit holds for all of a site's listings together. */
  function keepNewest(): void {
    const all = [...records.listings.values()].flatMap((record) =>
      record.links.map((link, index) => ({ record, link, time: record.dates?.[index] ?? 0 })),
    );
    if (all.length <= limit) return;
    const kept = Map.groupBy(all.sort((a, b) => b.time - a.time).slice(0, limit), ({ record }) => record);
    for (const record of [...records.listings.values()]) {
      const own = kept.get(record) ?? [];
      if (own.length === record.links.length) continue;
      const hiddenBy = [...new Set([...(record.hiddenBy ?? []), gate.limit])];
      records.put({ ...record, links: own.map(({ link }) => link), dates: own.map(({ time }) => time), hiddenBy });
    }
  }

  async function readFeedsOf(address: string): Promise<void> {
    for (const feed of records.at(address)?.listings ?? []) await read(feed, "feed");
  }

  return {
    readFeedsOf,
    async readAll() {
      const home = new URL(new URL(site.url).pathname, records.at(site.url)?.url ?? site.url);
      const files = await Promise.all([home, new URL(site.url)].map(gate.robots));
      const named = files.flatMap((file) => (file.allowed ? file.rules.sitemaps : []));
      let hasSitemap = false;
      for (const written of [...new Set(named)].slice(0, 1000)) {
        const url = written ? normalise(written, home) : undefined;
        if (url && (await read(url.href, "sitemap"))) hasSitemap = true;
      }
      for (const usual of hasSitemap ? [] : ["sitemap.xml", "/sitemap.xml"]) {
        if (await read(new URL(usual, home).href, "sitemap")) break;
      }
      const announcing = [...records.pages()].map(([, record]) => record).filter(({ listings }) => listings);
      for (const { url } of announcing.sort((a, b) => frontier.nodeOf(a.url).depth - frontier.nodeOf(b.url).depth))
        await readFeedsOf(url);
      if (health.trouble()) return;
      for (const record of [...records.listings.values()]) {
        if (!asked.sitemap.has(record.url) && !asked.feed.has(record.url)) records.drop(record);
      }
      keepNewest();
    },
  };
}
