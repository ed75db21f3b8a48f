import type { SiteDetails } from "../content/types.ts";
import { detailsPath } from "../lib/paths.ts";
import { fetchJson } from "./dom.ts";

/** `base` is the search site's root path. The pages come with their whole addresses. */
export function fetchDetails(base: string, id: string): Promise<SiteDetails> {
  return fetchJson<SiteDetails>(base + detailsPath(id));
}
