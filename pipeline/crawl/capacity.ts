/** A site's limits, and which entries give way when it is over them. */
import type { PageRecord } from "../store/types.ts";
import type { Graph, Node } from "./graph.ts";
import type { RecordView } from "./records.ts";

export type Capacity = {
  isFull: () => boolean;
  /** The entries that are too many, the least important first. Each has to be dropped before the next is taken. */
  surplus: () => Generator<PageRecord>;
  /** Whether a full site should give up an entry for this page, since its language suits the installation better. */
  prefersLanguageOf: (node: Node) => boolean;
};

export type CapacityOptions = {
  maxPages: number;
  records: RecordView;
  graph: Graph;
  /** The `announced` of the posts that turned up in this crawl. */
  crawlTime: string;
  /** How many records without an entry do not count, since they are seldom asked for. */
  useless: number;
};

// GitHub takes no file over 100 MB, and one site's file must not stop the others from being pushed.
const MAX_BYTES = 60e6;
const COST_OF_NEWS = -1000;

export function createCapacity({ maxPages, records, graph, crawlTime, useless }: CapacityOptions): Capacity {
  const isOver = (): boolean => records.indexed() > maxPages || records.bytes() > MAX_BYTES;

  function leastImportantFirst(): { record: PageRecord; node: Node; cost: number }[] {
    const ranked = [...records.pages()].flatMap(([, record]) => {
      if (!record.entry) return [];
      const node = graph.nodeOf(record.url);
      const isNews = record.announced === crawlTime && node.depth > 0;
      const published = Date.parse(record.announced ?? record.entry.date ?? "") || 0;
      return [{ record, node, cost: isNews ? COST_OF_NEWS + graph.languageCost(node) : graph.cost(node, published) }];
    });
    return ranked.sort((a, b) => b.cost - a.cost || 0);
  }

  return {
    isFull: () =>
      records.bytes() >= 0.95 * MAX_BYTES ||
      records.indexed() >= maxPages ||
      // Pages that give no entry cost the site requests too, so they have a limit of their own.
      records.skipped() - useless >= 2 * maxPages + 50,
    *surplus() {
      for (const { record } of isOver() ? leastImportantFirst() : []) {
        if (!isOver()) return;
        yield record;
      }
    },
    prefersLanguageOf(node) {
      // A language that is only guessed may prove wrong, and the page would then be read and given up every week.
      if (!node.statedLanguage || records.indexed() < maxPages) return false;
      const [last] = leastImportantFirst();
      return (
        last !== undefined && graph.languageCost(node) < graph.languageCost(last.node) && graph.cost(node) < last.cost
      );
    },
  };
}
