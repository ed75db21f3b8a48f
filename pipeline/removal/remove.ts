/**
 * Removes a page, a site or a name in three steps: preview.ts works out what will go, write.ts writes the removal's
 * file, and erase.ts applies all files to the store. Both preview and erasing are the work of restrict.ts.
 */
import { messageOf } from "../errors.ts";
import { samePageKey } from "../policy/same-page.ts";
import { formatProblem } from "../registry/problems.ts";
import { hasUnreadableFolder, type Registry, readRegistry } from "../registry/registry.ts";
import { openStore } from "../store/store.ts";
import { damagedFiles, eraseUnlessCrawling } from "./erase.ts";
import {
  type ListedSites,
  type NamePreview,
  type Preview,
  previewName,
  previewRemoval,
  sitesConcerned,
} from "./preview.ts";
import { type RemovalRequest, writeRemoval } from "./write.ts";

export type Planned = {
  /** Missing where the stored data could not be read. */
  preview?: Preview;
  name?: NamePreview;
  /** The addresses that get a removal. */
  urls: URL[];
  /** What could not be read, so that something may still be stored. */
  problems: string[];
};

export type Removed = Planned & {
  /** Empty where a removal covered the request already. */
  files: string[];
  /** Missing where a crawl is running, which then does the erasing. */
  erased?: number;
};

/** The addresses under which the crawl may show a page: its own, the one that it leads to, and those of its copies. */
function addressesOfPage(url: URL, { dataDir, sites }: ListedSites): URL[] {
  const records = sitesConcerned(url, false, sites).flatMap(({ id }) => openStore(dataDir).read(id).records);
  const key = samePageKey(url);
  const own = records.filter((record) => samePageKey(new URL(record.url)) === key);
  const shown = new Set(own.map((record) => record.sameAs ?? record.url));
  const copies = records.filter(({ sameAs = "", skipped }) => shown.has(sameAs) && skipped !== "redirect");
  const all = [...shown, ...copies.map((copy) => copy.url)].map((address) => new URL(address));
  return [...new Map([url, ...all].map((address) => [samePageKey(address), address])).values()];
}

/** What `remove` would do. */
export function planRemoval(registry: ListedSites, { url, wholeSite, words }: RemovalRequest): Planned {
  try {
    const urls = words && !wholeSite ? addressesOfPage(url, registry) : [url];
    const name = words && previewName(words, urls, wholeSite, registry);
    return { urls, name, preview: previewRemoval(url, wholeSite, registry), problems: [] };
  } catch (error) {
    return { urls: [url], problems: [messageOf(error)] };
  }
}

function eraseStored(dataDir: string): Pick<Removed, "erased" | "problems"> {
  const { config, ...reading } = readRegistry(dataDir);
  const problems = reading.problems.map(formatProblem);
  if (!config || hasUnreadableFolder(reading)) return { erased: 0, problems };
  try {
    const erased = eraseUnlessCrawling({ ...reading, config });
    return { erased, problems: [...problems, ...damagedFiles(dataDir).map(formatProblem)] };
  } catch (error) {
    return { problems: [...problems, messageOf(error)] };
  }
}

/** Nothing that is wrong with other files keeps the removal from being written. */
export function remove(registry: ListedSites & Pick<Registry, "removals">, request: RemovalRequest): Removed {
  // The store is read before the first file is written, since a running crawl forgets the page as soon as it sees one.
  const planned = planRemoval(registry, request);
  const files = planned.urls.flatMap((url) => writeRemoval(registry.dataDir, { ...request, url }, registry.removals));
  const { erased, problems } = eraseStored(registry.dataDir);
  return { ...planned, files, erased, problems: [...new Set([...planned.problems, ...problems])] };
}
