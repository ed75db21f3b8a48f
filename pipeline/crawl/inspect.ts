/** What the crawler makes of one page or file, and which rule decided. Nothing is stored. */
import { readFile, stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { messageOf } from "../errors.ts";
import type { Client } from "../net/client.ts";
import { isoTime } from "../net/clock.ts";
import type { Directives } from "../policy/directives.ts";
import type { DocumentType } from "../policy/documents.ts";
import { judgeEnding } from "../policy/documents.ts";
import { REQUEST, SHOW } from "../policy/limits.ts";
import { ALLOWED, refuse, type SkipReason, type Verdict } from "../policy/reasons.ts";
import type { ReadPage } from "../read/page.ts";
import type { Reader } from "../read/pool.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { siteSchema } from "../registry/schemas.ts";
import { rulesOf } from "../removal/rules.ts";
import { openStore } from "../store/store.ts";
import { english, explain } from "../wording/messages.ts";
import { judgePage } from "./fetch-page.ts";
import { originsWithRules } from "./health.ts";
import { openSiteCrawl, type SiteCrawl } from "./site-crawl.ts";
import { type Visited, visitPage } from "./visit.ts";

export type Inspection = {
  indexable: boolean;
  /** Why a file could not be opened. */
  error?: string;
  reason?: SkipReason;
  /** The reason in words, with the line or header that decided. */
  why?: string;
  /** Why a crawl may not have asked for it yet, whatever it holds. */
  waiting?: "put-off" | "full";
  /** The addresses that were passed on the way, and the one that it ended at. */
  redirects?: string[];
  url?: string;
  /** The id of the listed site that it belongs to. */
  site?: string;
  canonical?: string;
  title: string;
  excerpt: string;
  language: string;
  date?: string;
  /** Missing for a web page. */
  type?: DocumentType;
  description: string;
  headings: string[];
  text: string;
  links: number;
  /** What limits the entry, short of ruling it out. */
  notes: string[];
};

function notesOf({ nofollow, noAi, maxSnippet, expires }: Directives, paywalled: boolean): string[] {
  return [
    nofollow && `Its links are not followed (${nofollow}).`,
    maxSnippet && `The excerpt has at most ${maxSnippet.limit} characters (${maxSnippet.source}).`,
    expires && `It leaves the index at ${new Date(expires.time).toISOString()} (${expires.source}).`,
    noAi && `It gets no summary (${noAi}).`,
    paywalled && "Only title and description are indexed (isAccessibleForFree: false).",
  ].filter((note) => typeof note === "string");
}

function describe(verdict: Verdict, page?: ReadPage, entry = page?.entry): Inspection {
  return {
    indexable: verdict.allowed,
    ...(!verdict.allowed && { reason: verdict.reason, why: explain(verdict) }),
    title: entry?.title ?? "",
    excerpt: entry?.excerpt ?? "",
    language: entry?.language ?? "und",
    date: entry?.date,
    type: entry?.type,
    canonical: page?.canonical,
    description: "",
    headings: [],
    text: "",
    ...page?.running,
    links: page ? page.links.length + page.outward.length : 0,
    notes: page ? notesOf(page.directives, page.paywalled) : [],
  };
}

export async function inspectFile(file: string, reader: Reader, bot: string): Promise<Inspection> {
  let bytes: Uint8Array;
  try {
    const { size } = await stat(file);
    if (size > REQUEST.pageBytes) return describe(refuse("too-large", `${size} bytes, over ${REQUEST.pageBytes}`));
    bytes = await readFile(file);
  } catch (error) {
    return { ...describe(ALLOWED), indexable: false, error: `${file}: cannot be read (${messageOf(error)}).` };
  }
  // Links are only counted, and for that the file needs some web address.
  const url = `http://file.invalid/${pathToFileURL(file).pathname.split("/").at(-1)}`;
  const task = { bot, excerptLength: SHOW.excerptLength, withText: true };
  const page = await reader.page({ ...task, bytes, url, directives: {} });
  return "reason" in page ? describe(page) : describe(judgePage({ kind: "content", page }, Date.now(), false), page);
}

/** The registry with a site for the address: the listed one that holds it, or else its host as a site without an id. */
function withSiteFor(url: URL, registry: Registry): { site: Site; registry: Registry } {
  const listed = createSiteLookup(registry.sites).siteOf(url);
  if (listed) return { site: listed, registry };
  const defaults = siteSchema.parse({ url: "unlisted.invalid" });
  const site = { ...defaults, url: `${url.origin}/`, id: "", file: "", lineOf: () => 1 };
  return { site, registry: { ...registry, sites: [...registry.sites, site] } };
}

/** A crawl of the site that starts from its stored records, asks for every page without conditions, and stores nothing. */
function openTrialCrawl(site: Site, registry: Registry, client: Client, reader: Reader): Promise<SiteCrawl> {
  const stored = site.id ? openStore(registry.dataDir).read(site.id) : { state: {}, records: [] };
  const started = client.clock.now();
  const snapshot = { registry, rules: rulesOf(registry, started), sites: new Map([[site.id, site]]) };
  for (const origin of originsWithRules(site.url, stored.state, started)) client.expectRules(origin);
  return openSiteCrawl({
    run: { config: registry.config, client, reader, started, mode: "all", withText: true, current: () => snapshot },
    site,
    meter: { requests: 0, bytes: 0 },
    stored: {
      state: { ...stored.state, dueBefore: isoTime(started + 1) },
      records: stored.records.map((record) => (record.entry?.type ? record : { ...record, stale: true })),
    },
    write: () => () => {},
  });
}

function verdictOn({ trail: [arrival, canonicalTarget], record }: Visited, now: number): Verdict {
  if ("refusal" in arrival) return arrival.refusal;
  if (record?.entry) return ALLOWED;
  const own = arrival.kind === "content" || arrival.kind === "document" ? judgePage(arrival, now, false) : ALLOWED;
  if (!own.allowed && own.reason === record?.skipped) return own;
  const reason = record?.skipped ?? "bad-response";
  if (reason === "duplicate") return refuse(reason, record?.sameAs);
  return refuse(reason, canonicalTarget && `rel=canonical names ${canonicalTarget.from.href}`);
}

async function visitForVerdict(url: URL, crawl: SiteCrawl): Promise<Visited> {
  const visited = await visitPage(url.href, crawl);
  if (visited.record?.skipped !== "off-site" || crawl.frontier.isStartPage(url.href)) return visited;
  // Only the start page can tell whether the canonical's host is a former domain.
  const known = crawl.records.state().formerHost;
  await visitPage(crawl.site.url, crawl);
  return crawl.records.state().formerHost === known ? visited : visitPage(url.href, crawl);
}

type Waiting = { reason: Inspection["waiting"]; note: string };

function whyNotAskedFor({ href }: URL, { frontier, records }: SiteCrawl): Waiting | undefined {
  const shape = frontier.putOff.shapeOf(frontier.nodeOf(href));
  if (shape) {
    const cause =
      shape.guess === "view" ? "it looks like a further view" : `${shape.useless.size} addresses like it gave nothing`;
    const note = `Its address is put off, since ${cause} (${shape.name}). Every crawl tries some of these. List it in a sitemap or under "start" to have it read at once.`;
    return { reason: "put-off", note };
  }
  const note = "It has not been read, since the site has reached its page limit.";
  return !records.at(href) && frontier.limit.isFull() ? { reason: "full", note } : undefined;
}

export async function inspectUrl(start: URL, listed: Registry, client: Client, reader: Reader): Promise<Inspection> {
  const { site, registry } = withSiteFor(start, listed);
  const id = site.id || undefined;
  const ruling = rulesOf(registry, client.clock.now()).of(site).rule(start);
  const refusal = ruling.allowed ? judgeEnding(start) : ruling;
  if (!refusal.allowed) return { ...describe(refusal), url: start.href, redirects: [], site: id };

  const crawl = await openTrialCrawl(site, registry, client, reader);
  const waiting = id ? whyNotAskedFor(start, crawl) : undefined;
  const isMenu = crawl.records.listings.get(start.href)?.listing === "menu";
  const visited = await visitForVerdict(start, crawl);
  const { trail, record } = visited;
  const [arrival] = trail;
  const verdict = isMenu ? refuse("navigation", "a script loads it") : verdictOn(visited, client.clock.now());
  const page = arrival.kind === "content" ? arrival.page : undefined;
  const inspection = describe(verdict, page, record?.entry);
  const reservation = crawl.gate.aiReservation(arrival.url);
  const notes = [
    waiting?.note,
    reservation && `It gets no summary (${reservation}).`,
    record?.canonicalMistake && `Its canonical is ignored. ${english(`hints.${record.canonicalMistake}`)}.`,
    record?.entry?.type &&
      "It is never downloaded. The crawl lists it by the text of a link to it, while there is one.",
    !id && "No listed site holds this address.",
  ];
  return {
    ...inspection,
    url: arrival.url.href,
    redirects: arrival.hops.map(({ href }) => href),
    site: id,
    waiting: waiting?.reason,
    canonical: ("canonical" in arrival && arrival.canonical?.href) || page?.canonical,
    notes: [...inspection.notes, ...notes.filter((note) => typeof note === "string")],
  };
}
