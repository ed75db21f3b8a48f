import type { PageDocument } from "../document.ts";
import { hasRelation } from "../links.ts";
import { placeOfElement } from "../place.ts";
import { tidy } from "../wording.ts";

/** More than these are the tag cloud of the whole site. */
const MAX_LABELS = 15;

/** The tags and categories that a post links to as its own. They hold where its list pages cannot be crawled. */
export function readOwnLabels({ $, all }: PageDocument): string[] {
  const links = all("a").filter((link) => hasRelation(link, "tag") || hasRelation(link, "category"));
  if (links.length > MAX_LABELS) return [];
  return links.filter((link) => placeOfElement(link) === "content").map((link) => tidy($(link).text()));
}
