/** Reads the files that name a site's pages and are none themselves: sitemaps, feeds, and a menu's scripts and fragments. */
import { menuFileAt } from "../extract/script-links.ts";
import { isoTime } from "../net/clock.ts";
import { type Answer, validatorsOf } from "../net/exchange.ts";
import { normalise } from "../policy/address.ts";
import { headerDirectives } from "../policy/directives.ts";
import { documentTypeOf } from "../policy/documents.ts";
import { MENU_FILES } from "../policy/limits.ts";
import { isTemporary, type Refusal, refuse } from "../policy/reasons.ts";
import { judgeStatus } from "../policy/status.ts";
import { startsOf } from "../registry/schemas.ts";
import { type Listing, withHiddenBy } from "../store/types.ts";
import { orNothing } from "./page-record.ts";
import type { SiteCrawl } from "./site-crawl.ts";

export type Listings = {
  /** Reads the sitemaps, the further start addresses, and the files that stored pages name. */
  readAll: () => Promise<void>;
  /** Reads the files that this page names, where that is still to do. */
  readNamedBy: (address: string) => Promise<void>;
};

/** How many files of each kind a crawl asks for. A sitemap that a page names counts among the feeds. */
const MOST = { sitemaps: 25, feeds: 3, starts: Infinity, ...MENU_FILES };
/** The sitemaps of tags, authors and attachments that WordPress and its plugins write. No page in them is indexed. */
const OF_ARCHIVES = /\/(wp-sitemap-(taxonomies|users)-[\w-]+|(post_tag|category|author|attachment)-sitemap\d*)\.xml$/;

/** `page` is the page that loads a script or fragment. */
type Request = { address: string; quota: keyof typeof MOST; page?: string };

async function toRecord(answer: Answer, { address, page }: Request, crawl: SiteCrawl): Promise<Listing | Refusal> {
  const { run, site, gate } = crawl;
  const { bot } = run.config;
  const verdict = judgeStatus(answer.status);
  if (!verdict.allowed) return verdict;
  if (page && headerDirectives(answer.headers, bot).nofollow) return refuse("empty");
  const limit = addressLimitOf(site);
  const task = { bytes: answer.body, encoding: answer.encoding, url: answer.url.href, site: site.url, limit };
  const read = await run.reader.listing({ ...task, menuOf: page ? { page, bot } : undefined });
  if (!read.allowed) return read;
  if (!read.kind) return refuse("empty");

  // A document is a result only while a page links to it.
  const pages = read.pages.filter(({ url }) => !documentTypeOf(new URL(url)));
  const addresses = pages.map(({ url }) => url);
  const { kept, hiddenBy } = await gate.filterLinks(addresses, "listing");
  const files: string[] = [];
  for (const { url } of read.files.filter((file) => !OF_ARCHIVES.test(file.url)).slice(0, MOST.sitemaps)) {
    const ruling = await gate.admitListing(new URL(url));
    if (ruling.allowed) files.push(url);
    else if (ruling.ruleId) hiddenBy.push(ruling.ruleId);
  }
  const checked = isoTime(run.client.clock.now());
  return {
    kind: "listing",
    listing: read.kind,
    url: address,
    checked,
    read: checked,
    ...validatorsOf(answer.headers),
    moved: read.moved,
    links: kept.filter((link) => link !== undefined),
    dates: pages.filter((_, index) => kept[index]).map(({ time }) => time),
    listings: orNothing(files),
    hiddenBy: orNothing([...new Set(read.pages.length === limit ? [...hiddenBy, gate.limit] : hiddenBy)].sort()),
  };
}

async function fetchListing(request: Request, crawl: SiteCrawl): Promise<Listing | Refusal> {
  const { run, gate, records, schedule, meter } = crawl;
  const stored = records.listings.get(request.address);
  const { outcome } = await run.client.follow(new URL(request.address), {
    kind: request.page ? "menu" : "listing",
    validators: stored && schedule.validatorsFor(stored, false),
    meter,
    admit: gate.admitListing,
  });
  if (!outcome.allowed) return outcome;
  const isUnchanged = outcome.status === 304 && stored;
  return isUnchanged ? { ...stored, checked: isoTime(run.client.clock.now()) } : toRecord(outcome, request, crawl);
}

/** The limit holds for all of a site's listings together. */
function addressLimitOf({ maxPages }: SiteCrawl["site"]): number {
  return 4 * maxPages + 200;
}

