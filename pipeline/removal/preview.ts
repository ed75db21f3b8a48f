/** What is stored about a person, and what a removal or an exclusion would take. It changes nothing. */
import { existsSync } from "node:fs";
import { foldUmlauts } from "../analysis/terms.ts";
import { splitWords } from "../analysis/words.ts";
import { UserError } from "../errors.ts";
import { remembering } from "../extract/remembering.ts";
import { readable, sameFolderKey } from "../policy/same-page.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { createRemovals, type Removals } from "../registry/removals.ts";
import type { RemovalFields } from "../registry/schemas.ts";
import { openStore } from "../store/store.ts";
import { isIndexed, type SiteRecord } from "../store/types.ts";
import { holdsRemovedName, nameRemoval, typedNameTest, wordsOfRecord } from "./names.ts";
import { restrict, restrictSite } from "./restrict.ts";
import { removalsAlone, rulesOf } from "./rules.ts";

export type ListedSites = Pick<Registry, "dataDir" | "sites">;

/** The addresses of the entries that go. */
export type Loss = {
  /** Those that the rule itself names. */
  pages: string[];
  /** Pages at other addresses with the same content. */
  copies: string[];
  /** Documents that no other page links to. */
  documents: string[];
};

export type Preview = Loss & {
  /** A listed site holds the address or lies below it. */
  isListed: boolean;
  /** Data of such a site is stored, so that the rest could be told. */
  isStored: boolean;
  /** A stored record is at the address or below it. */
  matches: boolean;
  /** The indexed page that the address redirects to or otherwise gives way to, and that stays. */
  leadsTo?: string;
};

/** What a name's removal cuts: the words, the number of entries, and of those whose address holds the name. */
export type NamePreview = { words: string[]; entries: number; addresses: number };

/** The listed sites that may hold the page, or anything of the folder, in whichever spelling it was typed. */
export function sitesConcerned(url: URL, wholeSite: boolean, sites: Site[]): Site[] {
  const key = sameFolderKey(url);
  return sites.filter((site) => {
    const own = sameFolderKey(new URL(site.url));
    return key.startsWith(own) || (wholeSite && own.startsWith(key));
  });
}

function lossOf(before: SiteRecord[], after: SiteRecord[], isNamed: (url: URL) => boolean): Loss {
  const remaining = new Set(after.filter(isIndexed).map(({ url }) => url));
  const loss: Loss = { pages: [], copies: [], documents: [] };
  for (const { url, entry } of before) {
    if (entry && !remaining.has(url))
      loss[isNamed(new URL(url)) ? "pages" : entry.type ? "documents" : "copies"].push(url);
  }
  return loss;
}

/** The records of the sites concerned, before and after these removals alone are applied. */
type Trial = { removals: Removals; before: SiteRecord[]; after: SiteRecord[]; isStored: boolean };

function tryOut(fields: RemovalFields[], sites: Site[], dataDir: string): Trial {
  const [store, removals] = [openStore(dataDir), createRemovals(fields)];
  const tried = sites
    .filter(({ id }) => existsSync(store.fileOf(id)))
    .map(({ id, url }) => {
      const stored = store.read(id);
      return { before: stored.records, after: restrict(stored, removalsAlone(url, { removals, now: 0 })).records };
    });
  const [before, after] = [tried.flatMap((site) => site.before), tried.flatMap((site) => site.after)];
  return { removals, before, after, isStored: tried.length > 0 };
}

export function previewRemoval(url: URL, wholeSite: boolean, { dataDir, sites }: ListedSites): Preview {
  const concerned = sitesConcerned(url, wholeSite, sites);
  const fields = wholeSite ? { site: url.href } : { page: url.href };
  const { removals, before, after, isStored } = tryOut([fields], concerned, dataDir);
  const covered = before.filter((record) => removals.covers(new URL(record.url)));
  const remaining = new Set(after.filter(isIndexed).map((record) => record.url));
  return {
    ...lossOf(before, after, removals.covers),
    isListed: concerned.length > 0,
    isStored,
    matches: covered.length > 0,
    leadsTo: wholeSite ? undefined : covered.find(({ sameAs = "" }) => remaining.has(sameAs))?.sameAs,
  };
}

/** What a site loses when these patterns are added to its file. */
export function previewExclusion(site: Site, patterns: string[], registry: Registry): Loss {
  const rules = rulesOf(registry, Date.now());
  const changed = { ...site, exclude: [...site.exclude, ...patterns] };
  const before = restrictSite(site, openStore(registry.dataDir).read(site.id), rules);
  const after = restrictSite(changed, before, rules);
  return lossOf(before.records, after.records, (url) => !rules.of(changed).rule(url).allowed);
}

export function previewName(words: string[], urls: URL[], wholeSite: boolean, listed: ListedSites): NamePreview {
  const concerned = new Set(urls.flatMap((url) => sitesConcerned(url, wholeSite, listed.sites)));
  const fields = urls.map((url) => nameRemoval(words, url, wholeSite));
  const { removals, before, after } = tryOut(fields, [...concerned], listed.dataDir);
  const isName = typedNameTest(words);
  const original = new Map(before.map((record) => [record.url, record]));
  const cuts = after.flatMap((record) => {
    const old = original.get(record.url) ?? record;
    const cut = old === record ? [] : wordsOfRecord(old).filter(isName);
    return cut.length > 0 ? { record, cut } : [];
  });
  return {
    words: [...new Set(cuts.flatMap(({ cut }) => cut))].sort(),
    entries: cuts.filter(({ record }) => record.entry).length,
    addresses: after.filter(({ url, entry }) => entry && holdsRemovedName(url, removals)).length,
  };
}

/** A word counts in any spelling of its umlauts and with any ending, since to miss an entry is the greater harm. */
export function* entriesWith(words: string[], dataDir: string): Generator<{ url: string; title: string }> {
  const store = openStore(dataDir);
  if (!existsSync(store.folder))
    throw new UserError(`${store.folder}: does not exist. Run "findling pull" or a crawl first.`);
  const [wanted, folded] = [words.map(foldUmlauts), remembering(foldUmlauts)];
  for (const id of store.ids()) {
    for (const record of store.read(id).records.filter(isIndexed)) {
      const held = [...splitWords(readable(record.url)), ...wordsOfRecord(record)].map(folded);
      if (wanted.every((word) => held.some((other) => other.startsWith(word))))
        yield { url: record.url, title: record.entry.title };
    }
  }
}
