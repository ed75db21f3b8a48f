/** A site's records during its crawl: looked up by page, journalled as they change, and counted. */

import { wordsOf } from "../analysis/words.ts";
import { pageKey } from "../policy/address.ts";
import type { Journal } from "../store/store.ts";
import type { Entry, RunFigures, Visit } from "../store/types.ts";

export type Changes = Pick<RunFigures, "new" | "changed" | "unchanged" | "erased">;

export type Records = {
  keyOf: (address: string) => string;
  get: (key: string) => Visit | undefined;
  at: (address: string) => Visit | undefined;
  pages: () => IteratorObject<[key: string, visit: Visit]>;
  listings: Map<string, Visit>;
  all: () => Visit[];
  put: (visit: Visit) => void;
  drop: (visit: Visit) => void;
  /** Goes on with this journal, and with the records that were just written, if any were. */
  reset: (visits: Visit[] | undefined, journal: Journal) => void;
  /** The indexed pages with this content, or with this description. */
  withFingerprint: (hash: string) => Visit[];
  withDescription: (hash: string) => Set<string>;
  indexed: () => number;
  skipped: () => number;
  /** Roughly what the records take in the site's file. */
  bytes: () => number;
  /** Against what was stored when the crawl began. `checked` holds the keys of the pages that answered. */
  changes: (checked: Set<string>) => Changes;
  /** The start page and nearly all others now say something else, or are gone. */
  wasReplaced: (startKey: string) => boolean;
};

const REPLACED_SHARE = 0.8;
const MIN_SHARED_WORDS = 0.25;

function resembles(before: Entry, now: Entry | undefined): boolean {
  if (!now || now.words === before.words) return now !== undefined;
  const [old, current] = [before, now].map(({ words }) => new Set(wordsOf(words))) as [Set<string>, Set<string>];
  return old.intersection(current).size >= MIN_SHARED_WORDS * Math.max(old.size, current.size);
}

function sizeOf({ url, links, outbound = [], hiddenBy = [], entry }: Visit): number {
  const texts = [url, ...outbound, ...Object.values(entry?.words ?? {})];
  return texts.reduce((sum, text) => sum + Buffer.byteLength(text) + 3, 1000 + 6 * links.length + 21 * hiddenBy.length);
}

function differsOnlyInTime(old: Visit, visit: Visit): boolean {
  const fields = Object.keys({ ...old, ...visit }) as (keyof Visit)[];
  return fields.every((field) => field === "checked" || old[field] === visit[field]);
}

/** Which pages have which value. */
function createIndex(): {
  add: (value: string | undefined, key: string) => void;
  remove: (value: string | undefined, key: string) => void;
  get: (value: string) => Set<string>;
} {
  const keys = new Map<string, Set<string>>();
  return {
    add: (value, key) => value && keys.set(value, (keys.get(value) ?? new Set<string>()).add(key)),
    remove: (value, key) => value && keys.get(value)?.delete(key),
    get: (value) => keys.get(value) ?? new Set(),
  };
}

export function createRecords(stored: Visit[]): Records {
  const keys = new Map<string, string>();
  const pages = new Map<string, Visit>();
  const listings = new Map<string, Visit>();
  const [fingerprints, descriptions] = [createIndex(), createIndex()];
  let [indexed, bytes] = [0, 0];
  let journal: Journal | undefined;

  function keyOf(address: string): string {
    let key = keys.get(address);
    if (key === undefined) {
      key = pageKey(new URL(address));
      keys.set(address, key);
    }
    return key;
  }

  function remove({ url, listing }: Visit): Visit | undefined {
    const [table, key] = listing ? [listings, url] : [pages, keyOf(url)];
    const old = table.get(key);
    table.delete(key);
    if (old) bytes -= sizeOf(old);
    if (old?.entry) {
      indexed--;
      fingerprints.remove(old.fingerprint, key);
      descriptions.remove(old.entry.descriptionHash, key);
    }
    return old;
  }

  function put(visit: Visit): void {
    const old = remove(visit);
    if (old && differsOnlyInTime(old, visit)) journal?.({ checked: [visit.url, visit.checked] });
    else journal?.({ put: visit, drop: old?.url === visit.url ? undefined : old?.url });
    const [table, key] = visit.listing ? [listings, visit.url] : [pages, keyOf(visit.url)];
    table.set(key, visit);
    bytes += sizeOf(visit);
    if (visit.entry) {
      indexed++;
      fingerprints.add(visit.fingerprint, key);
      descriptions.add(visit.entry.descriptionHash, key);
    }
  }

  stored.forEach(put);
  const before = new Map(pages.entries().filter(([, { entry }]) => entry));
  const all = (): Visit[] => [...pages.values(), ...listings.values()];

  return {
    keyOf,
    put,
    all,
    listings,
    get: (key) => pages.get(key),
    at: (address) => pages.get(keyOf(address)),
    pages: () => pages.entries(),
    drop(visit) {
      remove(visit);
      journal?.({ drop: visit.url });
    },
    reset(visits, newJournal) {
      journal = undefined;
      if (visits) all().forEach(remove);
      visits?.forEach(put);
      journal = newJournal;
    },
    withFingerprint: (hash) => [...fingerprints.get(hash)].flatMap((key) => pages.get(key) ?? []),
    withDescription: descriptions.get,
    indexed: () => indexed,
    bytes: () => bytes,
    skipped: () => pages.size - indexed,
    changes(checked) {
      const changes: Changes = { new: 0, changed: 0, unchanged: 0, erased: before.size };
      for (const [key, { entry, fingerprint }] of pages) {
        if (!entry) continue;
        const old = before.get(key);
        if (old) changes.erased--;
        if (!old) changes.new++;
        else if (old.fingerprint !== fingerprint || old.entry?.descriptionHash !== entry.descriptionHash)
          changes.changed++;
        else if (checked.has(key)) changes.unchanged++;
      }
      return changes;
    },
    wasReplaced(startKey) {
      const isLost = (key: string, { entry }: Visit): boolean =>
        Boolean(entry) && !resembles(entry as Entry, pages.get(key)?.entry);
      const start = before.get(startKey);
      if (indexed === 0 || before.size === 0 || (start && !isLost(startKey, start))) return false;
      // A site that has only moved its pages about still has their content.
      const lost = [...before].filter(
        ([key, old]) => isLost(key, old) && fingerprints.get(old.fingerprint ?? "").size === 0,
      );
      return lost.length >= REPLACED_SHARE * before.size;
    },
  };
}
