/** Applies the registry to the stored files, without a crawl: removals, exclusions, delisted sites and ended claims. */
import { existsSync } from "node:fs";
import { isWithin } from "../policy/address.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import type { WithheldSite } from "../registry/broken-files.ts";
import type { Problem } from "../registry/problems.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { activeSites } from "../registry/removals.ts";
import { keepHistory } from "../store/history.ts";
import { tryLock } from "../store/lock.ts";
import { openStore, type Store } from "../store/store.ts";
import { restrict, restrictAnew } from "./restrict.ts";
import { removalsAlone, rulesHashOf, rulesOf } from "./rules.ts";

function anyPageOf(store: Store, id: string): URL | undefined {
  const page = store.read(id).records.find(({ listing }) => !listing);
  return page && new URL(page.url);
}

/** The withheld site that stored data belongs to. Its file may have been renamed by the change that broke it. */
function withheldOwner(id: string, { withheld = [] }: Registry, store: Store): WithheldSite | undefined {
  const named = withheld.find((site) => site.id === id.normalize("NFC"));
  const renamed = named ? [] : withheld.filter((site) => !existsSync(store.fileOf(site.id)));
  const page = renamed.length > 0 ? anyPageOf(store, id) : undefined;
  return named ?? renamed.find(({ url }) => page && (!url || isWithin(page, new URL(url))));
}

/** Hands the data of a site whose file was renamed on to its new id. The caller holds the store's lock. */
export function followRenames(registry: Registry, store: Store, among: Site[] = activeSites(registry)): void {
  const stored = new Set(store.ids());
  const listed = new Set([...registry.sites, ...(registry.withheld ?? [])].map(({ id }) => id));
  const newcomers = new Set(among.filter(({ id }) => !stored.has(id)).map(({ id }) => id));
  const { siteOf } = createSiteLookup(registry.sites);
  for (const id of stored) {
    if (listed.has(id.normalize("NFC")) || newcomers.size === 0) continue;
    const page = anyPageOf(store, id);
    const heir = page && siteOf(page)?.id;
    if (heir && newcomers.delete(heir)) store.rename(id, heir);
  }
}

/**
 * Rewrites or deletes the files of the given sites (by default, all) and returns the number of entries erased.
 * The caller holds the store's lock.
 */
export function eraseForbidden(registry: Registry, store: Store, now: number, ids?: string[]): number {
  if (!ids) followRenames(registry, store);
  const rules = rulesOf(registry, now);
  const sites = new Map(registry.sites.map((site) => [site.id, site]));
  // All first lines are read before anything is changed, so that a newer format stops this with nothing touched.
  const summaries = (ids ?? store.ids()).map((id) => ({ id, ...store.summary(id) }));

  let erased = 0;
  for (const { id, state, indexed } of summaries) {
    const site = sites.get(id.normalize("NFC"));
    const owner = site ?? withheldOwner(id, registry, store);
    const url = owner && (owner.url ?? `${anyPageOf(store, id)?.origin ?? "http://unknown.invalid"}/`);
    if (!url || rules.removals.coversSite(new URL(url))) {
      store.delete(id);
      keepHistory(store, state.history, now);
      erased += indexed;
      continue;
    }
    const needsRewriting = store.needsRewriting(id);
    if (site && !needsRewriting && state.appliedRules === rulesHashOf(site, state, rules)) continue;
    const stored = store.read(id);
    const kept = site
      ? restrictAnew(site, stored, rules)
      : restrict({ ...stored, state: { ...stored.state, appliedRules: undefined } }, removalsAlone(url, rules));
    // The lines of a damaged file that cannot be read may hold what was removed.
    if (kept.changed || needsRewriting || kept.state.damaged) store.write(id, kept);
    erased += kept.erased;
  }
  return erased;
}

export function damagedFiles(dataDir: string): Problem[] {
  const store = openStore(dataDir);
  return store.ids().flatMap((id) => store.damageOf(id) ?? []);
}

/** Undefined while a crawl holds the lock. That erases the same things itself, within a second. */
export function eraseUnlessCrawling(registry: Registry): number | undefined {
  const store = openStore(registry.dataDir);
  if (!existsSync(store.folder)) return 0;
  using lock = tryLock(store.folder);
  return lock ? eraseForbidden(registry, store, Date.now()) : undefined;
}
