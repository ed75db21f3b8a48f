/** Applies the registry to what is stored, without a crawl: removals, exclusions, delisted sites and ended claims. */

import { existsSync } from "node:fs";
import { shortHash } from "../policy/hash.ts";
import { ALLOWED, addCount, type SkipCounts } from "../policy/reasons.ts";
import { privilegesOf } from "../registry/privileges.ts";
import { activeSites, type Registry, type Site } from "../registry/registry.ts";
import type { Config } from "../registry/schemas.ts";
import { createScope, type Scope } from "../registry/scope.ts";
import { tryLock } from "./lock.ts";
import { type Restricted, type Restrictions, restrictVisits } from "./restrict.ts";
import { openStore, type Store } from "./store.ts";
import type { SiteState, StoredSite } from "./types.ts";

export type Rules = { config: Config; scope: Scope<Site>; now: number };

export function rulesOf({ config, sites, removals }: Registry, now: number): Rules {
  return { config, scope: createScope(sites, removals), now };
}

/** What the registry alone demands of a site's records, and a fingerprint that changes when that does. */
export function registryRestrictions(
  site: Site,
  state: SiteState,
  rules: Rules,
): Restrictions & { fingerprint: string } {
  const { rule, fingerprint } = rules.scope.of(site);
  const privileges = privilegesOf(site, rules.config, state.verification, rules.now);
  return {
    rule: (address) => rule(new URL(address)),
    mayNameSite: (key) => !rules.scope.isRemoved(new URL(`http://${key}`)),
    privileges,
    now: rules.now,
    fingerprint: shortHash(fingerprint + JSON.stringify(privileges)),
  };
}

export function countRefused(before: SkipCounts | undefined, refused: Restricted["refused"]): SkipCounts {
  const counts = { ...before };
  for (const { refusal, visit } of refused)
    if (!visit.listing && refusal.reason !== "off-site") addCount(counts, refusal.reason);
  return counts;
}

/** A site's stored data as far as the registry lets it be kept. */
export function restrictSite(
  site: Site,
  stored: StoredSite,
  rules: Rules,
): StoredSite & { erased: number; changed: boolean } {
  const { fingerprint, ...restrictions } = registryRestrictions(site, stored.state, rules);
  const alreadyApplied = stored.state.appliedRules === fingerprint;
  const { visits, refused, changed } = restrictVisits(
    stored.visits,
    alreadyApplied ? { ...restrictions, rule: () => ALLOWED, mayNameSite: () => true } : restrictions,
  );
  const unrecorded = countRefused(stored.state.unrecorded, refused);
  const movedTo =
    stored.state.movedTo && !rules.scope.isRemoved(new URL(stored.state.movedTo)) ? stored.state.movedTo : undefined;
  const erased = refused.filter(({ visit }) => visit.entry).length;
  return {
    state: { ...stored.state, unrecorded, movedTo, appliedRules: fingerprint },
    visits,
    erased,
    changed: changed || movedTo !== stored.state.movedTo,
  };
}

/** Hands the data of a site whose file was renamed on to its new id. The caller holds the store's lock. */
export function followRenames(registry: Registry, store: Store, among: Site[] = activeSites(registry)): void {
  const [stored, listed] = [new Set(store.ids()), new Set(registry.sites.map(({ id }) => id))];
  const newcomers = new Set(among.filter(({ id }) => !stored.has(id)).map(({ id }) => id));
  const { siteOf } = createScope(registry.sites, []);
  for (const id of stored) {
    if (listed.has(id.normalize("NFC")) || newcomers.size === 0) continue;
    const page = store.read(id).visits.find(({ listing }) => !listing);
    const heir = page && siteOf(new URL(page.url))?.id;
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
  const sites = new Map(activeSites(registry).map((site) => [site.id, site]));
  // All first lines are read before anything is changed, so that a newer format stops this with nothing touched.
  const summaries = (ids ?? store.ids()).map((id) => ({ id, ...store.summary(id) }));
  let erased = 0;
  for (const { id, state, indexed } of summaries) {
    const site = sites.get(id.normalize("NFC"));
    if (!site) {
      store.delete(id);
      erased += indexed;
    } else if (store.isInterrupted(id) || state.appliedRules !== registryRestrictions(site, state, rules).fingerprint) {
      const kept = restrictSite(site, store.read(id), rules);
      if (kept.changed || store.isInterrupted(id)) store.write(id, kept);
      erased += kept.erased;
    }
  }
  return erased;
}

/** A crawl that holds the lock erases the same things itself, within a second. */
export function eraseUnlessCrawling(registry: Registry): number {
  const store = openStore(registry.dataDir);
  if (!existsSync(store.folder)) return 0;
  using lock = tryLock(store.folder);
  return lock ? eraseForbidden(registry, store, Date.now()) : 0;
}
