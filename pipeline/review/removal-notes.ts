/** What the author and the operator should know about a request's new removals. It needs the base's data/crawl/. */
import { messageOf } from "../errors.ts";
import type { Registry, Removal } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { previewRemoval } from "../removal/preview.ts";
import type { Remark } from "./types.ts";

type Base = Pick<Registry, "dataDir" | "sites"> & Partial<Pick<Registry, "removals">>;

// Each one reads its site's stored data.
const MAX_COMPARED = 50;

function sentences(url: URL, wholeSite: boolean, base: Base): string[] {
  const { isListed, isStored, matches, leadsTo, copies, documents } = previewRemoval(url, wholeSite, base);
  if (!isListed) return ["This removal matches no stored page, since no listed site holds its address."];
  if (!isStored)
    return ["Nothing is stored here of this removal's site, so its address was not compared with any page."];
  const patternHint = url.pathname.includes("*") ? ' A removal takes no patterns: use "site" for a folder.' : "";
  return [
    ...(matches ? [] : [`This removal matches no stored page. Check the spelling of its address.${patternHint}`]),
    ...(leadsTo ? [`The address leads to ${leadsTo}, which stays in the index unless it is removed too.`] : []),
    ...copies.slice(0, 10).map((copy) => `${copy} has the same content, and stays out for as long as it has.`),
    ...documents.slice(0, 10).map((document) => `${document} goes too, since no other page links to it.`),
  ];
}

export function removalNotes(made: Removal[], base: Base): Remark[] {
  const standing = createRemovals(base.removals ?? []);
  return made.slice(0, MAX_COMPARED).flatMap(({ site, page, file, lineOf }): Remark[] => {
    const address = site ?? page;
    if (!address || standing.covers(new URL(address))) return [];
    const note = (message: string): Remark => ({ file, line: lineOf([]), kind: "note", message });
    try {
      return sentences(new URL(address), site !== undefined, base).map(note);
    } catch (error) {
      return [note(`This removal could not be compared with the stored pages: ${messageOf(error)}`)];
    }
  });
}
