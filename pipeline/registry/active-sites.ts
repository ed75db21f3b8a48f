import type { Registry, Site } from "./registry.ts";
import { createRemovals } from "./removals.ts";

/** The sites that no removal covers. */
export function activeSites({ sites, removals }: Pick<Registry, "sites" | "removals">): Site[] {
  const { coversSite } = createRemovals(removals);
  return sites.filter(({ url }) => !coversSite(new URL(url)));
}
