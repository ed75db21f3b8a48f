/** Writes the removal of a page, a site or a name, and erases what is stored of it. */
import { samePageKey } from "../policy/same-page.ts";
import type { Registry } from "../registry/registry.ts";
import { openStore } from "../store/store.ts";
import { attempt, type Erased, eraseRemoved } from "./erase.ts";
import { type NameHolders, nameHolders } from "./find.ts";
import { type Preview, previewRemoval, sitesConcerned } from "./preview.ts";
import { type RemovalRequest, writeRemoval } from "./write.ts";

type Standing = Pick<Registry, "dataDir" | "sites" | "removals">;

export type Removed = Erased & {
  /** Empty where a removal covered the request already. */
  files: string[];
  /** Missing where the stored data could not be read. */
  preview?: Preview;
  /** For a name: the entries that held it. */
  holders?: NameHolders;
};

/** The addresses under which the crawl may show a page: its own, the one that it leads to, and those of its copies. */
function addressesOfPage(url: URL, { dataDir, sites }: Standing): URL[] {
  const records = sitesConcerned(url, false, sites).flatMap(({ id }) => openStore(dataDir).read(id).records);
  const key = samePageKey(url);
  const own = records.filter((record) => samePageKey(new URL(record.url)) === key);
  const shown = new Set(own.map((record) => record.sameAs ?? record.url));
  const copies = records.filter(({ sameAs = "", skipped }) => shown.has(sameAs) && skipped !== "redirect");
  const all = [...shown, ...copies.map((copy) => copy.url)].map((address) => new URL(address));
  return [...new Map([url, ...all].map((address) => [samePageKey(address), address])).values()];
}

/** Nothing that is wrong with other files keeps the removal from being written. */
export function remove(registry: Standing, request: RemovalRequest): Removed {
  const { url, wholeSite, words } = request;
  // The store is read before the first file is written, since a running crawl forgets the page as soon as it sees one.
  const unread: string[] = [];
  const preview = attempt(() => previewRemoval(url, wholeSite, registry), unread);
  const urls = (words && !wholeSite && attempt(() => addressesOfPage(url, registry), unread)) || [url];
  const holders = words && attempt(() => nameHolders(words, urls, wholeSite, registry), unread);

  const files = urls.flatMap((address) =>
    writeRemoval(registry.dataDir, { ...request, url: address }, registry.removals),
  );
  const { erased, problems } = eraseRemoved(registry.dataDir);
  return { files, preview, holders, erased, problems: [...new Set([...unread, ...problems])] };
}
