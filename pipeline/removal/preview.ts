/** What a new removal will do to the stored pages, for the operator to see. It changes nothing. */
import { existsSync } from "node:fs";
import { sameFolderKey } from "../policy/same-page.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { restrictByRemovals } from "../store/restrict-site.ts";
import { openStore } from "../store/store.ts";

export type Preview = {
  /** A listed site holds the address or lies below it. */
  isListed: boolean;
  /** Data of such a site is stored, so that the rest could be told. */
  isStored: boolean;
  /** A stored record is at the address or below it. */
  matches: boolean;
  /** The indexed page that the address redirects to or otherwise gives way to, and that stays. */
  leadsTo?: string;
  /** Indexed pages at other addresses that go with it, since they have the same content. */
  copies: string[];
};

/** The listed sites that may hold the page, or anything of the folder, in whichever spelling it was typed. */
export function sitesConcerned(url: URL, wholeSite: boolean, sites: Site[]): Site[] {
  const key = sameFolderKey(url);
  return sites.filter((site) => {
    const own = sameFolderKey(new URL(site.url));
    return key.startsWith(own) || (wholeSite && own.startsWith(key));
  });
}

export function previewRemoval(
  url: URL,
  wholeSite: boolean,
  { dataDir, sites }: Pick<Registry, "dataDir" | "sites">,
): Preview {
  const removals = createRemovals([wholeSite ? { site: url.href } : { page: url.href }]);
  const affected = sitesConcerned(url, wholeSite, sites);
  const preview: Preview = { isListed: affected.length > 0, isStored: false, matches: false, copies: [] };
  const store = openStore(dataDir);
  for (const site of affected.filter(({ id }) => existsSync(store.fileOf(id)))) {
    const stored = store.read(site.id);
    const covered = new Set(stored.records.filter((record) => removals.covers(new URL(record.url))));
    const { records } = restrictByRemovals(site.url, stored, { removals, now: 0 });
    const remaining = new Set(records.flatMap((record) => (record.entry ? record.url : [])));
    preview.isStored = true;
    preview.matches ||= covered.size > 0;
    if (!wholeSite) preview.leadsTo ??= [...covered].find(({ sameAs }) => sameAs && remaining.has(sameAs))?.sameAs;
    for (const record of stored.records) {
      if (record.entry && !record.entry.type && !covered.has(record) && !remaining.has(record.url))
        preview.copies.push(record.url);
    }
  }
  return preview;
}
