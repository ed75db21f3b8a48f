/**
 * A site's records and state during its crawl: looked up by page, counted, and journalled as they change.
 * A change can be provisional. The crawl goes on from it, but the stored file keeps the old record until `settle`.
 */
import { pageKeys } from "../policy/address.ts";
import { isLanguageMark, type Template } from "../read/template.ts";
import type { Journal } from "../store/store.ts";
import type { Listing, PageRecord, SiteRecord, SiteState, StoredSite } from "../store/types.ts";

/** `before` is missing where the page had no record. */
export type Provisional = { key: string; before?: PageRecord; after: PageRecord };

export type RecordView = {
  keyOf: (address: string) => string;
  get: (key: string) => PageRecord | undefined;
  at: (address: string) => PageRecord | undefined;
  /** The record of the page that an address leads to, if need be through a redirect or a canonical. */
  leadsTo: (address: string) => PageRecord | undefined;
  /** The record that the stored file has, whatever is provisional. */
  storedAt: (address: string) => PageRecord | undefined;
  pages: () => IteratorObject<[key: string, record: PageRecord]>;
  listings: ReadonlyMap<string, Listing>;
  /** The pages as they were when the crawl began. */
  initial: ReadonlyMap<string, PageRecord>;
  provisional: () => Provisional[];
  isProvisional: (address: string) => boolean;
  state: () => SiteState;
  /** The indexed pages with this content. */
  withFingerprint: (hash: string) => PageRecord[];
  template: () => Template;
  withCanonicalHash: (hash: string) => ReadonlySet<string>;
  indexed: () => number;
  skipped: () => number;
  /** Roughly what the records take in the site's file. */
  bytes: () => number;
};

export type Records = RecordView & {
  /** Without `isProvisional`, a record stays as provisional or final as it was. */
  put: (record: SiteRecord, isProvisional?: boolean) => void;
  drop: (record: SiteRecord) => void;
  update: (changes: Partial<SiteState>) => void;
  /** Makes the provisional changes final, or takes them back. */
  settle: (accept: boolean) => void;
  /** The site without provisional changes. */
  stored: () => StoredSite;
  /** Goes on from a site that was just written, without the provisional changes. */
  reset: (site: StoredSite, journal: Journal) => void;
};

function sizeOf({ url, links, outbound = [], hiddenBy = [], entry, label }: SiteRecord): number {
  const texts = [url, ...outbound, ...Object.values(entry?.words ?? {}), ...(label?.pages ?? [])];
  return texts.reduce((sum, text) => sum + Buffer.byteLength(text) + 3, 1000 + 6 * links.length + 21 * hiddenBy.length);
}

function differsOnlyInTime(old: SiteRecord, record: SiteRecord): boolean {
  const fields = Object.keys({ ...old, ...record }) as (keyof SiteRecord)[];
  return fields.every((field) => field === "checked" || old[field] === record[field]);
}

type PageIndex = Record<"add" | "remove", (key: string, record: SiteRecord) => void> & {
  get: (value: string) => Set<string>;
};

/** Finds the keys of the pages that have a value. */
function indexBy(readValue: (record: SiteRecord) => string | undefined): PageIndex {
  const keys = new Map<string, Set<string>>();
  const get = (value: string): Set<string> => keys.get(value) ?? new Set();
  return {
    get,
    add(key, record) {
      const value = readValue(record);
      if (value) keys.set(value, get(value).add(key));
    },
    remove: (key, record) => keys.get(readValue(record) ?? "")?.delete(key),
  };
}

function countMarks(): Omit<PageIndex, "get"> & { template: () => Template } {
  const [counts, languages] = [new Map<string, number>(), new Set<string>()];
  let pages = 0;
  function change({ marks }: SiteRecord, by: number): void {
    if (!marks) return;
    pages += by;
    for (const mark of marks.split(" ")) {
      counts.set(mark, (counts.get(mark) ?? 0) + by);
      if (isLanguageMark(mark)) languages.add(mark);
    }
  }
  return {
    add: (_, record) => change(record, 1),
    remove: (_, record) => change(record, -1),
    template: () => ({ pages, languages, count: (mark) => counts.get(mark) ?? 0 }),
  };
}

