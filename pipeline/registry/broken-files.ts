/** A file that cannot be read may forbid anything, so the site that it is about is withheld until the file is mended. */
import { lstatSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseAddress, siteKey } from "../policy/address.ts";
import { decodeText } from "../text.ts";
import { createSiteLookup } from "./address-rules.ts";
import { asFolder } from "./fields.ts";
import { type Folder, idOf, MAX_FILE_BYTES, type Named } from "./files.ts";
import type { Problem } from "./problems.ts";
import type { RemovalFields, SiteFields } from "./schemas.ts";

/** `url` is missing where not even that can be made out. */
export type WithheldSite = { id: string; url?: string };

type Usable = { sites: Named<SiteFields>[]; removals: Named<RemovalFields>[]; withheld: WithheldSite[] };
type BrokenFile = { file: string; id: string; text: string };

function readBroken(problems: Problem[]): BrokenFile[] {
  return [...new Set(problems.map(({ file }) => file))].map((file) => {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    const isReadable = stats?.isFile() && stats.size <= 16 * MAX_FILE_BYTES;
    // Without its zero bytes, a file in UTF-16 that lacks a byte order mark gives up its address too.
    const text = isReadable ? decodeText(readFileSync(file)).replace(/[\0\ufffd]/g, "") : "";
    return { file, id: idOf(basename(file)), text: text.replace(/(^|\s)#.*/g, "") };
  });
}

function addressesIn(text: string, keys: string): URL[] {
  const values = text.matchAll(
    new RegExp(`(?:\\b(?:${keys})["']?\\s*[:=]\\s*["']?|(?=https?://))([^\\s"',}\\]]+)`, "gi"),
  );
  return [...values].flatMap(([, value = ""]) => parseAddress(value) ?? []);
}

function withheldFor({ id, text }: BrokenFile): WithheldSite {
  const [url] = [...addressesIn(/\burl\b.*/i.exec(text)?.[0] ?? "", "url"), ...addressesIn(text, "url")];
  return { id, url: url && (asFolder(url) ? new URL(".", url).href : url.href) };
}

/** A hash names no site that could be withheld, so it stays in force as far as it can be made out. */
function hashedRemovalsIn({ file, id, text }: BrokenFile): Named<RemovalFields>[] {
  const words = text.match(/\b[0-9a-f]{8}\b/g) ?? (/\bwords\b/i.test(text) ? [] : undefined);
  const hashes = text.toLowerCase().match(/\b[0-9a-f]{64}\b/g) ?? [];
  return hashes.map((sha256) => ({ sha256, words, id, file, lineOf: () => 1 }));
}

export function allowForBrokenFiles(sites: Folder<SiteFields>, removals: Folder<RemovalFields>): Usable {
  const [brokenSites, brokenRemovals] = [readBroken(sites.problems).map(withheldFor), readBroken(removals.problems)];
  const brokenKeys = new Set(brokenSites.flatMap(({ url }) => (url ? siteKey(new URL(url)) : [])));
  const { siteOf, keysBelow } = createSiteLookup(sites.files);
  for (const url of brokenRemovals.flatMap(({ text }) => addressesIn(text, "site|page"))) {
    const holder = siteOf(url);
    for (const key of [...keysBelow(url), ...(holder ? [siteKey(new URL(holder.url))] : [])]) brokenKeys.add(key);
  }
  const isAffected = ({ url }: SiteFields): boolean => brokenKeys.has(siteKey(new URL(url)));
  return {
    sites: sites.files.filter((site) => !isAffected(site)),
    removals: [...removals.files, ...brokenRemovals.flatMap(hashedRemovalsIn)],
    withheld: [...brokenSites, ...sites.files.filter(isAffected).map(({ id, url }) => ({ id, url }))],
  };
}
