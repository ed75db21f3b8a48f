import { type DetailsFile, detailsPath, type SiteDetails } from "../../pipeline/publish/details.ts";
import { base } from "./common.ts";
import { fetchJson } from "./dom.ts";

/** The pages come with their whole addresses. */
export async function fetchDetails(id: string): Promise<Omit<SiteDetails, "prefix">> {
  const found = (await fetchJson<DetailsFile>(base + detailsPath(id)))[id];
  if (!found) throw new Error(`${id} is no longer in the directory.`);
  return { ...found, pages: found.pages.map(([end, ...rest]) => [found.prefix + end, ...rest]) };
}
