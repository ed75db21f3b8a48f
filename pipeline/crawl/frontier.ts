/** Which page of a site to ask for next, and which to give up when the site is full. */
import { isoTime } from "../net/clock.ts";
import { shortHash } from "../policy/hash.ts";
import { addCount, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import { shapeOf } from "../policy/traps.ts";
import type { Site } from "../registry/registry.ts";
import type { Visit } from "../store/types.ts";
import { createGraph, type Node, RECENT_MS } from "./graph.ts";
import type { Records } from "./records.ts";

export type Frontier = {
  /** Pages that were never read come first, the most important of them first; then those that have waited longest. */
  next: () => string | undefined;
  /** The spelling to request for a page, and the one that links use. */
  addressOf: (address: string) => string;
  linkedAs: (address: string) => string;
  /** Whether this page is still to be asked for in this run. */
  wants: (address: string) => boolean;
  begin: (address: string) => void;
  /** Lets a page that failed have one more try, after all others. */
  retry: (address: string) => void;
  /** Stores a record and takes in what it links to. */
  record: (visit: Visit) => void;
  depthOf: (address: string) => number;
  /** Brings the site down to its page limit, and notes the listed dates that were acted on. Returns `pendingNews`. */
  settle: () => string[];
  /** Addresses that were known and not asked for. */
  passedOver: () => SkipCounts;
  remaining: () => number;
};

export type FrontierOptions = {
  site: Site;
  records: Records;
  now: number;
  /** When the site was last crawled to its end. */
  completed?: string;
  pendingNews?: string[];
  isDue: (visit: Visit, listedTime: number) => boolean;
  needsRebuild: (visit: Visit) => boolean;
};

const CALENDAR_SHEETS = 10;
const BARREN: SkipReason[] = ["duplicate", "soft-404"];
const BARREN_RUN = 8;
const MAX_ATTEMPTS = 2;
// GitHub takes no file over 100 MB, and one site's file must not stop the others from being pushed.
const MAX_BYTES = 60e6;

export function createFrontier(options: FrontierOptions): Frontier {
  const { site, records, now, completed, isDue, needsRebuild } = options;
  const pending = new Set(options.pendingNews);
  const graph = createGraph(site.url, records, now);
  const attempts = new Map<string, number>();
  const retries = new Set<string>();
  const unread = new Set<Node>();
  const news = new Set<Node>();
  const announced = new Set<string>();
  const evicted = new Set<Node>();
  const yields = new Map<string, { fruitful: number; barren: number }>();
  const shapes = new Map<Node, string>();
  // Pages that give no entry cost the site requests too, so they have a limit of their own.
  const isFull = (): boolean =>
    records.bytes() >= 0.95 * MAX_BYTES ||
    records.indexed() >= site.maxPages ||
    records.skipped() >= 2 * site.maxPages + 50;
  let newsAllowance = Math.min(site.maxPages - 1, Math.max(3, Math.ceil(site.maxPages / 4)));
  let sheets = 0;
  let due: string[] = [];

  function yieldOf(node: Node): { fruitful: number; barren: number } {
    const shape = shapes.get(node) ?? shapeOf(node.key);
    const tally = yields.get(shape) ?? { fruitful: 0, barren: 0 };
    shapes.set(node, shape);
    yields.set(shape, tally);
    return tally;
  }

  function tally(node: Node, { entry, skipped }: Visit): void {
    if (node.inCalendar) sheets++;
    if (entry) yieldOf(node).fruitful++;
    else if (skipped && BARREN.includes(skipped)) yieldOf(node).barren++;
  }

  function isEndless(node: Node): boolean {
    const { fruitful, barren } = yieldOf(node);
    return (node.inCalendar && sheets >= CALENDAR_SHEETS) || barren >= BARREN_RUN * (fruitful + 1);
  }

  for (const [key, visit] of [...records.pages()]) {
    const node = graph.nodes.get(key);
    // Nothing links to it any more, and it gave no entry.
    if (!node) records.drop(visit);
    else tally(node, visit);
  }
  for (const node of graph.nodes.values()) {
    if (records.get(node.key)) continue;
    unread.add(node);
    const isNewlyListed = completed !== undefined && node.time > Date.parse(completed) && node.time <= now;
    if (isNewlyListed || (pending.size > 0 && pending.has(shortHash(node.key)))) news.add(node);
  }

  function best(candidates: Set<Node>): Node | undefined {
    let [found, lowest]: [Node | undefined, number] = [undefined, Infinity];
    for (const node of candidates) {
      const cost = graph.cost(node);
      if (cost < lowest && !isEndless(node)) [found, lowest] = [node, cost];
    }
    return found;
  }

  function wants(key: string): boolean {
    const [visit, tries] = [records.get(key), attempts.get(key) ?? 0];
    if (tries === 0) return !visit || isDue(visit, graph.nodes.get(key)?.time ?? 0);
    return tries < MAX_ATTEMPTS && (retries.has(key) || (visit !== undefined && needsRebuild(visit)));
  }

  function nextUnread(): Node | undefined {
    if (!isFull()) return best(unread);
    const post = newsAllowance > 0 ? best(news) : undefined;
    if (post) newsAllowance--;
    return post;
  }

  function nextDue(): string | undefined {
    while (due.length > 0 && !wants(due.at(-1) ?? "")) due.pop();
    if (due.length === 0) due = dueKeys();
    return due.pop();
  }

  /** The last is the first to be asked for. */
  function dueKeys(): string[] {
    const waiting = [...records.pages().filter(([key]) => wants(key) && !retries.has(key))];
    const isFailing = ({ failingSince }: Visit): number => Number(failingSince !== undefined);
    waiting.sort(([, a], [, b]) => isFailing(b) - isFailing(a) || Date.parse(b.checked) - Date.parse(a.checked));
    return waiting.length > 0 ? waiting.map(([key]) => key) : [...retries].filter(wants).reverse();
  }

  /** The spelling that last answered saves the redirects that led to it. */
  function addressOf(key: string): string | undefined {
    const visit = records.get(key);
    const hasAnswered = visit?.extractor !== undefined && !visit.failingSince;
    return hasAnswered ? visit.url : (graph.nodes.get(key)?.url ?? visit?.url);
  }

  function trim(): void {
    const isOver = (): boolean => records.indexed() > site.maxPages || records.bytes() > MAX_BYTES;
    if (!isOver()) return;
    const ranked = [...records.pages()].flatMap(([, visit]) => {
      if (!visit.entry) return [];
      const node = graph.nodeOf(visit.url);
      const isNews = visit.announced === isoTime(now) && node.depth > 0;
      const published = Date.parse(visit.announced ?? visit.entry.date ?? "") || 0;
      return [{ visit, node, cost: isNews ? -1000 : graph.cost(node, published) }];
    });
    for (const { visit, node } of ranked.sort((a, b) => b.cost - a.cost)) {
      if (!isOver()) break;
      records.drop(visit);
      evicted.add(node);
    }
  }

  return {
    next() {
      const fresh = nextUnread();
      if (fresh) return fresh.url;
      const key = nextDue();
      return key === undefined ? undefined : addressOf(key);
    },
    addressOf: (address) => addressOf(records.keyOf(address)) ?? address,
    linkedAs: (address) => graph.nodeOf(address).url,
    wants: (address) => wants(records.keyOf(address)),
    begin(address) {
      const node = graph.nodeOf(address);
      attempts.set(node.key, (attempts.get(node.key) ?? 0) + 1);
      retries.delete(node.key);
      unread.delete(node);
      if (news.delete(node)) announced.add(node.key);
    },
    retry: (address) => retries.add(records.keyOf(address)),
    record(visit) {
      const old = visit.listing ? records.listings.get(visit.url) : records.at(visit.url);
      const source = visit.listing ? undefined : graph.nodeOf(visit.url);
      const since = source && announced.has(source.key) ? isoTime(now) : old?.announced;
      records.put({ ...visit, announced: visit.entry && since });
      if (source && !old) tally(source, visit);
      if (visit.links === old?.links) return;
      for (const node of graph.connect(visit, !old)) {
        if (records.get(node.key) || attempts.has(node.key)) continue;
        unread.add(node);
        const isRecent = node.time === 0 || now - node.time < RECENT_MS;
        if (completed && isRecent && (!source || (old && source.depth <= 1))) news.add(node);
      }
      trim();
    },
    depthOf: (address) => graph.nodeOf(address).depth,
    settle() {
      trim();
      for (const key of attempts.keys()) {
        const [visit, time] = [records.get(key), graph.nodes.get(key)?.time];
        if (visit && time && !visit.failingSince) visit.listed = time;
      }
      const unanswered = [...announced].filter((key) => !records.get(key));
      return [...unanswered, ...news.values().map(({ key }) => key)].slice(0, site.maxPages).map(shortHash);
    },
    passedOver() {
      const counts: SkipCounts = {};
      for (const node of unread) if (isEndless(node) || isFull()) addCount(counts, isEndless(node) ? "trap" : "full");
      addCount(counts, "full", evicted.size);
      return counts;
    },
    remaining: () => due.length + Math.max(0, Math.min(unread.size, site.maxPages - records.indexed())),
  };
}
