/** The other addresses at which the last crawl met a page: redirects, canonicals and copies. */
import { pageKey } from "../policy/address.ts";
import type { Registry } from "../registry/registry.ts";
import { createScope } from "../registry/scope.ts";
import { openStore } from "../store/store.ts";

export type Aliases = {
  others: URL[];
  /** The address only leads to the site's start page, as dead addresses often do. That one is left alone. */
  leadsToStartPage?: boolean;
};

const keyOf = (address: string): string => pageKey(new URL(address));

export function aliasesOf(page: URL, { dataDir, sites }: Pick<Registry, "dataDir" | "sites">): Aliases {
  const site = createScope(sites, []).siteOf(page);
  if (!site) return { others: [] };
  const { visits } = openStore(dataDir).read(site.id);
  const byKey = new Map(visits.map((visit) => [keyOf(visit.url), visit]));
  const leadingTo = Map.groupBy(visits, ({ twinOf }) => twinOf && keyOf(twinOf));
  const start = byKey.get(keyOf(site.url));
  const startPages = new Set([start, start?.twinOf && byKey.get(keyOf(start.twinOf))]);

  const { isRemoved } = createScope([], [{ page: page.href }]);
  const found = new Set(visits.filter(({ url }) => isRemoved(new URL(url))));
  let leadsToStartPage = false;
  for (const visit of found) {
    const original = visit.twinOf ? byKey.get(keyOf(visit.twinOf)) : undefined;
    if (original && startPages.has(original) && !startPages.has(visit)) leadsToStartPage = true;
    else if (original) found.add(original);
    // Many unrelated addresses lead to a start page, by a redirect or by a careless canonical.
    const twins = startPages.has(visit) ? [] : (leadingTo.get(keyOf(visit.url)) ?? []);
    for (const twin of twins) found.add(twin);
  }
  return { others: [...found].map(({ url }) => new URL(url)), leadsToStartPage };
}
