/** To be deleted once nothing imports it: use site-lookup.ts, removals.ts and address-rules.ts. */
import { type AddressRules, createAddressRules } from "./address-rules.ts";
import type { RemovalFields } from "./removal-schema.ts";
import { createRemovals } from "./removals.ts";
import type { SiteFields } from "./schemas.ts";
import { createSiteLookup } from "./site-lookup.ts";

type Listed = Pick<SiteFields, "url" | "exclude">;

export type SiteScope = AddressRules;

export type Scope<S extends Listed> = {
  siteOf: (url: URL) => S | undefined;
  isShared: (url: URL) => boolean;
  isRemoved: (url: URL) => boolean;
  isRemovedSite: (url: URL) => boolean;
  of: (site: S) => SiteScope;
};

export function createScope<S extends Listed>(sites: S[], list: RemovalFields[]): Scope<S> {
  const [lookup, removals] = [createSiteLookup(sites), createRemovals(list)];
  return {
    ...lookup,
    isRemoved: removals.covers,
    isRemovedSite: removals.coversSite,
    of: (site) => createAddressRules(site, lookup, removals),
  };
}
