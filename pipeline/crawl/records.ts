/**
 * A site's records and state during its crawl: looked up by page, counted, and journalled as they change.
 * A change can be provisional. The crawl goes on from it, but the stored file keeps the old record until `settle`.
 */
import { pageKey } from "../policy/address.ts";
import type { Journal } from "../store/store.ts";
import type { SiteState, StoredSite, Visit } from "../store/types.ts";

/** `before` is missing where the page had no record. */
export type Provisional = { key: string; before?: Visit; after: Visit };

export type RecordView = {
  keyOf: (address: string) => string;
  get: (key: string) => Visit | undefined;
  at: (address: string) => Visit | undefined;
  /** The record that the stored file has, whatever is provisional. */
  storedAt: (address: string) => Visit | undefined;
  pages: () => IteratorObject<[key: string, visit: Visit]>;
  listings: ReadonlyMap<string, Visit>;
  /** The pages as they were when the crawl began. */
  initial: ReadonlyMap<string, Visit>;
  provisional: () => Provisional[];
  isProvisional: (address: string) => boolean;
  state: () => SiteState;
  /** The indexed pages with this content. */
  withFingerprint: (hash: string) => Visit[];
  /** The keys of the indexed pages with this description. */
  withDescription: (hash: string) => ReadonlySet<string>;
  withCanonicalHash: (hash: string) => ReadonlySet<string>;
  indexed: () => number;
  skipped: () => number;
  /** Roughly what the records take in the site's file. */
  bytes: () => number;
};

export type Records = RecordView & {
  /** Without `isProvisional`, a record stays as provisional or final as it was. */
  put: (visit: Visit, isProvisional?: boolean) => void;
  drop: (visit: Visit) => void;
  update: (changes: Partial<SiteState>) => void;
  /** Makes the provisional changes final, or takes them back. */
  settle: (accept: boolean) => void;
  /** The site without provisional changes. */
  stored: () => StoredSite;
  /** Goes on from a site that was just written, without the provisional changes. */
  reset: (site: StoredSite, journal: Journal) => void;
};

function sizeOf({ url, links, outbound = [], hiddenBy = [], entry, label }: Visit): number {
  const texts = [url, ...outbound, ...Object.values(entry?.words ?? {}), ...(label?.pages ?? [])];
  return texts.reduce((sum, text) => sum + Buffer.byteLength(text) + 3, 1000 + 6 * links.length + 21 * hiddenBy.length);
}

function differsOnlyInTime(old: Visit, visit: Visit): boolean {
  const fields = Object.keys({ ...old, ...visit }) as (keyof Visit)[];
  return fields.every((field) => field === "checked" || old[field] === visit[field]);
}

type PageIndex = Record<"add" | "remove", (key: string, visit: Visit) => void> & {
  get: (value: string) => Set<string>;
};

/** Finds the keys of the pages that have a value. */
function indexBy(readValue: (visit: Visit) => string | undefined): PageIndex {
  const keys = new Map<string, Set<string>>();
  const get = (value: string): Set<string> => keys.get(value) ?? new Set();
  return {
    get,
    add(key, visit) {
      const value = readValue(visit);
      if (value) keys.set(value, get(value).add(key));
    },
    remove: (key, visit) => keys.get(readValue(visit) ?? "")?.delete(key),
  };
}

export function createRecords(site: StoredSite): Records {
  const keys = new Map<string, string>();
  const pages = new Map<string, Visit>();
  const listings = new Map<string, Visit>();
  /** For each page with a provisional change, the record that the stored file has. */
  const beforeChange = new Map<string, Visit | undefined>();
  const byContent = indexBy(({ entry, fingerprint }) => entry && fingerprint);
  const byDescription = indexBy(({ entry }) => entry?.descriptionHash);
  const byCanonical = indexBy(({ canonicalHash }) => canonicalHash);
  const indexes = [byContent, byDescription, byCanonical];
  let { state } = site;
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

  const slotOf = ({ url, listing }: Visit): [Map<string, Visit>, string] =>
    listing ? [listings, url] : [pages, keyOf(url)];

  function remove(visit: Visit): Visit | undefined {
    const [table, key] = slotOf(visit);
    const old = table.get(key);
    if (!old) return undefined;
    table.delete(key);
    bytes -= sizeOf(old);
    if (old.entry) indexed--;
    for (const index of indexes) index.remove(key, old);
    return old;
  }

  /** Returns the record that it replaces. */
  function insert(visit: Visit): Visit | undefined {
    const old = remove(visit);
    const [table, key] = slotOf(visit);
    table.set(key, visit);
    bytes += sizeOf(visit);
    if (visit.entry) indexed++;
    for (const index of indexes) index.add(key, visit);
    return old;
  }

  function put(visit: Visit, isProvisional?: boolean): void {
    const [, key] = slotOf(visit);
    const replaced = insert(visit);
    const old = beforeChange.has(key) ? beforeChange.get(key) : replaced;
    if (isProvisional ?? beforeChange.has(key)) {
      beforeChange.set(key, old);
      return;
    }
    beforeChange.delete(key);
    if (old && differsOnlyInTime(old, visit)) journal?.({ checked: [visit.url, visit.checked] });
    else journal?.({ put: visit, drop: old?.url === visit.url ? undefined : old?.url });
  }

  const storedAt = (key: string): Visit | undefined => (beforeChange.has(key) ? beforeChange.get(key) : pages.get(key));
  const provisional = (): Provisional[] =>
    [...beforeChange].map(([key, before]) => ({ key, before, after: pages.get(key) as Visit }));
  const stored = (): StoredSite => ({
    state,
    visits: [...pages.keys().flatMap((key) => [storedAt(key) ?? []].flat()), ...listings.values()],
  });

  site.visits.forEach(insert);
  return {
    keyOf,
    put,
    listings,
    provisional,
    stored,
    initial: new Map(pages),
    get: (key) => pages.get(key),
    at: (address) => pages.get(keyOf(address)),
    storedAt: (address) => storedAt(keyOf(address)),
    pages: () => pages.entries(),
    isProvisional: (address) => beforeChange.has(keyOf(address)),
    state: () => state,
    withFingerprint: (hash) => [...byContent.get(hash)].flatMap((key) => pages.get(key) ?? []),
    withDescription: byDescription.get,
    withCanonicalHash: byCanonical.get,
    indexed: () => indexed,
    bytes: () => bytes,
    skipped: () => pages.size - indexed,
    drop(visit) {
      const [, key] = slotOf(visit);
      journal?.({ drop: (beforeChange.get(key) ?? visit).url });
      beforeChange.delete(key);
      remove(visit);
    },
    update(changes) {
      state = { ...state, ...changes };
      journal?.({ state });
    },
    settle(accept) {
      for (const { before, after } of provisional()) {
        if (accept) put(after, false);
        else if (before) insert(before);
        else remove(after);
      }
      beforeChange.clear();
    },
    reset(next, nextJournal) {
      state = next.state;
      journal = nextJournal;
      const current = new Set(stored().visits);
      if (
        beforeChange.size === 0 &&
        next.visits.length === current.size &&
        next.visits.every((visit) => current.has(visit))
      )
        return;
      beforeChange.clear();
      for (const visit of [...pages.values(), ...listings.values()]) remove(visit);
      next.visits.forEach(insert);
    },
  };
}
