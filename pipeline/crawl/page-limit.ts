/** When a site is full, and which entries give way then. */
import { isoTime } from "../net/clock.ts";
import { PUT_OFF } from "../policy/limits.ts";
import type { IndexedPage, PageRecord } from "../store/types.ts";
import type { Graph, GraphOptions, Node } from "./graph.ts";
import type { Records } from "./records.ts";

export type PageLimit = {
  isFull: () => boolean;
  /** Whether a full site should give up an entry for this page, since its language suits the installation better. */
  prefersLanguageOf: (node: Node) => boolean;
  noteBeforeStoring: (node: Node, record: PageRecord) => void;
  wasUnlinked: (node: Node) => boolean;
  /** Notes which entries nothing links or lists any more. */
  markUnlinked: () => void;
  /** Brings the site down to its page limit. */
  evictSurplus: () => void;
  evictedCount: () => number;
};

// GitHub takes no file over 100 MB, and one site's file must not stop the others from being pushed.
const MAX_BYTES = 60e6;
/** In clicks. A post of this crawl is the last to give way, and a page that nothing links to is the first. */
const COST = { news: -1000, unlinked: 1000 };

/** `setAside` is the number of records that take up no room. */
export function createPageLimit(
  options: GraphOptions & { records: Records },
  graph: Graph,
  setAside: number,
): PageLimit {
  const { site, records, now } = options;
  const { maxPages } = site;
  const evicted = new Set<string>();
  /** The entries that an earlier crawl found unlinked. They keep no other page out. */
  const unlinkedBefore = new Set(records.pages.entries().flatMap(([key, { unlinked }]) => (unlinked ? [key] : [])));
  let unlinkedNow: Set<string> | undefined;
  /** How many new addresses in a row have given no entry. */
  let newInVain = 0;

  /** Entries that an outage may have taken. They leave their room to new pages only while those answer well. */
  function seeminglyLost(): number {
    if (newInVain < PUT_OFF.after) return 0;
    return records.provisional().filter(({ before, after }) => before?.entry && !after.entry).length;
  }

  const isFull = (): boolean =>
    records.bytes() >= 0.95 * MAX_BYTES ||
    records.indexed() + seeminglyLost() - unlinkedBefore.size >= maxPages ||
    // Pages that give no entry cost the site requests too, so they have a limit of their own.
    records.pages.size - records.indexed() - setAside >= 2 * maxPages + 50;

  /** The entry that a full site gives up first. Of equals it is the one that came last. */
  function leastImportant(): { record: IndexedPage; node: Node; cost: number } | undefined {
    unlinkedNow ??= graph.findUnlinked();
    const crawlTime = isoTime(now);
    let least: ReturnType<typeof leastImportant>;
    for (const [key, record] of records.pages) {
      if (!record.entry) continue;
      const node = graph.nodeOf(record.url);
      const isNews = record.announced === crawlTime && node.depth > 0;
      const published = Date.parse(record.announced ?? record.entry.date ?? "") || 0;
      const own = isNews ? COST.news + graph.languageCost(node) : graph.cost(node, published);
      const cost = own + (unlinkedNow.has(key) ? COST.unlinked : 0);
      if (!least || cost >= least.cost) least = { record, node, cost };
    }
    return least;
  }

  function evictSurplus(): void {
    while (records.indexed() > maxPages || records.bytes() > MAX_BYTES) {
      const least = leastImportant();
      if (!least) return;
      records.drop(least.record);
      evicted.add(least.node.key);
      unlinkedBefore.delete(least.node.key);
    }
  }

  function prefersLanguageOf(node: Node): boolean {
    const last = records.indexed() >= maxPages ? leastImportant() : undefined;
    return (
      last !== undefined && graph.languageCost(node) < graph.languageCost(last.node) && graph.cost(node) < last.cost
    );
  }

  return {
    isFull,
    prefersLanguageOf,
    evictSurplus,
    evictedCount: () => evicted.size,
    wasUnlinked: ({ key }) => unlinkedBefore.has(key),
    noteBeforeStoring({ key }, { entry }) {
      if (!records.get(key)) newInVain = entry ? 0 : newInVain + 1;
      if (!entry) unlinkedBefore.delete(key);
    },
    markUnlinked() {
      unlinkedNow = graph.findUnlinked();
      for (const [key, record] of [...records.pages]) {
        const unlinked = unlinkedNow.has(key) || undefined;
        if (record.entry && record.unlinked !== unlinked) records.put({ ...record, unlinked });
      }
    },
  };
}
