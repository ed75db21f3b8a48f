/** Several files for one site become one site, so that a second file neither lifts an exclusion nor gains a privilege. */
import { isDeepStrictEqual } from "node:util";
import { siteId, siteKey } from "../policy/address.ts";
import { SHOW } from "../policy/limits.ts";
import type { Named } from "./files.ts";
import type { Problem } from "./problems.ts";
import type { SiteFields } from "./schemas.ts";

type SiteFile = Named<SiteFields>;

/** How far a file's name agrees with the one that `findling add` would give it. */
function agreement({ id, url }: SiteFile): number {
  const usual = siteId(new URL(url));
  if (id === usual) return Infinity;
  return [...`${id.toLowerCase()}\n`].findIndex((letter, index) => letter !== usual[index]);
}

function merge(first: SiteFile, files: SiteFile[]): SiteFile {
  const lengths = files.flatMap(({ excerptLength }) => excerptLength ?? []);
  const shortest = Math.min(...lengths, first.excerptLength ?? SHOW.excerptLength);
  const restricted = {
    ...first,
    exclude: [...new Set(files.flatMap(({ exclude }) => exclude))],
    excerptLength: lengths.length > 0 ? shortest : undefined,
  };
  if (agreement(first) === Infinity) return restricted;
  // Nothing tells which file is the real one, so the site gets only what all of them give it.
  const haveOneOwner = files.every(({ owner }) => isDeepStrictEqual(owner, first.owner));
  return {
    ...restricted,
    maxPages: Math.min(...files.map(({ maxPages }) => maxPages)),
    owner: haveOneOwner ? first.owner : undefined,
    aiSummaries: files.every(({ aiSummaries }) => aiSummaries),
  };
}

export function mergeDuplicates(files: SiteFile[], duplicates: Problem[]): SiteFile[] {
  const groups = Map.groupBy(files, ({ url }) => siteKey(new URL(url)));
  return Array.from(groups.values(), (group) => {
    const first = group.reduce((best, file) => (agreement(file) > agreement(best) ? file : best));
    for (const { file, lineOf } of group.filter((other) => other !== first)) {
      const message = `lists the same site as ${first.file}, and can only restrict it. Keep one of the two.`;
      duplicates.push({ file, line: lineOf(["url"]), message });
    }
    return group.length > 1 ? merge(first, group) : first;
  });
}
