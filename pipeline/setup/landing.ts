/** Follows an address as a visitor's browser would, across schemes and hosts, but within the crawl policy. */
import { fetchPage, judgePage } from "../crawl/fetch-page.ts";
import { type Arrival, followToPage, type Route, type Trail } from "../crawl/follow.ts";
import { isUnreached } from "../crawl/gate.ts";
import type { Client } from "../net/client.ts";
import { bareHost, isPlaceholder } from "../policy/address.ts";
import { documentTypeOf } from "../policy/documents.ts";
import { REQUEST } from "../policy/limits.ts";
import { ALLOWED, type Refusal, refuse, type SkipReason, type Verdict } from "../policy/reasons.ts";
import type { ReadPage } from "../read/page.ts";
import type { Reader } from "../read/pool.ts";

export type Tools = { client: Client; reader: Reader; bot: string; isRemoved: (url: URL) => boolean };

export type Landing = {
  url: URL;
  page?: ReadPage;
  /** Why the crawler would not index this page. */
  refusal?: Refusal;
  /** The first address on the host where it ended, if that is not the host where it began. */
  forwardedTo?: URL;
  /** The address that was asked for. */
  from?: URL;
};

// A forwarding domain and the site behind it each get a page's share.
const MAX_HOPS = 2 * REQUEST.redirects;
const NO_SITE_THERE: (SkipReason | undefined)[] = [
  "gone",
  "soft-404",
  "empty",
  "error-page",
  "server-error",
  "robots-unavailable",
];

export function hasAnswered({ refusal }: Landing): boolean {
  return !refusal || !isUnreached(refusal.reason);
}

/** An alias names the real host as canonical, and a domain reseller shows it in a frame. */
function otherHostBehind(arrival: Arrival): URL | undefined {
  if (arrival.kind !== "content") return undefined;
  const { obstacle, links, outward } = arrival.page;
  const [framed] =
    ["empty", "navigation"].includes(obstacle ?? "") && links.length === 0 && outward.length === 1 ? outward : [];
  const target = framed ? new URL(framed) : arrival.canonical;
  return target && bareHost(target) !== bareHost(arrival.url) ? target : undefined;
}

function routeAcrossHosts({ client, reader, bot, isRemoved }: Tools): Route {
  return {
    maxRedirects: MAX_HOPS,
    canonicalOf: otherHostBehind,
    fetch: (url) =>
      fetchPage(url, { client, reader, task: { bot, excerptLength: 0 }, documentType: documentTypeOf(url) }),
    async admit(url) {
      if (isRemoved(url)) return refuse("removed");
      const robots = await client.robots(url);
      return robots.allowed ? robots.rules.mayIndex(url) : robots;
    },
  };
}

/** The landing at the first arrival of a trail, or at one behind it. */
function landingOf([arrival, next, ...further]: Trail, now: number): Landing {
  const { url, hops } = arrival;
  const forwardedTo = [...hops, url].findLast(
    (hop, index, all) => index > 0 && bareHost(hop) !== bareHost(all[index - 1] as URL),
  );
  if (arrival.kind === "document") return { url, forwardedTo, refusal: refuse("not-html") };
  if (arrival.kind !== "content")
    return { url, forwardedTo, refusal: "refusal" in arrival ? arrival.refusal : undefined };
  const verdict = judgePage(arrival, now, true);
  const behind = next && landingOf([next, ...further], now);
  // A theme or a move often leaves a canonical behind, so a page gives way only to one that is no worse.
  const isReplaced = behind?.page && (!behind.refusal || !verdict.allowed);
  if (behind && (isReplaced || behind.refusal?.reason === "removed"))
    return { ...behind, forwardedTo: behind.forwardedTo ?? next.from };
  return { url, forwardedTo, page: arrival.page, refusal: verdict.allowed ? undefined : verdict };
}

export async function findLanding(url: URL, tools: Tools): Promise<Landing> {
  return { ...landingOf(await followToPage(url, routeAcrossHosts(tools)), tools.client.clock.now()), from: url };
}

/**
 * Tries the address as it was given, then over the other scheme, then with or without `www.`. A shared server often
 * answers over https for a site that has none, with an error or an empty page, so a real page over http wins.
 */
export async function findLandingByAnySpelling(url: URL, tools: Tools): Promise<Landing> {
  const host = bareHost(url);
  const otherHosts = /^[\d.]+$|^\[/.test(host) ? [] : [host === url.host ? `www.${host}` : host];
  const schemes = url.protocol === "https:" ? ["https", "http"] : ["http", "https"];
  const tried: Landing[] = [];
  for (const name of [url.host, ...otherHosts]) {
    for (const scheme of schemes) {
      const landing = await findLanding(new URL(`${scheme}://${name}${url.pathname}${url.search}`), tools);
      if (hasAnswered(landing) && !NO_SITE_THERE.includes(landing.refusal?.reason)) return landing;
      tried.push(landing);
    }
    if (tried.some(hasAnswered)) break;
  }
  return tried.find(hasAnswered) ?? (tried[0] as Landing);
}

/** The site that the feed at this address names as its own, if it can be read. */
export async function siteNamedByFeed(feed: URL, { client, reader, isRemoved }: Tools): Promise<URL | undefined> {
  const admit = (url: URL): Verdict => (isRemoved(url) ? refuse("removed") : ALLOWED);
  if (!admit(feed).allowed) return undefined;
  const { outcome } = await client.follow(feed, { kind: "listing", admit });
  if (!outcome.allowed || outcome.status !== 200) return undefined;
  const { body: bytes, encoding, url } = outcome;
  const read = await reader.listing({ bytes, encoding, url: url.href, site: url.origin, limit: 0 });
  const home = read.allowed && read.home ? new URL(read.home) : undefined;
  return home && !isPlaceholder(home) ? home : undefined;
}
