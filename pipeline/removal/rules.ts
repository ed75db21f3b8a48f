/** The registry, prepared for being applied to stored records. */
import { pageKey } from "../policy/address.ts";
import { pageNamedBy } from "../policy/exclusions.ts";
import { shortHash } from "../policy/hash.ts";
import { ALLOWED } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import {
  type AddressRules,
  createAddressRules,
  createSiteLookup,
  ruleForAnySite,
  type SiteLookup,
} from "../registry/address-rules.ts";
import { type Privileges, privilegesOf } from "../registry/privileges.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { createRemovals, type Removals } from "../registry/removals.ts";
import type { Config } from "../registry/schemas.ts";
import { addressMark, type SiteState } from "../store/types.ts";

export type Rules = {
  config: Config;
  now: number;
  sites: SiteLookup<Site>;
  removals: Removals;
  of: (site: Pick<Site, "url" | "exclude">) => AddressRules;
};

/** All that holds for one site's records. */
export type SiteRules = Pick<Rules, "removals" | "now"> & {
  url: string;
  rule: (url: URL) => Ruling;
  /** The rest is missing while the site's file cannot be read. What that file said before then holds still. */
  inForce?: AddressRules["inForce"];
  privileges?: Privileges;
  /** The ids of the patterns that each name one page, by the mark of its address. */
  excludedPages?: Map<string, string>;
  hasExclusions?: boolean;
};

export function rulesOf({ config, sites, removals: list, withheld = [] }: Registry, now: number): Rules {
  const removals = createRemovals(list);
  // The pages of a withheld site do not fall to the site around it.
  const boundaries = createSiteLookup([...withheld.flatMap(({ url }) => (url ? { url } : [])), ...sites]);
  const bySite = new WeakMap<object, AddressRules>();
  return {
    config,
    now,
    sites: createSiteLookup(sites),
    removals,
    of(site) {
      const rules = bySite.get(site) ?? createAddressRules(site, boundaries, removals);
      bySite.set(site, rules);
      return rules;
    },
  };
}

/** For a site whose file cannot be read. */
export function removalsAlone(url: string, { removals, now }: Pick<Rules, "removals" | "now">): SiteRules {
  return { url, removals, now, rule: (address) => ruleForAnySite(address, removals) };
}

export function rulesForSite(
  site: Site,
  { verification }: SiteState,
  rules: Rules,
  robots: (address: string) => Ruling = () => ALLOWED,
): SiteRules {
  const { removals, now } = rules;
  const own = rules.of(site);
  const pages = site.exclude.flatMap((pattern): [string, string][] => {
    const page = pageNamedBy(pattern, site.url);
    return page ? [[addressMark(page.href), shortHash(pattern)]] : [];
  });
  return {
    url: site.url,
    removals,
    now,
    rule(url) {
      const ruling = own.rule(url);
      // A sitemap or feed may lie elsewhere on the host, where removals and robots.txt hold too.
      const isElsewhere = !ruling.allowed && ruling.reason === "off-site";
      const general = isElsewhere ? ruleForAnySite(url, removals) : ruling;
      if (!general.allowed) return general;
      const byRobots = robots(url.href);
      return byRobots.allowed ? ruling : byRobots;
    },
    inForce: own.inForce,
    privileges: privilegesOf(site, rules.config, verification, now),
    excludedPages: new Map(pages),
    hasExclusions: site.exclude.length > 0,
  };
}

/** Changes whenever the registry asks something else of a site's records. */
export function rulesHashOf(site: Site, { verification }: SiteState, rules: Rules): string {
  const privileges = privilegesOf(site, rules.config, verification, rules.now);
  return shortHash(JSON.stringify([rules.of(site).fingerprint, privileges]));
}

/** A sitemap or feed may lie elsewhere on the site's host. */
export function asListingRuling(ruling: Ruling): Ruling {
  return !ruling.allowed && ruling.reason === "off-site" ? ALLOWED : ruling;
}

/**
 * The ruling on the site's own address, or on the one that it redirects to. A start page that is left out by itself is
 * still read for its links. Only the site's own address may be kept in spite of a removal.
 */
export function asStartPageRuling(url: URL, siteUrl: string, rule: (url: URL) => Ruling): Ruling {
  const ruling = rule(url);
  if (ruling.allowed) return ruling;
  const isOwnAddress = pageKey(url) === pageKey(new URL(siteUrl));
  const isLeftOut = ruling.reason === "excluded" || (ruling.reason === "removed" && isOwnAddress);
  return isLeftOut && rule(new URL("any-other-page", url)).allowed ? ALLOWED : ruling;
}
