/** The requests for one address, and all else that has to be asked before its pages can be decided. Changes no record. */

import type { Validators } from "../net/exchange.ts";
import { bareHost, isWithin } from "../policy/address.ts";
import { type DocumentType, documentTypeOf, judgeEnding } from "../policy/documents.ts";
import { REQUEST } from "../policy/limits.ts";
import { ALLOWED, isTemporary, refuse } from "../policy/reasons.ts";
import type { ReadPage } from "../read/page.ts";
import type { Observation, PermittedLinks } from "./decision.ts";
import { type Fetched, fetchPage, judgePage } from "./fetch-page.ts";
import { type Arrival, followToPage, type Route, type Trail } from "./follow.ts";
import { sitesAmong } from "./outbound.ts";
import type { SiteCrawl } from "./site-crawl.ts";

const MAX_FEEDS = 3;
const MAX_LINK_SOURCES = 10;

const LACKS_SLASH = /\/[^/.?]+$/;
/** After so many redirects that only add a slash, and no page without one, the next is taken for granted. */
const SLASH_REDIRECTS = 3;

function routeOf(crawl: SiteCrawl, withText: boolean, withoutSlash?: URL): Route {
  const { run, meter, privileges, gate, records, schedule, frontier, notes } = crawl;
  const { client, reader, config } = run;
  const isStartPage = (url: URL): boolean => frontier.nodeOf(url.href).depth === 0;

  function documentTypeAt(url: URL): DocumentType | undefined {
    const stored = records.storedAt(url.href);
    if (stored?.entry) return stored.entry.type;
    return notes.documents.get(records.keyOf(url.href)) ?? documentTypeOf(url);
  }

  async function fetch(url: URL, from: URL, given?: Validators): Promise<Fetched> {
    if (url === withoutSlash) return { kind: "redirect", target: new URL(`${url.href}/`) };
    const stored = records.at(url.href);
    const isStart = isStartPage(from) || isStartPage(url);
    const validators = given ?? (stored && schedule.validatorsFor(stored, isStart));
    const { excerptLength } = privileges;
    const task = { bot: config.bot, excerptLength, withText };
    const documentType = documentTypeAt(url) ?? documentTypeAt(from);
    return fetchPage(url, { client, reader, meter, validators, documentType, task });
  }

  return {
    fetch,
    maxRedirects: REQUEST.redirects,
    admit: gate.admit,
    isKnown: (url) => !frontier.wants(url.href),
    canonicalOf(arrival) {
      if ((arrival.kind !== "content" && arrival.kind !== "document") || !arrival.canonical) return undefined;
      const { canonical, from } = arrival;
      const namesPage = judgeEnding(canonical).allowed && !documentTypeOf(canonical);
      return namesPage && judgePage(arrival, client.clock.now(), isStartPage(from)).allowed ? canonical : undefined;
    },
  };
}

/** The spelling that is asked for first may be dead while the one that links use lives on, so both are tried. */
export async function fetchTrail(address: string, crawl: SiteCrawl, withText: boolean): Promise<Trail> {
  const { slashes, records, frontier } = crawl;
  const url = new URL(address);
  const lacksSlash = !url.search && LACKS_SLASH.test(address);
  const addsSlash =
    lacksSlash && slashes.added >= SLASH_REDIRECTS && !slashes.isOptional && !records.at(address)?.extractor;
  let trail = await followToPage(url, routeOf(crawl, withText, addsSlash ? url : undefined));
  const [first] = trail;
  const linked = frontier.nodeOf(address).url;
  const isDead = first.kind === "refused" && !isTemporary(first.refusal.reason);
  if (addsSlash ? first.kind === "refused" || first.kind === "barred" : isDead && linked !== address)
    trail = await followToPage(new URL(linked), routeOf(crawl, withText));
  if (lacksSlash && trail[0].url.href === `${address}/`) slashes.added++;
  else if (lacksSlash && "validators" in trail[0]) slashes.isOptional = true;
  return trail;
}

async function permittedLinks(
  page: ReadPage,
  depth: number,
  { run, site, gate, records }: SiteCrawl,
): Promise<PermittedLinks> {
  const links = [...new Set([...page.links, ...(page.labelled?.pages ?? [])])];
  const { kept, hiddenBy, offSite } = await gate.filterLinks(links);
  // Further down, feeds are those of single posts. A category's feed repeats the site's.
  const isCategory =
    Boolean(page.labelled?.label) && depth > 0 && records.listings.values().some(({ listing }) => listing === "feed");
  const feeds: string[] = [];
  const named = [...page.linkSources.slice(0, MAX_LINK_SOURCES), ...(isCategory ? [] : page.feeds.slice(0, MAX_FEEDS))];
  for (const feed of depth <= 1 ? named : []) {
    if ((await gate.admitListing(new URL(feed))).allowed) feeds.push(feed);
  }
  const addresses = new Map<string, string>();
  for (const [index, address] of kept.entries()) if (address) addresses.set(links[index] ?? address, address);
  return { addresses, feeds, hiddenBy, outbound: sitesAmong([...page.outward, ...offSite], site, run.current().rules) };
}

/** The only request to a host that is not listed (rule 19). Its answer is not read. */
async function leadsBack(canonical: URL, { run, site, meter }: SiteCrawl): Promise<boolean> {
  const [root, { removals }] = [new URL(site.url), run.current().rules];
  if (bareHost(canonical) === bareHost(root) || removals.covers(canonical)) return false;
  let isBack = false;
  await run.client.follow(canonical, {
    kind: "document",
    meter,
    admit(target) {
      isBack = isWithin(target, root);
      return bareHost(target) === bareHost(canonical) && !removals.covers(target) ? ALLOWED : refuse("off-site");
    },
  });
  return isBack;
}

export async function observe(trail: Trail, arrival: Arrival, crawl: SiteCrawl): Promise<Observation> {
  const { run, site, gate, records, frontier } = crawl;
  const position = trail.indexOf(arrival);
  const canonicalTarget = trail[position + 1];
  const depth = Math.min(...[arrival.from, arrival.url].map(({ href }) => frontier.nodeOf(href).depth));
  const namesOtherSite =
    canonicalTarget?.kind === "barred" &&
    canonicalTarget.hops.length === 0 &&
    canonicalTarget.refusal.reason === "off-site";
  const isForbidden = depth === 0 && arrival.kind === "refused" && arrival.status === 403;
  const robotsFiles = isForbidden ? await Promise.all([arrival.url, new URL(site.url)].map(gate.robots)) : [];
  return {
    arrival,
    canonicalTarget,
    waiting: trail.slice(0, position).map(({ url }) => records.keyOf(url.href)),
    links: arrival.kind === "content" ? await permittedLinks(arrival.page, depth, crawl) : undefined,
    canonicalLeadsBack: depth === 0 && namesOtherSite && (await leadsBack(canonicalTarget.url, crawl)),
    robotsForbidden: robotsFiles.some(({ status }) => status === 403),
    now: run.client.clock.now(),
  };
}
