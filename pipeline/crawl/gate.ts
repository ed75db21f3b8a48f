/** Decides which addresses of a site may be requested and kept, by the registry's rules and each origin's robots.txt. */
import { setImmediate } from "node:timers/promises";
import type { Client, Meter, RobotsFile } from "../net/client.ts";
import { bareHost, pageKey } from "../policy/address.ts";
import { judgeEnding } from "../policy/documents.ts";
import { ALLOWED, addCount, isTemporary, refuse, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import type { AddressRules } from "../registry/address-rules.ts";
import type { Site } from "../registry/registry.ts";
import { asListingRuling, asStartPageRuling } from "../removal/rules.ts";
import type { SiteRecord } from "../store/types.ts";

/** The address to store for a link, or why there is none. */
type Decided = string | Exclude<Ruling, { allowed: true }>;

/** `kept[i]` is the address to store for the i-th link, or undefined where it may not be stored. */
type FilteredLinks = { kept: (string | undefined)[]; hiddenBy: string[]; offSite: string[] };

export type Gate = {
  /** Reads the robots.txt of the address's origin, where that is still to do. */
  robots: (url: URL) => Promise<RobotsFile>;
  /** Every robots.txt that was read, by origin. */
  robotsFiles: ReadonlyMap<string, RobotsFile>;
  /** `from` is the address whose redirects led here. */
  admit: (url: URL, from?: URL) => Promise<Ruling>;
  admitListing: (url: URL) => Promise<Ruling>;
  /** What robots.txt says of a stored address. It stays while its origin's robots.txt cannot be read. */
  judgeStored: (address: string) => Ruling;
  /** The addresses of a listing do not use up the room for links; they have a limit of their own. */
  filterLinks: (links: string[], source?: "listing") => Promise<FilteredLinks>;
  /** The start page answers at this origin, so its robots.txt holds for links that name another and redirect there. */
  setHome: (home: URL) => void;
  inForce: (ruleId: string) => boolean;
  /** The line of robots.txt that rules out a summary of this page. */
  aiReservation: (url: URL) => string | undefined;
  /** What `hiddenBy` holds where the page limit kept addresses out. It changes with the limit, so they are looked for again. */
  limit: string;
  /** Distinct addresses that `filterLinks` has turned away, by reason. */
  turnedAway: () => SkipCounts;
  /** Takes over rules that changed during the crawl. */
  update: (rules: AddressRules) => void;
};

export type GateOptions = { site: Site; rules: AddressRules; client: Client; meter: Meter; stored: SiteRecord[] };

const UNREACHED: SkipReason[] = ["unreachable", "bad-certificate", "bad-response", "timeout", "address-refused"];
// Other hosts get their turn after so many new addresses.
const ADDRESSES_AT_A_TIME = 200;

/** No HTTP answer came, so the fault may as well lie on our side. */
export function isUnreached(reason: SkipReason): boolean {
  return UNREACHED.includes(reason);
}

/** The four origins at which a site may answer. */
export function originsOf({ url }: Pick<Site, "url">): string[] {
  const host = bareHost(new URL(url));
  return ["https://", "http://"].flatMap((scheme) => [scheme + host, `${scheme}www.${host}`]);
}

/** The origins that the records name, in an address or in a rule's id. */
function originsAmong(records: SiteRecord[], site: Site): string[] {
  const [origins, named] = [originsOf(site), new Set<string>()];
  for (const { url, links, hiddenBy = [], listings = [] } of records) {
    for (const address of [url, ...listings, ...links]) {
      if (!address.startsWith(site.url)) named.add(address.slice(0, address.indexOf("/", "https://".length)));
    }
    for (const name of hiddenBy) named.add(name[1] === ":" ? (origins[Number(name[0])] ?? "") : "");
  }
  return origins.filter((origin) => named.has(origin));
}

/** Reads the robots.txt of the site's origin, and of every other that the stored records name. */
export async function openGate({ site, rules, client, meter, stored }: GateOptions): Promise<Gate> {
  const root = new URL(site.url);
  const origins = originsOf(site);
  const files = new Map<string, RobotsFile>();
  const ruleIds = new Set<string>();
  const decided = new Map<string, Decided>();
  const limit = `limit-${site.maxPages}`;
  /** How many more distinct links the crawl takes note of. */
  let room = 10 * site.maxPages + 5000;
  let home = root.origin;
  const startKeys = new Set([pageKey(root)]);
  let registry = rules;

  // A rule of robots.txt is stored as "INDEX:NAME", so a later crawl knows which origin's file to check.
  const nameAt = (origin: string, name: string): string => `${origins.indexOf(origin)}:${name}`;

  async function robots(url: URL): Promise<RobotsFile> {
    const known = files.get(url.origin);
    if (known) return known;
    const file = await client.robots(url, meter);
    files.set(url.origin, file);
    for (const name of file.allowed ? file.rules.ruleIds() : ["unread"]) ruleIds.add(nameAt(url.origin, name));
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
    const ruling: Ruling = file.allowed ? file.rules.mayIndex(url) : { ...file, ruleId: "unread" };
    return ruling.allowed || !ruling.ruleId ? ruling : { ...ruling, ruleId: nameAt(url.origin, ruling.ruleId) };
  }

  async function withRobots(url: URL, ruling: Ruling): Promise<Ruling> {
    if (!ruling.allowed) return ruling;
    await robots(url);
    return byRobots(url);
  }

  async function decide(link: string): Promise<Decided> {
    const url = new URL(link);
    const byRegistry = registry.rule(url);
    const ruling = await withRobots(url, byRegistry.allowed ? judgeEnding(url) : byRegistry);
    if (ruling.allowed) return link;
    // A link may name a scheme or a `www.` that the site does not serve.
    const elsewhere = url.origin !== root.origin && isUnreached(ruling.reason);
    return elsewhere ? decide(root.origin + link.slice(url.origin.length)) : ruling;
  }

  async function filterLinks(links: string[], source?: "listing"): Promise<FilteredLinks> {
    const kept: FilteredLinks["kept"] = [];
    const [hiddenBy, offSite] = [new Set<string>(), [] as string[]];
    for (const link of links) {
      let decision = decided.get(link);
      if (decision === undefined && room <= 0 && !source) {
        hiddenBy.add(limit);
      } else if (decision === undefined) {
        if (decided.size % ADDRESSES_AT_A_TIME === ADDRESSES_AT_A_TIME - 1) await setImmediate();
        decision = await decide(link);
        decided.set(link, decision);
        // A long address counts for several, so that the room also bounds the bytes.
        if (!source) room -= Math.ceil(link.length / 250);
      }
      const refusal = typeof decision === "object" ? decision : undefined;
      if (refusal?.ruleId) hiddenBy.add(refusal.ruleId);
      if (refusal?.reason === "off-site") offSite.push(link);
      kept.push(typeof decision === "string" ? decision : undefined);
    }
    return { kept, hiddenBy: [...hiddenBy], offSite };
  }

  for (const origin of [root.origin, ...originsAmong(stored, site)]) await robots(new URL(origin));
  return {
    robots,
    robotsFiles: files,
    filterLinks,
    limit,
    setHome(start) {
      const { origin } = start;
      startKeys.add(pageKey(start));
      if (origin !== home) decided.clear();
      home = origin;
    },
    admit(url, from = url) {
      const isStartPage = startKeys.has(pageKey(url)) || pageKey(from) === pageKey(root);
      return withRobots(url, isStartPage ? asStartPageRuling(url, site.url, registry.rule) : registry.rule(url));
    },
    admitListing: (url) =>
      withRobots(url, bareHost(url) === bareHost(root) ? asListingRuling(registry.rule(url)) : refuse("off-site")),
    judgeStored(address) {
      const ruling = byRobots(new URL(address));
      return ruling.allowed || isTemporary(ruling.reason) ? ALLOWED : ruling;
    },
    inForce(name) {
      const unread = name[1] === ":" && ruleIds.has(`${name[0]}:unread`);
      return unread || name === limit || ruleIds.has(name) || registry.inForce(name);
    },
    aiReservation(url) {
      const file = files.get(url.origin);
      return file?.allowed ? file.rules.aiReservation(url) : undefined;
    },
    turnedAway() {
      const counts: SkipCounts = {};
      for (const decision of decided.values()) {
        if (typeof decision === "object" && decision.reason !== "off-site") addCount(counts, decision.reason);
      }
      return counts;
    },
    update(next) {
      registry = next;
      decided.clear();
    },
  };
}
