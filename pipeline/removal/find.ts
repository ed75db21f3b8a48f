/** Finds the stored entries that hold certain words. A name recurs on start, tag and archive pages. */
import { existsSync } from "node:fs";
import { hashName, nameTest } from "../analysis/names.ts";
import { foldUmlauts } from "../analysis/terms.ts";
import { splitWords, wordsOf } from "../analysis/words.ts";
import { UserError } from "../errors.ts";
import { readable } from "../policy/same-page.ts";
import type { Registry } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { openStore } from "../store/store.ts";
import { sitesConcerned } from "./preview.ts";

type Holder = { url: string; title: string };

/** A word counts in any spelling of its umlauts and with any ending, since to miss an entry is the greater harm. */
export function* entriesWith(words: string[], dataDir: string): Generator<Holder> {
  const store = openStore(dataDir);
  if (!existsSync(store.folder))
    throw new UserError(`${store.folder}: does not exist. Run "findling pull" or a crawl first.`);
  const wanted = words.map(foldUmlauts);
  const folded = new Map<string, string>();
  const foldOnce = (word: string): string => folded.get(word) ?? folded.set(word, foldUmlauts(word)).get(word) ?? word;
  for (const id of store.ids()) {
    folded.clear();
    for (const { url, entry } of store.read(id).records) {
      if (!entry) continue;
      const texts = [readable(url), entry.title, entry.excerpt, entry.summary, ...Object.values(entry.words)];
      const held = splitWords(texts.join(" ")).map(foldOnce);
      if (wanted.every((word) => held.some((other) => other.startsWith(word)))) yield { url, title: entry.title };
    }
  }
}

export type NameHolders = {
  entries: number;
  /** Entries whose address holds the name. It cannot be cut from there. */
  addresses: number;
  /** The site files whose name or description holds it. */
  siteFiles: string[];
};

/** Where a name stands within the pages, or the folder, that it is to be removed from. */
export function nameHolders(
  words: string[],
  urls: URL[],
  wholeSite: boolean,
  { dataDir, sites }: Pick<Registry, "dataDir" | "sites">,
): NameHolders {
  const isName = nameTest(hashName(words, ""), "");
  const holdsName = (...texts: (string | undefined)[]): boolean => splitWords(texts.join(" ")).some(isName);
  const { covers } = createRemovals(urls.map(({ href }) => (wholeSite ? { site: href } : { page: href })));
  const affected = [...new Set(urls.flatMap((url) => sitesConcerned(url, wholeSite, sites)))];
  const pages = affected
    .flatMap(({ id }) => openStore(dataDir).read(id).records)
    .flatMap(({ url, entry }) => (entry && covers(new URL(url)) ? { url, ...entry } : []));
  return {
    entries: pages.filter((page) => holdsName(page.title, page.excerpt, page.summary, ...wordsOf(page.words))).length,
    addresses: pages.filter(({ url }) => holdsName(readable(url))).length,
    siteFiles: affected.filter(({ name, description }) => holdsName(name, description)).map(({ file }) => file),
  };
}
