/** From an address to its page, through redirects, refreshes and canonicals. Every command that reads a page uses this. */
import type { Validators } from "../net/exchange.ts";
import { pageKey } from "../policy/address.ts";
import { judgeEnding } from "../policy/documents.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import type { Fetched } from "./fetch-page.ts";

/** Where the redirects of one address ended. "known" needs no request, and "barred" may not have one. */
export type Arrival = {
  from: URL;
  url: URL;
  /** The addresses that redirected, beginning with `from`. */
  hops: URL[];
  /** The validators of `from`, where it forwards straight to `url` by a refresh. */
  refresh?: Validators;
} & (
  | Exclude<Fetched, { kind: "redirect" }>
  | { kind: "known" }
  | { kind: "barred"; refusal: Refusal & { ruleId?: string } }
);

/** The arrival of an address, then that of the address which it names as canonical, and so on. */
export type Trail = [Arrival, ...Arrival[]];

export type Route = {
  maxRedirects: number;
  admit: (url: URL, from?: URL) => Promise<Ruling>;
  /** `from` is the address whose redirects led here. `validators` replace those that are stored. */
  fetch: (url: URL, from: URL, validators?: Validators) => Promise<Fetched>;
  /** The address that a page gives way to. */
  canonicalOf: (arrival: Arrival) => URL | undefined;
  /** A page that the caller has an up-to-date record of. */
  isKnown?: (url: URL) => boolean;
};

export const MAX_CANONICAL_CHAIN = 5;

/** `passed` holds the keys of the pages whose canonicals led here. */
async function followRedirects(from: URL, route: Route, passed: string[]): Promise<Arrival> {
  const hops: URL[] = [];
  let refresh: Validators | undefined;
  for (let url = from; ; ) {
    const place = { from, url, hops, refresh };
    const ruling = hops.length > route.maxRedirects ? refuse("too-many-redirects") : await route.admit(url, from);
    const verdict = ruling.allowed && hops.length > 0 ? judgeEnding(url) : ruling;
    if (!verdict.allowed) return { ...place, kind: "barred", refusal: verdict };
    if (hops.length + passed.length > 0) {
      const key = pageKey(url);
      const isOtherSpelling = hops.some((hop) => pageKey(hop) === key);
      if (passed.includes(key) || (!isOtherSpelling && route.isKnown?.(url))) return { ...place, kind: "known" };
    }
    const fetched = await route.fetch(url, from);
    if (fetched.kind !== "redirect") return { ...place, ...fetched };
    // A 304 on the refreshing page says that its target is the same, but not that the target's own redirects are.
    refresh = hops.push(url) === 1 ? fetched.validators : undefined;
    url = fetched.target;
  }
}

/** A canonical that only spells the page's address differently is taken if it answers, which costs a 304. */
async function respell(arrival: Arrival, canonical: URL, route: Route): Promise<Arrival> {
  const leadsBack = arrival.hops.some(({ href }) => href === canonical.href);
  const losesHttps = arrival.url.protocol === "https:" && canonical.protocol === "http:";
  if (leadsBack || losesHttps || !("validators" in arrival)) return arrival;
  const { kind } = await route.fetch(canonical, canonical, arrival.validators);
  return kind === "refused" || kind === "redirect" ? arrival : { ...arrival, url: canonical };
}

export async function followToPage(address: URL, route: Route, passed: string[] = []): Promise<Trail> {
  const arrival = await followRedirects(address, route, passed);
  const canonical = route.canonicalOf(arrival);
  if (!canonical || passed.length >= MAX_CANONICAL_CHAIN) return [arrival];
  const key = pageKey(arrival.url);
  if (pageKey(canonical) === key && (await route.admit(canonical)).allowed) {
    return [await respell(arrival, canonical, route)];
  }
  return [arrival, ...(await followToPage(canonical, route, [...passed, key]))];
}