function keepNewest({ site, gate, records }: SiteCrawl): void {
  const dated = [...records.listings.values()].filter(({ listing }) => listing !== "menu");
  const all = dated.flatMap((record) =>
    record.links.map((link, index) => ({ record, link, time: record.dates?.[index] ?? 0 })),
  );
  if (all.length <= addressLimitOf(site)) return;
  const kept = Map.groupBy(all.sort((a, b) => b.time - a.time).slice(0, addressLimitOf(site)), ({ record }) => record);
  for (const record of dated) {
    const own = kept.get(record) ?? [];
    if (own.length === record.links.length) continue;
    const [links, dates] = [own.map(({ link }) => link), own.map(({ time }) => time)];
    records.put(withHiddenBy({ ...record, links, dates }, gate.limit));
  }
}

export function createListings(crawl: SiteCrawl): Listings {
  const { site, gate, records, schedule, frontier, health, rules } = crawl;
  const asked = new Set<string>();
  const left = { ...MOST };

  /** Resolves to whether there is such a listing, and it names anything. */
  async function read(request: Request): Promise<boolean> {
    const { address, quota, page } = request;
    const namesPages = (): boolean => Boolean(records.listings.get(address)?.links.length);
    if (asked.has(address)) return namesPages();
    if (left[quota] === 0 || health.trouble() || !(await gate.admitListing(new URL(address))).allowed) return false;
    asked.add(address);
    left[quota]--;
    const [stored, result] = [records.listings.get(address), await fetchListing(request, crawl)];
    if (!("reason" in result)) {
      const kept = rules.filter(result);
      if (kept) frontier.store(kept);
    } else if (isTemporary(result.reason) || (result.reason === "too-large" && !page)) {
      health.failListing(result.reason);
    } else if (stored) {
      records.drop(stored);
    }
    let hasPages = namesPages();
    for (const file of records.listings.get(address)?.listings ?? []) {
      if (page) await readFileOfPage(file, page);
      else if (await read({ address: file, quota: "sitemaps" })) hasPages = true;
    }
    return hasPages;
  }

  async function readFileOfPage(address: string, page: string): Promise<void> {
    const quota = menuFileAt(address);
    if (!quota) await read({ address, quota: "feeds" });
    // A script may also load a part of an ordinary page.
    else if (!schedule.isNewsOnly() && !frontier.isLinked(address)) await read({ address, quota, page });
  }

  async function readNamedBy(address: string): Promise<void> {
    const record = records.at(address);
    const page = record?.skipped === "redirect" ? records.leadsTo(address) : record;
    for (const file of page?.listings ?? []) await readFileOfPage(file, page?.url ?? address);
  }

  async function readSitemaps(): Promise<void> {
    const home = new URL(new URL(site.url).pathname, records.at(site.url)?.url ?? site.url);
    const files = await Promise.all([home, new URL(site.url)].map(gate.robots));
    const written = new Set(files.flatMap((file) => (file.allowed ? file.rules.sitemaps : [])));
    const named = [...written].slice(0, 1000).flatMap((address) => (address && normalise(address, home)) || []);
    let hasSitemap = false;
    for (const { href } of named) if (await read({ address: href, quota: "sitemaps" })) hasSitemap = true;
    // robots.txt may name the right file on a former domain or a test server.
    const namedPaths = named.slice(0, 1).map(({ pathname }) => pathname.replace(/^\/+/, "/"));
    for (const path of hasSitemap ? [] : [...namedPaths, "sitemap.xml", "/sitemap.xml"]) {
      if (await read({ address: new URL(path, home).href, quota: "sitemaps" })) break;
    }
  }

  /** Only its answer tells a page from a listing. */
  async function readStart(address: string): Promise<void> {
    if (documentTypeOf(new URL(address)) || !(await gate.admit(new URL(address))).allowed) return;
    const stored = records.at(address);
    const isPage = stored?.extractor !== undefined || stored?.sameAs !== undefined;
    if (records.listings.has(address) || (!isPage && !schedule.isNewsOnly())) await read({ address, quota: "starts" });
    if (!records.listings.has(address)) frontier.addStart(address);
  }

  async function readAll(): Promise<void> {
    await readSitemaps();
    for (const address of startsOf(site)) await readStart(address);
    const naming = [...records.pages.values()].flatMap(({ url, listings }) => (listings ? url : []));
    for (const url of naming.sort((a, b) => frontier.nodeOf(a).depth - frontier.nodeOf(b).depth))
      await readNamedBy(url);
    if (health.trouble()) return;
    for (const record of [...records.listings.values()]) {
      const wasLeftOut = schedule.isNewsOnly() && record.listing === "menu";
      if (!asked.has(record.url) && !wasLeftOut) records.drop(record);
    }
    keepNewest(crawl);
  }

  return { readAll, readNamedBy };
}
