/** The registry, prepared for being applied to stored records. */
import { shortHash } from "../policy/hash.ts";
import { type AddressRules, createAddressRules, createSiteLookup, type SiteLookup } from "../registry/address-rules.ts";
import { privilegesOf } from "../registry/privileges.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { createRemovals, type Removals } from "../registry/removals.ts";
import type { Config } from "../registry/schemas.ts";
import { FORMAT } from "./format.ts";
import type { SiteState } from "./types.ts";

export type Rules = {
  config: Config;
  now: number;
  sites: SiteLookup<Site>;
  removals: Removals;
  of: (site: Pick<Site, "url" | "exclude">) => AddressRules;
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

/** Changes whenever the registry demands something else of a site's records. */
export function fingerprintOf(site: Site, { verification }: SiteState, rules: Rules): string {
  const privileges = privilegesOf(site, rules.config, verification, rules.now);
  return shortHash(JSON.stringify([FORMAT, rules.of(site).fingerprint, privileges]));
}
