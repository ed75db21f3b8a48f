/** How much each known address of a site matters, from the links and listings that lead to it, and from its language. */
import { languageOfAddress } from "../policy/address-language.ts";
import { documentTypeOf } from "../policy/documents.ts";
import { DAY } from "../policy/limits.ts";
import type { Site } from "../registry/registry.ts";
import { startsOf } from "../registry/schemas.ts";
import type { Listing, SiteRecord } from "../store/types.ts";
import type { RecordView } from "./records.ts";

export type Node = {
  key: string;
  /** The spelling to request. */
  url: string;
  /** Clicks from the start page. */
  depth: number;
  inlinks: number;
  /** The page whose link made it known. */
  parent?: Node;
  /** A sitemap, a feed or the site's file names it. A sitemap counts before the others. */
  listedIn?: "sitemap" | "feed" | "start";
  /** The newest date that a sitemap or feed gives for it, or 0. */
  time: number;
  /** For an address that stands for a stretch of time: the address with a star for the date. */
  undated?: string;
  /** It stands for a stretch of time, and only such addresses link to it. */
  inCalendar: boolean;
  isDocument: boolean;
  /** The language that its address or an hreflang names. */
  statedLanguage?: string;
  /** The language of the page itself once it is read, and until then that of the page that led to it. */
  language?: string;
};

export type Graph = {
  nodes: Map<string, Node>;
  /** Adds what a record links to, and returns the nodes that are new. */
  connect: (record: SiteRecord, isFirstTime: boolean) => Node[];
  nodeOf: (address: string) => Node;
  /** Adds a page that the site's file names as a start. */
  addStart: (address: string) => Node;
  /** The keys of the entries that no chain of links leads to, from the start pages or a listing. */
  findUnlinked: () => Set<string>;
  /** Lower comes first. */
  cost: (node: Node, published?: number) => number;
  /** The part of the cost that is due to its language. */
  languageCost: (node: Node) => number;
};

export type GraphOptions = { site: Site; records: RecordView; now: number; languages: readonly string[] };

const DEPTH_IN: Record<Listing["listing"], number> = { sitemap: 2, feed: 2, menu: 1 };
const UNLINKED_DEPTH = 10;
export const RECENT_MS = 90 * DAY;

/** In clicks: what it is worth to be new, to be linked often, and to have no query. */
const WORTH = { recent: 1.25, perDoubledInlinks: 0.25, maxInlinks: 1.5, noQuery: 0.25 };
/** In clicks: what it costs to be a document, in a later language of the installation, or in none of them. */
const COST = { document: 1, laterLanguage: 2, foreignLanguage: 8 };

const languageOf = (record: SiteRecord | undefined): string | undefined =>
  record?.entry?.language === "und" ? undefined : record?.entry?.language;

const DATE = new RegExp(
  [
    "(?<!\\d)[12]\\d{3}[/_-](0?[1-9]|1[0-2]|w\\d\\d?)([/_-]\\d\\d?)?(?=(\\.\\w{3,4}|/)?$)",
    "(?<=(year|jahr|month|monat|week|woche|day|date|datum)(%5D|])?=)-?\\d[^&]*",
    "(?<==)[12]\\d{3}(-|%2F|/)[01]?\\d(?!\\d)[^&]*",
  ].join("|"),
  "gi",
);
const NUMBER_OF_SHEET = /(?<=(?<!id)=|\/)-?\d+(?=\/?$|&)/gi;
/** TYPO3 and others add a checksum of the other parameters. */
const CHECKSUM = /=[\da-f]{32,}/gi;

function withoutDate(key: string): string | undefined {
  if (!/\d/.test(key)) return undefined;
  const undated = (
    /[ck]alend[ae]r/i.test(key.slice(key.indexOf("/"))) ? key.replace(NUMBER_OF_SHEET, "*") : key
  ).replace(DATE, "*");
  return undated === key ? undefined : undated.replace(CHECKSUM, "=*");
}

