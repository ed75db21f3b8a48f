/** Where a build gets its sites from. A source is plain data, so that each thread can open it for itself. */
import { openCatalog } from "../../catalog/catalog.ts";
import type { PublishedSite } from "../../catalog/types.ts";
import type { Registry } from "../../registry/registry.ts";
import { openStore } from "../../store/store.ts";

export type SiteSource = PublishedSite[] | { registry: Registry; now: number };

/** A site that has not been read yet. It may turn out to have fewer pages, or not to be published at all. */
type UnreadSite = { expectedPages(): number; read(): PublishedSite | undefined };

export function openSource(source: SiteSource): UnreadSite[] {
  if (Array.isArray(source))
    return source.map((site) => ({ expectedPages: () => site.pages.length, read: () => site }));
  const [catalog, store] = [openCatalog(source.registry, source.now), openStore(source.registry.dataDir)];
  return catalog.sites.map((site) => ({
    expectedPages: () => store.summary(site.id).indexed,
    read: () => catalog.publish(site),
  }));
}
