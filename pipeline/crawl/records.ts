/**
 * A site's records and state during its crawl: looked up by page, counted, and journalled as they change.
 * A change can be provisional. The crawl goes on from it, but the stored file keeps the old record until `settle`.
 */
import { pageKeys } from "../policy/address.ts";
import { isLanguageMark, type Template } from "../read/template.ts";
import type { RestrictedSite } from "../removal/restrict.ts";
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
  /** By key. */
  pages: ReadonlyMap<string, PageRecord>;
  listings: ReadonlyMap<string, Listing>;
  /** The pages as they were when the crawl began. */
  initial: ReadonlyMap<string, PageRecord>;
  provisional: () => Provisional[];
  isProvisional: (address: string) => boolean;
  state: () => SiteState;
  /** The indexed pages with this content. */
  withFingerprint: (hash: string) => PageRecord[];
  template: () => Template;
  withCanonicalHash: (hash: string) => Iterable<string>;
  indexed: () => number;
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
  reset: (site: RestrictedSite, journal: Journal) => void;
};

function sizeOf({ url, links, outbound = [], hiddenBy = [], entry, label }: SiteRecord): number {
  const texts = [url, ...outbound, ...Object.values(entry?.words ?? {}), ...(label?.pages ?? [])];
  return texts.reduce((sum, text) => sum + Buffer.byteLength(text) + 3, 1000 + 6 * links.length + 21 * hiddenBy.length);
}

function differsOnlyInTime(old: SiteRecord, record: SiteRecord): boolean {
  const fields = Object.keys({ ...old, ...record }) as (keyof SiteRecord)[];
  return fields.every((field) => field === "checked" || old[field] === record[field]);
}

/** The keys of the pages that have a value, by that value. */
type KeysBy = Map<string, Set<string>>;

function updateKeys(keysBy: KeysBy, value: string | undefined, key: string, isAdded: boolean): void {
  if (value && isAdded) keysBy.set(value, (keysBy.get(value) ?? new Set<string>()).add(key));
  else if (value) keysBy.get(value)?.delete(key);
}

export function createRecords(site: StoredSite): Records {
  const keyOf = pageKeys();
  const pages = new Map<string, PageRecord>();
  const listings = new Map<string, Listing>();
  /** For each page with a provisional change, the record that the stored file has. */
  const beforeChange = new Map<string, PageRecord | undefined>();
  const byContent: KeysBy = new Map();
  const byCanonical: KeysBy = new Map();
  const [markCounts, languages] = [new Map<string, number>(), new Set<string>()];
  let { state } = site;
  let [indexed, marked, bytes] = [0, 0, 0];
  let journal: Journal | undefined;

  const slotOf = ({ url, listing }: SiteRecord): [Map<string, SiteRecord>, string] =>
    listing ? [listings, url] : [pages, keyOf(url)];

  /** Takes a record into the sums and look-ups, or out of them. */
  function count(key: string, record: SiteRecord, by: 1 | -1): void {
    const { entry, fingerprint, canonicalHash, marks } = record;
    bytes += by * sizeOf(record);
    if (entry) indexed += by;
    if (marks) marked += by;
    updateKeys(byContent, entry && fingerprint, key, by > 0);
    updateKeys(byCanonical, canonicalHash, key, by > 0);
    for (const mark of marks ? marks.split(" ") : []) {
      markCounts.set(mark, (markCounts.get(mark) ?? 0) + by);
      if (isLanguageMark(mark)) languages.add(mark);
    }
  }

  function remove(record: SiteRecord): void {
    const [table, key] = slotOf(record);
    const old = table.get(key);
    if (old) count(key, old, -1);
    table.delete(key);
  }

  function insert(record: SiteRecord): void {
    remove(record);
    const [table, key] = slotOf(record);
    table.set(key, record);
    count(key, record, 1);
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
    pages,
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
    isProvisional: (address) => beforeChange.has(keyOf(address)),
    state: () => state,
    withFingerprint: (hash) => [...(byContent.get(hash) ?? [])].flatMap((key) => pages.get(key) ?? []),
    template: () => ({ pages: marked, languages, count: (mark) => markCounts.get(mark) ?? 0 }),
    withCanonicalHash: (hash) => byCanonical.get(hash) ?? [],
    indexed: () => indexed,
    bytes: () => bytes,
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
      if (beforeChange.size === 0 && !next.changed) return;
      beforeChange.clear();
      for (const record of [...pages.values(), ...listings.values()]) remove(record);
      next.records.forEach(insert);
    },
  };
}
