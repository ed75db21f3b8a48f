/** Where the files that people write still name a removed address. */
import { readFileSync } from "node:fs";
import { unescape as decodeEscapes } from "node:querystring";
import { plainAddress, siteId } from "../policy/address.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import { configFile, type Registry } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import type { RemovalRequest } from "./write.ts";

type Mention = {
  file: string;
  line: number;
  /** The file is about this very address, so its name probably gives the address away. */
  isNamedAfterIt: boolean;
};

const comparable = (text: string): string => decodeEscapes(text).normalize("NFC").toLowerCase();

function linesWith(file: string, text: string): number[] {
  const pattern = new RegExp(`${RegExp.escape(comparable(text))}(?![\\p{L}\\p{N}_-])`, "u");
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.flatMap((line, index) => (pattern.test(comparable(line)) ? index + 1 : []));
}

/** Whether a message would give the address away, by itself, by its path or by the name of its site's file. */
export function givesAway(message: string, url: URL): boolean {
  const path = url.pathname.replace(/\/$/, "") + url.search;
  return [siteId(url), path].some((text) => text !== "" && comparable(message).includes(comparable(text)));
}

export function mentionsOf({ url, wholeSite, hashed }: RemovalRequest, registry: Omit<Registry, "config">): Mention[] {
  const { dataDir, sites, removals } = registry;
  const { covers } = createRemovals([wholeSite ? { site: url.href } : { page: url.href }]);
  const isCovered = (address: string | undefined): boolean => Boolean(address && covers(new URL(address)));
  const covered = [
    ...sites.filter((site) => isCovered(site.url)).map(({ file, lineOf }) => ({ file, line: lineOf(["url"]) })),
    // A public removal is meant to name its address.
    ...(hashed ? removals : [])
      .filter(({ site, page }) => isCovered(site ?? page))
      .map(({ file, lineOf }) => ({ file, line: lineOf([]) })),
  ];

  const holder = createSiteLookup(sites).siteOf(url);
  const address = plainAddress(url);
  const searched: [file: string, text: string][] = [[configFile(dataDir), address]];
  if (holder && !isCovered(holder.url)) searched.push([holder.file, address.replace(/^[^/?]*/, "")]);
  return [
    ...covered.map((place) => ({ ...place, isNamedAfterIt: true })),
    ...searched.flatMap(([file, text]) => linesWith(file, text).map((line) => ({ file, line, isNamedAfterIt: false }))),
  ];
}
