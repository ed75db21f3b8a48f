/** Follows an address as a visitor's browser would, across schemes and hosts, but within the crawl policy. */
import { fetchPage, judgePage } from "../crawl/fetch-page.ts";
import { isUnreached } from "../crawl/gate.ts";
import type { Client } from "../net/client.ts";
import { bareHost } from "../policy/address.ts";
import { REQUEST } from "../policy/limits.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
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
};

// A forwarding domain and the site behind it each get a page's share.
const MAX_HOPS = 2 * REQUEST.redirects;

export function hasAnswered({ refusal }: Landing): boolean {
  return !refusal || !isUnreached(refusal.reason);
}

/** An alias names the real host as canonical, and a domain reseller shows it in a frame. */
function standsFor(url: URL, page: ReadPage, canonical: URL | undefined): URL | undefined {
  const [framed] =
    page.obstacle === "empty" && page.links.length === 0 && page.outward.length === 1 ? page.outward : [];
  const target = framed ? new URL(framed) : canonical;
  return target && bareHost(target) !== bareHost(url) ? target : undefined;
}

export async function land(url: URL, tools: Tools, hops = 0): Promise<Landing> {
  const { client, reader, bot } = tools;
  if (tools.isRemoved(url)) return { url, refusal: refuse("removed") };
  if (hops > MAX_HOPS) return { url, refusal: refuse("too-many-redirects") };
  const robots = await client.robots(url);
  const ruling = robots.allowed ? robots.rules.mayIndex(url) : robots;
  if (!ruling.allowed) return { url, refusal: ruling };

  async function goOn(target: URL): Promise<Landing> {
    const landing = await land(target, tools, hops + 1);
    return {
      ...landing,
      forwardedTo: landing.forwardedTo ?? (bareHost(target) === bareHost(url) ? undefined : target),
    };
  }

  const fetched = await fetchPage(url, { client, reader, bot, excerptLength: 0 });
  if (fetched.kind === "redirect") return goOn(fetched.target);
  if (fetched.kind !== "content") return { url, refusal: fetched.kind === "refused" ? fetched.refusal : undefined };
  const verdict = judgePage(fetched.page, client.clock.now());
  const real = standsFor(url, fetched.page, fetched.canonical);
  const behind = real && (await goOn(real));
  // A theme or a move often leaves a canonical behind, so a page gives way only to one that is no worse.
  const isReplaced = behind?.page && (!behind.refusal || !verdict.allowed);
  if (behind && (isReplaced || behind.refusal?.reason === "removed")) return behind;
  return { url, page: fetched.page, refusal: verdict.allowed ? undefined : verdict };
}

/** Tries the address as it was given, then over the other scheme, then with or without `www.`. */
export async function landSomehow(url: URL, tools: Tools): Promise<Landing> {
  const host = bareHost(url);
  const otherHosts = /^[\d.]+$|^\[/.test(host) ? [] : [host === url.host ? `www.${host}` : host];
  const schemes = url.protocol === "https:" ? ["https", "http"] : ["http", "https"];
  let first: Landing | undefined;
  for (const name of [url.host, ...otherHosts]) {
    for (const scheme of schemes) {
      const landing = await land(new URL(`${scheme}://${name}${url.pathname}${url.search}`), tools);
      if (hasAnswered(landing)) return landing;
      first ??= landing;
    }
  }
  return first ?? { url, refusal: refuse("unreachable") };
}
