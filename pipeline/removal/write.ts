/** Writes the files of a removal. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { plainAddress, siteId } from "../policy/address.ts";
import { sha256, shortHash } from "../policy/hash.ts";
import { createRemovals, textsToHash } from "../registry/removals.ts";
import type { RemovalFields } from "../registry/schemas.ts";
import { writeAtomically } from "../store/atomic.ts";
import { nameRemoval } from "./names.ts";

export type RemovalRequest = {
  url: URL;
  wholeSite: boolean;
  hashed: boolean;
  /** Only these words go, and the page or site stays. Such a removal is always hashed. */
  words?: string[];
};

/** What the request needs beyond the removals that stand. */
function missingRemovals(request: RemovalRequest, standing: RemovalFields[]): RemovalFields[] {
  const { url, wholeSite, hashed, words } = request;
  if (words) {
    const wanted = nameRemoval(words, url, wholeSite);
    const written = new Set(standing.flatMap((removal) => (removal.sha256 === wanted.sha256 && removal.words) || []));
    return wanted.words.every((hash) => written.has(hash)) ? [] : [wanted];
  }
  // An owner may lift a removal that names its address, so such a one does not settle a request about a person.
  const settling = standing.filter((removal) => !removal.words && (!hashed || removal.sha256));
  const before = createRemovals(settling);
  if (before.coversSite(url)) return [];
  if (!hashed) return wholeSite ? [{ site: url.href }] : before.covers(url) ? [] : [{ page: url.href }];
  const hashes = textsToHash(url, wholeSite).map(sha256);
  const missing = hashes.filter((hash) => !settling.some((removal) => removal.sha256 === hash));
  // The last hash covers all spellings.
  return missing.at(-1) === hashes.at(-1) ? missing.map((hash) => ({ sha256: hash })) : [];
}

function freeFile(dataDir: string, { url, wholeSite }: RemovalRequest, fields: RemovalFields): string {
  const publicName = wholeSite ? siteId(url) : `${siteId(url)}-${shortHash(plainAddress(url)).slice(0, 6)}`;
  const name = fields.sha256 ? `private-${fields.words ? "words-" : ""}${fields.sha256.slice(0, 12)}` : publicName;
  for (let number = 1; ; number++) {
    const stem = join(dataDir, "removals", number === 1 ? name : `${name}-${number}`);
    if (![".yaml", ".yml"].some((ending) => existsSync(stem + ending))) return `${stem}.yaml`;
  }
}

/** Returns the new files: none where a removal covers the request already. */
export function writeRemoval(dataDir: string, request: RemovalRequest, standing: RemovalFields[]): string[] {
  return missingRemovals(request, standing).map((fields) => {
    const file = freeFile(dataDir, request, fields);
    writeAtomically(file, stringify(fields, { lineWidth: 0 }));
    return file;
  });
}
