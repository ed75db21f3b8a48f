/** Writes the files of a removal. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { hashName } from "../analysis/names.ts";
import { plainAddress, siteId } from "../policy/address.ts";
import { sha256, shortHash } from "../policy/hash.ts";
import { createRemovals, hashForWords, textsToHash } from "../registry/removals.ts";
import type { RemovalFields } from "../registry/schemas.ts";
import { writeAtomically } from "../store/atomic.ts";

export type RemovalRequest = {
  url: URL;
  wholeSite: boolean;
  hashed: boolean;
  /** Only these words go, and the page or site stays. Such a removal is always hashed. */
  words?: string[];
};

/** What the request needs beyond the removals that stand. */
function missingRemovals(
  { url, wholeSite, hashed, words }: RemovalRequest,
  standing: RemovalFields[],
): RemovalFields[] {
  const texts = textsToHash(url, wholeSite);
  const forAllSpellings = texts.at(-1) ?? "";
  if (words) {
    const target = hashForWords(forAllSpellings);
    const wanted = hashName(words, target);
    const written = new Set(standing.flatMap((removal) => (removal.sha256 === target && removal.words) || []));
    return wanted.every((hash) => written.has(hash)) ? [] : [{ sha256: target, words: wanted }];
  }
  // An owner may lift a removal that names its address, so such a one does not settle a request about a person.
  const settling = standing.filter((removal) => !removal.words && (!hashed || removal.sha256));
  const before = createRemovals(settling);
  if (before.coversSite(url)) return [];
  if (!hashed) return wholeSite ? [{ site: url.href }] : before.covers(url) ? [] : [{ page: url.href }];
  const missing = texts.map(sha256).filter((hash) => !settling.some((removal) => removal.sha256 === hash));
  return missing.includes(sha256(forAllSpellings)) ? missing.map((hash) => ({ sha256: hash })) : [];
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
