/** What the registry says about an address of one site: whether it is the site's own, excluded or removed. */
import { siteKey } from "../policy/address.ts";
import { contactDataIn } from "../policy/contact-data.ts";
import { exclusionFinder } from "../policy/exclusions.ts";
import { shortHash } from "../policy/hash.ts";
import { ALLOWED, refuse } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import { readable } from "../policy/same-page.ts";
import type { Removals } from "./removals.ts";
import type { SiteFields } from "./schemas.ts";
import type { SiteLookup } from "./site-lookup.ts";

export type AddressRules = {
  rule: (url: URL) => Ruling;
  /** Whether the exclusion, removal or nested site that a ruling named is still there. */
  inForce: (prohibition: string) => boolean;
  /** Changes whenever `rule` may answer differently. */
  fingerprint: string;
};

/** What holds for an address whichever site it belongs to. */
export function ruleForAnySite(url: URL, removals: Removals): Ruling {
  const prohibition = removals.prohibitionOf(url);
  if (prohibition) return { ...refuse("removed"), prohibition };
  return contactDataIn(readable(url.pathname + url.search)).length > 0 ? refuse("personal-data") : ALLOWED;
}

export function createAddressRules(
  site: Pick<SiteFields, "url" | "exclude">,
  sites: SiteLookup<{ url: string }>,
  removals: Removals,
): AddressRules {
  const root = new URL(site.url);
  const key = siteKey(root);
  const prohibitions = new Set([...site.exclude, ...sites.keysBelow(root)].map(shortHash));
  const findExclusion = exclusionFinder(site.exclude);

  return {
    rule(url) {
      const holder = sites.siteOf(url);
      if (holder?.url !== site.url) {
        const other = holder && siteKey(new URL(holder.url));
        return { ...refuse("off-site"), prohibition: other?.startsWith(key) ? shortHash(other) : undefined };
      }
      const general = ruleForAnySite(url, removals);
      const pattern = general.allowed ? findExclusion(url) : undefined;
      return pattern ? { ...refuse("excluded", `exclude: ${pattern}`), prohibition: shortHash(pattern) } : general;
    },
    inForce: (prohibition) => prohibitions.has(prohibition) || removals.prohibitions.has(prohibition),
    fingerprint: shortHash([key, ...prohibitions, removals.fingerprintFor(root)].join()),
  };
}
