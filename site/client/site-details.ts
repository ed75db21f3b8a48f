import type { SiteDetails } from "../content/types.ts";
import { detailsPath } from "../lib/paths.ts";
import { fetchJson } from "./dom.ts";

/** `base` is the search site's root path. The pages come with their whole addresses. */
export async function fetchDetails(base: string, id: string): Promise<Omit<SiteDetails, "prefix">> {
  const { prefix, pages, details } = await fetchJson<SiteDetails>(base + detailsPath(id));
  return { details, pages: pages.map(([rest, title]) => [prefix + rest, title]) };
}
