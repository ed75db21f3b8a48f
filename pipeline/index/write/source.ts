/** Where a build gets its sites from. A source is plain data, so that each thread can open it for itself. */
import type { PublishedSite } from "../../catalog/types.ts";

export type SiteSource = PublishedSite[];

/** A site that has not been read yet. It may turn out to have fewer pages, or not to be published at all. */
export type UnreadSite = { expectedPages(): number; read(): PublishedSite | undefined };

export function openSource(source: SiteSource): UnreadSite[] {
  return source.map((site) => ({ expectedPages: () => site.pages.length, read: () => site }));
}
