/** A mistake in one site's file must not hold up the owners of other sites, least of all their removals. */
import { join, relative } from "node:path";
import { bareHost } from "../policy/address.ts";
import { readYamlFile } from "../registry/files.ts";
import type { Problem } from "../registry/problems.ts";
import { hasUnreadableFolder, type Reading, type Registry } from "../registry/registry.ts";
import { siteSchema } from "../registry/schemas.ts";
import type { FileChange } from "./changes.ts";

type Files = Omit<Reading, "config">;

/** Whether a broken or second file may be about this address's host, so that nothing tells who owns what there. */
export function isHostUnclear(address: string, base: Pick<Registry, "withheld" | "duplicates">): boolean {
  const { withheld = [], duplicates = [] } = base;
  const unclear = [...withheld, ...duplicates.map(({ file }) => readYamlFile(file, siteSchema).value)];
  return unclear.some((site) => !site?.url || bareHost(new URL(site.url)) === bareHost(new URL(address)));
}

function addressesChanged({ dataDir, sites, removals }: Files, changes: FileChange[]): string[] {
  const files = new Set(changes.map(({ path }) => join(dataDir, path)));
  const ids = new Set(changes.flatMap(({ path }) => /^media\/([^/]+)\//.exec(path)?.[1] ?? []));
  return [
    ...sites.flatMap(({ file, id, url }) => (files.has(file) || ids.has(id) ? url : [])),
    ...removals.flatMap(({ file, site, page }) => (files.has(file) ? (site ?? page ?? []) : [])),
  ];
}

/** Whether the base's mistakes lie in a changed file, or on a host that the changes are about. */
export function touchesMistakes(base: Files, head: Files, changes: FileChange[]): boolean {
  const changed = new Set(changes.map(({ path }) => join(base.dataDir, path)));
  if (hasUnreadableFolder(base) || base.problems.some(({ file }) => changed.has(file))) return true;
  const addresses = new Set([...addressesChanged(base, changes), ...addressesChanged(head, changes)]);
  return addresses.values().some((address) => isHostUnclear(address, base));
}

/** The problems in files that had none before the request. */
export function newProblems(base: Files, head: Files): Problem[] {
  const known = new Set(base.problems.map(({ file }) => relative(base.dataDir, file)));
  return head.problems.filter(({ file }) => !known.has(relative(head.dataDir, file)));
}
