/** What the registry says about an address of one site: whether it is the site's own, excluded or removed. */
import { bareHost, enclosingKeys, enclosingSiteKeys, siteKey } from "../policy/address.ts";
import { contactDataIn } from "../policy/contact-data.ts";
import { exclusionFinder } from "../policy/exclusions.ts";
import { shortHash } from "../policy/hash.ts";
import { ALLOWED, refuse } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import { readable } from "../policy/same-page.ts";
import type { Removals } from "./removals.ts";
import type { SiteFields } from "./schemas.ts";

/** Which listed site an address belongs to. */
export type SiteLookup<S> = {
  /** The listed site with the longest path that holds the address. */
  siteOf: (url: URL) => S | undefined;
  /** A site is listed at a path of this host. */
  isShared: (url: URL) => boolean;
  /** The keys of the sites that are listed below this address. */
  keysBelow: (url: URL) => string[];
};

export function createSiteLookup<S extends { url: string }>(sites: S[]): SiteLookup<S> {
  const siteByKey = new Map(sites.map((site) => [siteKey(new URL(site.url)), site]));
  const nested = [...siteByKey.keys()].flatMap((key) =>
    enclosingKeys(key)
      .slice(1)
      .map((outer) => ({ key, outer })),
  );
  const byOuterKey = Map.groupBy(nested, ({ outer }) => outer);
  const isShared = (url: URL): boolean => byOuterKey.has(`${bareHost(url)}/`);
  return {
    siteOf(url) {
      const key = isShared(url) && enclosingSiteKeys(url).find((candidate) => siteByKey.has(candidate));
      return siteByKey.get(key || `${bareHost(url)}/`);
    },
    isShared,
    keysBelow: (url) => byOuterKey.get(siteKey(url))?.map(({ key }) => key) ?? [],
  };
}

export type AddressRules = {
  rule: (url: URL) => Ruling;
  /** Whether the exclusion, removal or nested site that a ruling named is still there. */
  inForce: (ruleId: string) => boolean;
  /** Changes whenever `rule` may answer differently. */
  fingerprint: string;
};

/** What holds for an address whichever site it belongs to. */
export function ruleForAnySite(url: URL, removals: Removals): Ruling {
  const ruleId = removals.ruleIdOf(url);
  if (ruleId) return { ...refuse("removed"), ruleId };
  return contactDataIn(readable(url.pathname + url.search)).length > 0 ? refuse("personal-data") : ALLOWED;
}

export function createAddressRules(
  site: Pick<SiteFields, "url" | "exclude">,
  sites: SiteLookup<{ url: string }>,
  removals: Removals,
): AddressRules {
  const root = new URL(site.url);
  const key = siteKey(root);
  const ruleIds = new Set([...site.exclude, ...sites.keysBelow(root)].map(shortHash));
  const findExclusion = exclusionFinder(site.exclude);

  return {
    rule(url) {
      const holder = sites.siteOf(url);
      if (holder?.url !== site.url) {
        const other = holder && siteKey(new URL(holder.url));
        return { ...refuse("off-site"), ruleId: other?.startsWith(key) ? shortHash(other) : undefined };
      }
      const general = ruleForAnySite(url, removals);
      const pattern = general.allowed ? findExclusion(url) : undefined;
      return pattern ? { ...refuse("excluded", `exclude: ${pattern}`), ruleId: shortHash(pattern) } : general;
    },
    inForce: (ruleId) => ruleIds.has(ruleId) || removals.ruleIds.has(ruleId),
    fingerprint: shortHash([key, ...ruleIds, removals.fingerprintFor(root)].join()),
  };
}
