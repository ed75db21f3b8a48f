/** Everything that the registry demands of one site's records. */
import { remembering } from "../extract/remembering.ts";
import { ALLOWED } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import { ruleForAnySite } from "../registry/address-rules.ts";
import { privilegesOf } from "../registry/privileges.ts";
import type { Site } from "../registry/registry.ts";
import type { Removals } from "../registry/removals.ts";
import type { Restrictions } from "./restrict.ts";
import type { Rules } from "./rules.ts";
import type { SiteState } from "./types.ts";

export type Demands = Restrictions & {
  /** The site's address. */
  url: string;
  removals: Removals;
  inForce: (prohibition: string) => boolean;
  hasExclusions: boolean;
};

/** The demands of the removals alone. What the site's file demanded before is taken to hold still. */
export function demandsOfRemovals(url: string, { removals, now }: Pick<Rules, "removals" | "now">): Demands {
  return {
    url,
    rule: remembering((address) => ruleForAnySite(new URL(address), removals)),
    mayNameSite: remembering((key) => !removals.covers(new URL(`http://${key}`))),
    now,
    removals,
    inForce: () => true,
    hasExclusions: true,
  };
}

export function demandsOf(site: Site, state: SiteState, rules: Rules, robots?: (address: string) => Ruling): Demands {
  const { rule, inForce } = rules.of(site);
  const general = demandsOfRemovals(site.url, rules);
  return {
    ...general,
    rule: remembering((address) => {
      const own = rule(new URL(address));
      if (!own.allowed && own.reason !== "off-site") return own;
      // A sitemap or feed may lie elsewhere on the host, where removals and robots.txt hold too.
      const rulings = [own.allowed ? own : general.rule(address), robots?.(address) ?? ALLOWED];
      return rulings.find(({ allowed }) => !allowed) ?? own;
    }),
    privileges: privilegesOf(site, rules.config, state.verification, rules.now),
    inForce,
    hasExclusions: site.exclude.length > 0,
  };
}
