/** Writes the removal of a page or a site, and erases what is stored of it. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { plainAddress, siteId, siteKey } from "../policy/address.ts";
import { sha256, shortHash } from "../policy/hash.ts";
import type { Registry } from "../registry/registry.ts";
import type { RemovalFields } from "../registry/removal-schema.ts";
import { createScope, hashedSiteText, spellings } from "../registry/scope.ts";
import { writeAtomically } from "../store/atomic.ts";
import { type Aliases, aliasesOf } from "./aliases.ts";
import { attempt, type Erased, eraseRemoved } from "./erase.ts";

export type RemovalRequest = { url: URL; wholeSite: boolean; hashed: boolean };

export type Removed = Pick<Aliases, "leadsToStartPage"> &
  Erased & {
    /** The address that was asked for comes first. `files` is empty where a removal covered it already. */
    addresses: { url: URL; files: string[] }[];
  };

/** A hash cannot be folded when it is read, as an address is, so the folded spelling gets a hash of its own. */
function removalsFor({ url, wholeSite, hashed }: RemovalRequest): RemovalFields[] {
  if (!hashed) return [wholeSite ? { site: url.href } : { page: url.href }];
  const texts = wholeSite ? [hashedSiteText(siteKey(url))] : spellings(url).slice(0, 2);
  return [...new Set(texts)].map((text) => ({ sha256: sha256(text) }));
}

function freeFile(dataDir: string, { url, wholeSite }: RemovalRequest, fields: RemovalFields): string {
  const publicName = wholeSite ? siteId(url) : `${siteId(url)}-${shortHash(plainAddress(url)).slice(0, 6)}`;
  const name = fields.sha256 ? `private-${fields.sha256.slice(0, 12)}` : publicName;
  for (let number = 1; ; number++) {
    const stem = join(dataDir, "removals", number === 1 ? name : `${name}-${number}`);
    if (![".yaml", ".yml"].some((ending) => existsSync(stem + ending))) return `${stem}.yaml`;
  }
}

/** Nothing that is wrong with other files keeps the removal from being written. */
export function remove(registry: Omit<Registry, "config">, request: RemovalRequest): Removed {
  const { url, wholeSite, hashed } = request;
  // An owner may lift a removal that names its address, so such a one does not settle a request about a person.
  const standing: RemovalFields[] = registry.removals.filter((removal) => !hashed || removal.sha256);
  const before = createScope([], standing);
  const hashes = new Set(standing.flatMap((removal) => removal.sha256 ?? []));
  const own = createScope([], removalsFor(request));

  function missingFor(address: URL): RemovalFields[] {
    const wanted = removalsFor({ ...request, url: address });
    if (before.isRemovedSite(address)) return [];
    if (wholeSite) return wanted;
    if (!hashed) return before.isRemoved(address) ? [] : wanted;
    const missing = wanted.filter((fields) => !hashes.has(fields.sha256 ?? ""));
    // The folded spelling comes last, and covers all others.
    return missing.at(-1) === wanted.at(-1) ? missing : [];
  }

  function write(address: URL): Removed["addresses"][number] {
    const files = missingFor(address).map((fields) => {
      const file = freeFile(registry.dataDir, { ...request, url: address }, fields);
      writeAtomically(file, stringify(fields, { lineWidth: 0 }));
      if (fields.sha256) hashes.add(fields.sha256);
      return file;
    });
    return { url: address, files };
  }

  // The store is read before the first file is written, since a running crawl forgets the page as soon as it sees one.
  const unread: string[] = [];
  const aliases = wholeSite ? undefined : attempt(() => aliasesOf(url, registry), unread);
  const uncovered = new Map(
    aliases?.others.filter((other) => !own.isRemoved(other)).map((other) => [plainAddress(other), other]),
  );
  const addresses = [url, ...uncovered.values()].map(write);
  const { erased, problems } = eraseRemoved(registry.dataDir);
  return {
    addresses,
    leadsToStartPage: aliases?.leadsToStartPage,
    erased,
    problems: [...new Set([...unread, ...problems])],
  };
}
