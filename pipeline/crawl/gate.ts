/** Decides which addresses of a site may be requested and kept: the registry's rules, each origin's robots.txt, traps. */
import { setImmediate as breathe } from "node:timers/promises";
import type { Client, Meter, RobotsFile } from "../net/client.ts";
import { bareHost } from "../policy/address.ts";
import { ALLOWED, isTemporary, refuse, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import { isWorthRequesting } from "../policy/traps.ts";
import type { Site } from "../registry/registry.ts";
import type { Scope, SiteScope } from "../registry/scope.ts";
import { asListingRuling } from "../store/restrict.ts";
import type { Visit } from "../store/types.ts";

/** `kept[i]` is the address to store for the i-th link, or undefined where it may not be stored. */
export type Sifted = { kept: (string | undefined)[]; hiddenBy: string[]; offSite: string[] };

export type Gate = {
  /** Reads the robots.txt of the address's origin, where that is still to do. */
  robots: (url: URL) => Promise<RobotsFile>;
  /** Reads the robots.txt of every origin that these records name. */
  prepare: (visits: Visit[]) => Promise<void>;
  admit: (url: URL) => Promise<Ruling>;
  admitListing: (url: URL) => Promise<Ruling>;
  /** For stored addresses, which stay while their origin's robots.txt cannot be read. */
  keep: (address: string) => Ruling;
  /** The addresses of a listing do not use up the room for links; they have a limit of their own. */
  sift: (links: string[], source?: "listing") => Promise<Sifted>;
  /** The start page answers at this origin, so its robots.txt holds for links that name another and redirect there. */
  settleAt: (home: URL) => void;
  inForce: (prohibition: string) => boolean;
  /** robots.txt rules out a summary of this page. */
  reservesAi: (url: URL) => boolean;
  /** Names the page limit as a prohibition. */
  limit: string;
  /** Distinct addresses that `sift` has turned away, by reason. */
  turnedAway: () => SkipCounts;
  /** Takes over rules that changed during the crawl. */
  update: (site: Site, scope: Scope<Site>) => void;
  release: () => void;
};

export type GateOptions = { site: Site; scope: Scope<Site>; client: Client; meter: Meter };

const UNREACHED: SkipReason[] = ["unreachable", "bad-certificate", "bad-response", "timeout", "address-refused"];
const SLICE = 200;

/** No HTTP answer came, so the fault may as well lie on our side. */
export function isUnreached(reason: SkipReason): boolean {
  return UNREACHED.includes(reason);
}

export function createGate({ site, scope, client, meter }: GateOptions): Gate {
  const root = new URL(site.url);
  const host = bareHost(root);
  const origins = ["https://", "http://"].flatMap((scheme) => [scheme + host, `${scheme}www.${host}`]);
  const files = new Map<string, RobotsFile>();
  const prohibitions = new Set<string>();
  const decided = new Map<string, string | Ruling>();
  const limit = `limit-${site.maxPages}`;
  let room = 10 * site.maxPages + 5000;
  let home = root.origin;
  let siteScope: SiteScope = scope.of(site);

  // A prohibition's name says which origin's robots.txt has to be read to tell whether it is still in force.
  const nameAt = (origin: string, name: string): string => `${origins.indexOf(origin)}:${name}`;

  async function robots(url: URL): Promise<RobotsFile> {
    const known = files.get(url.origin);
    if (known) return known;
    const file = await client.robots(url, meter);
    files.set(url.origin, file);
    for (const name of file.allowed ? file.rules.prohibitions() : ["unread"])
      prohibitions.add(nameAt(url.origin, name));
    return file;
  }

  function byRobots(url: URL): Ruling {
    const ruling = byOwnRobots(url);
    if (!ruling.allowed || home === root.origin || home === url.origin) return ruling;
    const atHome = byOwnRobots(new URL(home + url.href.slice(url.origin.length)));
    return atHome.allowed || isTemporary(atHome.reason) ? ruling : atHome;
  }

  function byOwnRobots(url: URL): Ruling {
    const file = files.get(url.origin) ?? refuse("robots-unavailable");
    const ruling: Ruling = file.allowed ? file.rules.mayIndex(url) : { ...file, prohibition: "unread" };
    return ruling.allowed || !ruling.prohibition
      ? ruling
      : { ...ruling, prohibition: nameAt(url.origin, ruling.prohibition) };
  }

  async function pass(url: URL, ruling: Ruling): Promise<Ruling> {
    if (!ruling.allowed) return ruling;
    await robots(url);
    return byRobots(url);
  }

  async function decide(link: string): Promise<string | Ruling> {
    const url = new URL(link);
    const inScope = siteScope.rule(url);
    const ruling = await pass(url, inScope.allowed ? isWorthRequesting(url) : inScope);
    if (ruling.allowed) return link;
    // A link may name a scheme or a `www.` that the site does not serve.
    const elsewhere = url.origin !== root.origin && isUnreached(ruling.reason);
    return elsewhere ? decide(root.origin + link.slice(url.origin.length)) : ruling;
  }

  async function sift(links: string[], source?: "listing"): Promise<Sifted> {
    const kept: Sifted["kept"] = [];
    const [hiddenBy, offSite] = [new Set<string>(), [] as string[]];
    for (const link of links) {
      let decision = decided.get(link);
      if (decision === undefined && room <= 0 && !source) {
        hiddenBy.add(limit);
      } else if (decision === undefined) {
        if (decided.size % SLICE === SLICE - 1) await breathe();
        decision = await decide(link);
        decided.set(link, decision);
        // A long address counts for several, so that the room also bounds the bytes.
        if (!source) room -= Math.ceil(link.length / 250);
      }
      const refusal = typeof decision === "object" && !decision.allowed ? decision : undefined;
      if (refusal?.prohibition) hiddenBy.add(refusal.prohibition);
      if (refusal?.reason === "off-site") offSite.push(link);
      kept.push(typeof decision === "string" ? decision : undefined);
    }
    return { kept, hiddenBy: [...hiddenBy], offSite };
  }

  return {
    robots,
    sift,
    limit,
    settleAt({ origin }) {
      if (origin !== home) decided.clear();
      home = origin;
    },
    async prepare(visits) {
      const named = new Set<string>();
      for (const { url, links, hiddenBy = [], listings = [] } of visits) {
        for (const address of [url, ...listings, ...links]) {
          if (!address.startsWith(site.url)) named.add(address.slice(0, address.indexOf("/", "https://".length)));
        }
        for (const name of hiddenBy) named.add(name[1] === ":" ? (origins[Number(name[0])] ?? "") : "");
      }
      for (const origin of origins) if (named.has(origin)) await robots(new URL(origin));
    },
    admit: (url) => pass(url, siteScope.rule(url)),
    admitListing: (url) =>
      pass(url, bareHost(url) === host ? asListingRuling(siteScope.rule(url)) : refuse("off-site")),
    keep(address) {
      const url = new URL(address);
      const inScope = siteScope.rule(url);
      if (!asListingRuling(inScope).allowed) return inScope;
      const ruling = byRobots(url);
      return ruling.allowed || isTemporary(ruling.reason) ? (inScope.allowed ? ALLOWED : inScope) : ruling;
    },
    inForce(name) {
      const unread = name[1] === ":" && prohibitions.has(`${name[0]}:unread`);
      return unread || name === limit || prohibitions.has(name) || siteScope.inForce(name);
    },
    reservesAi(url) {
      const file = files.get(url.origin);
      return file?.allowed === true && file.rules.aiReservation(url) !== undefined;
    },
    turnedAway() {
      const reasons = decided
        .values()
        .flatMap((decision) => (typeof decision === "string" || decision.allowed ? [] : [decision.reason]));
      const groups = Map.groupBy(reasons, (reason) => reason);
      groups.delete("off-site");
      return Object.fromEntries([...groups].map(([reason, all]) => [reason, all.length]));
    },
    update(newSite, newScope) {
      siteScope = newScope.of(newSite);
      decided.clear();
    },
    release() {
      for (const origin of files.keys()) client.forget(origin);
    },
  };
}
