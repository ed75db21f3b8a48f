import { type DetailsFile, detailsPath, type SiteDetails } from "../../pipeline/publish/details.ts";
import { fetchJson } from "./dom.ts";

/** `base` is the search site's root path. The pages come with their whole addresses. */
export async function fetchDetails(base: string, id: string): Promise<Omit<SiteDetails, "prefix">> {
  const found = (await fetchJson<DetailsFile>(base + detailsPath(id)))[id];
  if (!found) throw new Error(`${id} is no longer in the directory.`);
  const { prefix, pages, details } = found;
  return { details, pages: pages.map(([end, ...rest]) => [prefix + end, ...rest]) };
}
