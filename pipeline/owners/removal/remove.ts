/** Writes the removal of a page or a site, and erases what is stored of it. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { plainAddress, siteId, siteKey } from "../../policy/address.ts";
import { sha256, shortHash } from "../../policy/hash.ts";
import { createScope, hashedSiteText } from "../../policy/scope.ts";
import { loadRegistry, type Registry } from "../../registry/registry.ts";
import type { RemovalFields } from "../../registry/schemas.ts";
import { writeAtomically } from "../../store/atomic.ts";
import { eraseForbidden } from "../../store/erase.ts";
import { tryLock } from "../../store/lock.ts";
import { openStore } from "../../store/store.ts";
import { type Aliases, aliasesOf } from "./aliases.ts";

export type RemovalRequest = { url: URL; wholeSite: boolean; hashed: boolean };

export type Removed = Pick<Aliases, "leadsToStartPage"> & {
  /** The address that was asked for comes first. `file` is missing where a removal covered it already. */
  addresses: { url: URL; file?: string }[];
  /** Missing where a crawl is running, which then does the erasing. */
  erased?: number;
};

function fieldsOf({ url, wholeSite, hashed }: RemovalRequest): RemovalFields {
  if (hashed) return { sha256: sha256(wholeSite ? hashedSiteText(siteKey(url)) : plainAddress(url)) };
  return wholeSite ? { site: url.href } : { page: url.href };
}

function freeFile(dataDir: string, { url, wholeSite }: RemovalRequest, fields: RemovalFields): string {
  const publicName = wholeSite ? siteId(url) : `${siteId(url)}-${shortHash(plainAddress(url)).slice(0, 6)}`;
  const name = fields.sha256 ? `private-${fields.sha256.slice(0, 12)}` : publicName;
  for (let number = 1; ; number++) {
    const stem = join(dataDir, "removals", number === 1 ? name : `${name}-${number}`);
    if (![".yaml", ".yml"].some((ending) => existsSync(stem + ending))) return `${stem}.yaml`;
  }
}

function erase(dataDir: string): number | undefined {
  const store = openStore(dataDir);
  if (!existsSync(store.folder)) return 0;
  using lock = tryLock(store.folder);
  return lock && eraseForbidden(loadRegistry(dataDir), store, Date.now());
}

export function remove(registry: Registry, request: RemovalRequest): Removed {
  const { url, wholeSite, hashed } = request;
  // An owner may lift a removal that names its address, so such a one does not settle a request about a person.
  const standing: RemovalFields[] = registry.removals.filter((removal) => !hashed || removal.sha256);
  const before = createScope([], standing);
  const own = createScope([], [fieldsOf(request)]);

  function write(address: URL): Removed["addresses"][number] {
    if (wholeSite ? before.isRemovedSite(address) : before.isRemoved(address)) return { url: address };
    const fields = fieldsOf({ ...request, url: address });
    const file = freeFile(registry.dataDir, { ...request, url: address }, fields);
    writeAtomically(file, stringify(fields, { lineWidth: 0 }));
    return { url: address, file };
  }

  // The store is read before the first file is written, since a running crawl forgets the page as soon as it sees one.
  const { others, leadsToStartPage }: Aliases = wholeSite ? { others: [] } : aliasesOf(url, registry);
  const uncovered = new Map(
    others.filter((other) => !own.isRemoved(other)).map((other) => [plainAddress(other), other]),
  );
  const addresses = [url, ...uncovered.values()].map(write);
  return { addresses, leadsToStartPage, erased: erase(registry.dataDir) };
}
