/** Where a build gets its sites from. */
import { openCatalog } from "../../catalog/catalog.ts";
import type { PublishedSite } from "../../catalog/types.ts";
import { decodeRegistry, encodeRegistry } from "../../registry/portable.ts";
import type { Registry } from "../../registry/registry.ts";
import { openStore } from "../../store/store.ts";

export type SiteSource = PublishedSite[] | Registry;

/** A site before it is read. It may turn out to have fewer pages, or not to be published at all. */
export type ExpectedSite = { id: string; pageCount: number };

export const totalPages = (sites: ExpectedSite[]): number => sites.reduce((sum, { pageCount }) => sum + pageCount, 0);

/** A source that can be sent to another thread. A registry goes as bytes. */
export type PortableSource = SiteSource | Uint8Array;

export const toPortable = (source: SiteSource): PortableSource =>
  Array.isArray(source) ? source : encodeRegistry(source);

export function expectedSites(source: SiteSource): ExpectedSite[] {
  if (Array.isArray(source)) return source.map(({ id, pages }) => ({ id, pageCount: pages.length }));
  const store = openStore(source.dataDir);
  return openCatalog(source).sites.map(({ id }) => ({ id, pageCount: store.summary(id).indexed }));
}

/** Reads these sites, one at a time. */
export function* readSites(source: PortableSource, ids: Set<string>): Generator<PublishedSite> {
  if (Array.isArray(source)) return yield* source.filter(({ id }) => ids.has(id));
  const catalog = openCatalog(source instanceof Uint8Array ? decodeRegistry(source) : source);
  for (const site of catalog.sites) {
    const published = ids.has(site.id) && catalog.publish(site);
    if (published) yield published;
  }
}