export function createGraph({ site, records, now, languages }: GraphOptions): Graph {
  const [startUrl, starts] = [site.url, startsOf(site)];
  const nodes = new Map<string, Node>();
  const startKey = records.keyOf(startUrl);
  const homeOrigin = (): string => `${new URL(records.get(startKey)?.url ?? startUrl).origin}/`;

  function nodeOf(address: string): Node {
    const key = records.keyOf(address);
    const known = nodes.get(key);
    if (known) return known;
    const [url, undated] = [new URL(address), withoutDate(key)];
    const node: Node = {
      key,
      url: address,
      depth: UNLINKED_DEPTH,
      inlinks: 0,
      parent: undefined,
      listedIn: undefined,
      time: 0,
      undated,
      inCalendar: undated !== undefined,
      isDocument: documentTypeOf(url) !== undefined,
      statedLanguage: languageOfAddress(url),
      language: undefined,
    };
    nodes.set(key, node);
    return node;
  }

  function connect(record: SiteRecord, isFirstTime: boolean): Node[] {
    const source = record.listing ? undefined : nodeOf(record.url);
    if (source) source.language = languageOf(record) ?? source.language;
    const depth = source ? source.depth + Number(record.skipped !== "redirect") : DEPTH_IN[record.listing ?? "menu"];
    const language = source ? source.language : languageOf(records.at(records.get(startKey)?.sameAs ?? startUrl));
    const fromCalendar = source?.undated !== undefined;
    const home = homeOrigin();
    const added: Node[] = [];
    for (const [index, link] of record.links.entries()) {
      const known = nodes.size;
      const node = nodeOf(link);
      if (nodes.size > known) added.push(node);
      else if (link !== node.url && link.startsWith(home)) {
        if (!node.url.startsWith(home) || link.length < node.url.length) node.url = link;
      }
      if (node === source) continue;
      if (node.depth > 0) node.parent ??= source;
      if (record.listing && record.listing !== "menu" && !record.moved && node.listedIn !== "sitemap")
        node.listedIn = record.listing;
      node.language ??= language;
      node.depth = Math.min(node.depth, depth);
      node.time = Math.max(node.time, record.dates?.[index] ?? 0);
      node.inCalendar &&= fromCalendar;
      if (isFirstTime) node.inlinks++;
    }
    return added;
  }

  function addStart(address: string): Node {
    const node = nodeOf(address);
    return Object.assign(node, { depth: Math.min(node.depth, 1), listedIn: node.listedIn ?? "start" });
  }

  /** Breadth first from the start pages and the listings; a Set is walked in the order in which it grows. */
  function linkedRecords(): Set<SiteRecord> {
    const startPages = [startUrl, ...starts].flatMap((address) => records.at(address) ?? []);
    const linked = new Set<SiteRecord>([...startPages, ...records.listings.values()]);
    for (const { url, links } of linked) {
      // Until a turn for the worse is believed, the links that the page had before count too.
      const earlier = records.isProvisional(url) ? (records.storedAt(url)?.links ?? []) : [];
      for (const link of earlier.length > 0 ? [...links, ...earlier] : links) {
        const next = records.at(link);
        if (next) linked.add(next);
      }
    }
    return linked;
  }

  function findUnlinked(): Set<string> {
    const linked = linkedRecords();
    return new Set(records.pages.entries().flatMap(([key, page]) => (page.entry && !linked.has(page) ? [key] : [])));
  }

  Object.assign(nodeOf(startUrl), { depth: 0, inCalendar: false });
  starts.filter(records.at).forEach(addStart);
  const linked = linkedRecords();
  for (const record of linked) connect(record, true);
  for (const record of records.pages.values()) if (record.entry && !linked.has(record)) connect(record, true);

  function costOfLanguage(language: string | undefined): number {
    if (language === undefined || language === languages[0]) return 0;
    return languages.includes(language) ? COST.laterLanguage : COST.foreignLanguage;
  }

  function languageCost({ key, statedLanguage, language }: Node): number {
    if (!statedLanguage) return costOfLanguage(language);
    // A folder named /it/ or /hr/ may hold German pages, which shows once one is read.
    const stated = costOfLanguage(statedLanguage);
    return stated > 0 && records.get(key)?.entry ? Math.min(stated, costOfLanguage(language)) : stated;
  }

  return {
    nodes,
    nodeOf,
    connect,
    addStart,
    findUnlinked,
    languageCost,
    cost(node, published = 0) {
      const { key, depth, inlinks, time, isDocument } = node;
      if (key === startKey || depth === 0) return -Infinity;
      const age = Math.max(0, now - Math.max(time, published));
      return (
        depth +
        languageCost(node) +
        (isDocument ? COST.document : 0) -
        // The last term never reaches nought, so that of two old pages the older one gives way.
        WORTH.recent * (Math.max(0, 1 - age / RECENT_MS) + 0.01 / (1 + age / RECENT_MS)) -
        Math.min(WORTH.maxInlinks, WORTH.perDoubledInlinks * Math.log2(inlinks || 1)) -
        (key.includes("?") ? 0 : WORTH.noQuery)
      );
    },
  };
}