export function createRecords(site: StoredSite): Records {
  const keyOf = pageKeys();
  const pages = new Map<string, PageRecord>();
  const listings = new Map<string, Listing>();
  /** For each page with a provisional change, the record that the stored file has. */
  const beforeChange = new Map<string, PageRecord | undefined>();
  const byContent = indexBy(({ entry, fingerprint }) => entry && fingerprint);
  const marks = countMarks();
  const byCanonical = indexBy(({ canonicalHash }) => canonicalHash);
  const indexes = [byContent, byCanonical, marks];
  let { state } = site;
  let [indexed, bytes] = [0, 0];
  let journal: Journal | undefined;

  const slotOf = ({ url, listing }: SiteRecord): [Map<string, SiteRecord>, string] =>
    listing ? [listings, url] : [pages, keyOf(url)];

  function remove(record: SiteRecord): void {
    const [table, key] = slotOf(record);
    const old = table.get(key);
    if (!old) return;
    table.delete(key);
    bytes -= sizeOf(old);
    if (old.entry) indexed--;
    for (const index of indexes) index.remove(key, old);
  }

  function insert(record: SiteRecord): void {
    remove(record);
    const [table, key] = slotOf(record);
    table.set(key, record);
    bytes += sizeOf(record);
    if (record.entry) indexed++;
    for (const index of indexes) index.add(key, record);
  }

  function put(record: SiteRecord, isProvisional?: boolean): void {
    const [table, key] = slotOf(record);
    const replaced = table.get(key);
    const isConfirmed = replaced !== undefined && differsOnlyInTime(replaced, record);
    if (isConfirmed) table.set(key, record);
    else insert(record);
    const old = beforeChange.has(key) ? beforeChange.get(key) : replaced;
    if (isProvisional ?? beforeChange.has(key)) {
      beforeChange.set(key, old as PageRecord | undefined);
      return;
    }
    beforeChange.delete(key);
    if (isConfirmed && old === replaced) journal?.({ checked: [record.url, record.checked] });
    else journal?.({ put: record, drop: old?.url === record.url ? undefined : old?.url });
  }

  const storedAt = (key: string): PageRecord | undefined =>
    beforeChange.has(key) ? beforeChange.get(key) : pages.get(key);
  const provisional = (): Provisional[] =>
    [...beforeChange].map(([key, before]) => ({ key, before, after: pages.get(key) as PageRecord }));
  const stored = (): StoredSite => ({
    state,
    records: [...pages.keys().flatMap((key) => [storedAt(key) ?? []].flat()), ...listings.values()],
  });

  site.records.forEach(insert);
  return {
    keyOf,
    put,
    listings,
    provisional,
    stored,
    initial: new Map(pages),
    get: (key) => pages.get(key),
    at: (address) => pages.get(keyOf(address)),
    leadsTo(address) {
      const record = pages.get(keyOf(address));
      return record?.sameAs ? pages.get(keyOf(record.sameAs)) : record;
    },
    storedAt: (address) => storedAt(keyOf(address)),
    pages: () => pages.entries(),
    isProvisional: (address) => beforeChange.has(keyOf(address)),
    state: () => state,
    withFingerprint: (hash) => [...byContent.get(hash)].flatMap((key) => pages.get(key) ?? []),
    template: marks.template,
    withCanonicalHash: byCanonical.get,
    indexed: () => indexed,
    bytes: () => bytes,
    skipped: () => pages.size - indexed,
    drop(record) {
      const [, key] = slotOf(record);
      journal?.({ drop: (beforeChange.get(key) ?? record).url });
      beforeChange.delete(key);
      remove(record);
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
      const current = new Set(stored().records);
      if (
        beforeChange.size === 0 &&
        next.records.length === current.size &&
        next.records.every((record) => current.has(record))
      )
        return;
      beforeChange.clear();
      for (const record of [...pages.values(), ...listings.values()]) remove(record);
      next.records.forEach(insert);
    },
  };
}
