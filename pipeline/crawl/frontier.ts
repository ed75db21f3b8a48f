/** Which page of a site to ask for next. */
import type { Translation } from "../extract/types.ts";
import { isoTime } from "../net/clock.ts";
import { KEEP } from "../policy/limits.ts";
import { addCount, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import type { Site } from "../registry/registry.ts";
import type { SiteRecord } from "../store/types.ts";
import { createCapacity } from "./capacity.ts";
import { createGraph, type Node } from "./graph.ts";
import { trackNews } from "./news.ts";
import type { Records } from "./records.ts";
import type { Schedule } from "./schedule.ts";
import { createYields } from "./yields.ts";

export type Frontier = {
  /** Pages that were never read come first, the most important of them first; then those that have waited longest. */
  next: () => string | undefined;
  nodeOf: (address: string) => Readonly<Node>;
  /** The spelling to request for a page. The one that last answered saves the redirects that led to it. */
  addressOf: (address: string) => string;
  /** Whether this page is still to be asked for in this run. */
  wants: (address: string) => boolean;
  begin: (address: string) => void;
  /** Lets a page that failed have one more try, after all others. */
  retry: (address: string) => void;
  /** Stores a record and takes in what it links to. */
  store: (record: SiteRecord, isProvisional?: boolean) => void;
  noteLanguages: (translations: Translation[]) => void;
  /** Notes the dates that sitemaps and feeds give for the pages that answered, so that only a newer one makes them due. */
  noteListedDates: (answered: Iterable<string>) => void;
  /** Brings the site down to its page limit. */
  evictSurplus: () => void;
  /** Hashes of the new posts that have no record yet. */
  pendingNews: () => string[];
  /** Addresses that were known and not asked for. */
  passedOver: () => SkipCounts;
  remaining: () => number;
};

export type FrontierOptions = {
  site: Site;
  records: Records;
  schedule: Schedule;
  now: number;
  languages: readonly string[];
};

/** In one crawl. A page that answers is asked for again only where the fate of other pages changes its own. */
const MAX_REQUESTS = { failing: 2, answering: 3 };

export function createFrontier({ site, records, schedule, now, languages }: FrontierOptions): Frontier {
  const graph = createGraph({ startUrl: site.url, records, now, languages });
  const yields = createYields(graph, records);
  const attempts = new Map<string, number>();
  const retries = new Set<string>();
  // An address without a record moves from `unread` to `postponed` to `givenUp` as the evidence against its shape grows.
  const [unread, postponed, givenUp] = [new Set<Node>(), new Set<Node>(), new Set<Node>()];
  const news = trackNews(records.state(), now);
  const evicted = new Set<string>();
  let due: string[] = [];
  let newsAllowance = Math.min(site.maxPages - 1, Math.max(3, Math.ceil(site.maxPages / 4)));
  let swapsLanguages = true;

  const isOld = ({ checked }: SiteRecord): boolean => now - Date.parse(checked) >= KEEP.uselessDueAfterMs;
  // An old record of a barren shape is dropped instead of being asked for again, and the shape is then learned anew.
  const isWorthless = (node: Node | undefined, record: SiteRecord): boolean =>
    !node || (isOld(record) && yields.isBarren(node));
  const worthless = [...records.pages().filter(([key, record]) => isWorthless(graph.nodes.get(key), record))];
  for (const [key, record] of worthless) {
    records.drop(record);
    yields.forget(key);
  }
  for (const node of graph.nodes.values().filter(({ key }) => !records.get(key))) {
    unread.add(node);
    news.noteKnown(node);
  }
  const useless = [...graph.nodes.values()].filter(yields.isUseless);
  const capacity = createCapacity({ ...site, records, graph, crawlTime: isoTime(now), useless: useless.length });

  /** Takes the most important address that passes the test, and moves those that fail it on. */
  function best(candidates: Set<Node>, passes: (node: Node) => boolean, failed?: Set<Node>): Node | undefined {
    let [found, lowest]: [Node | undefined, number] = [undefined, Infinity];
    for (const node of candidates) {
      const cost = graph.cost(node);
      if (cost >= lowest) continue;
      if (passes(node)) [found, lowest] = [node, cost];
      else if (failed?.add(node)) candidates.delete(node);
    }
    return found;
  }

  const isWorthAsking = (node: Node): boolean => !yields.isEndless(node) && !yields.isBarren(node);
  const isPromising = (node: Node): boolean => !yields.isEndless(node) && !yields.isUnpromising(node);

  function nextUnread(): Node | undefined {
    if (schedule.isNewsOnly() && !capacity.isFull())
      return best(news.waiting, ({ listedIn }) => listedIn !== undefined);
    if (!capacity.isFull()) return best(unread, isPromising, postponed) ?? best(postponed, isWorthAsking, givenUp);
    const isNews = (node: Node): boolean => (schedule.isNewsOnly() ? node.listedIn !== undefined : isPromising(node));
    const post = newsAllowance > 0 ? best(news.waiting, isNews) : undefined;
    if (post) newsAllowance--;
    if (post || !swapsLanguages || schedule.isNewsOnly()) return post;
    const translation = best(unread, (node) => node.statedLanguage !== undefined && isPromising(node));
    swapsLanguages = translation !== undefined && capacity.prefersLanguageOf(translation);
    return swapsLanguages ? translation : undefined;
  }

  function wants(key: string): boolean {
    const [record, node, tries] = [records.get(key), graph.nodes.get(key), attempts.get(key) ?? 0];
    if (tries > 0) {
      const hasAnswered = record !== undefined && Date.parse(record.checked) >= now;
      if (tries >= (hasAnswered ? MAX_REQUESTS.answering : MAX_REQUESTS.failing)) return false;
      return retries.has(key) || (record !== undefined && schedule.needsRebuild(record));
    }
    if (!record || !node) return true;
    return schedule.isDue(record, node) && (isOld(record) || record.stale === true || !yields.isUseless(node));
  }

  /** The last is the first to be asked for. */
  function dueKeys(): string[] {
    const waiting = [...records.pages().filter(([key]) => wants(key) && !retries.has(key))];
    const isFailing = ({ failingSince }: SiteRecord): number => Number(failingSince !== undefined);
    waiting.sort(([, a], [, b]) => isFailing(b) - isFailing(a) || Date.parse(b.checked) - Date.parse(a.checked));
    return waiting.length > 0 ? waiting.map(([key]) => key) : [...retries].filter(wants).reverse();
  }

  function nextDue(): Node | undefined {
    while (due.length > 0 && !wants(due.at(-1) ?? "")) due.pop();
    if (due.length === 0) due = dueKeys();
    return graph.nodes.get(due.pop() ?? "");
  }

  /** An address that was given up and looks better now, or else one that tests the verdict on its shape. */
  function nextSecondChance(): Node | undefined {
    if (attempts.size === 0 || schedule.isNewsOnly()) return undefined;
    const wasAsked = ({ key }: Node): boolean => attempts.has(key);
    const open = capacity.isFull() ? [] : [...givenUp].filter((node) => !yields.isEndless(node));
    for (const node of open.filter(isWorthAsking)) if (givenUp.delete(node)) postponed.add(node);
    // The last address of a shape, such as a blog's oldest month, is the least like those that were read.
    const samples = [...open.reverse(), ...useless.filter((node) => !wasAsked(node))];
    return nextUnread() ?? samples.find((node) => yields.takeSample(node, wasAsked));
  }

  function addressOf({ key, url }: Node): string {
    const record = records.get(key);
    return record?.extractor !== undefined && !record.failingSince ? record.url : url;
  }

  function evictSurplus(): void {
    for (const record of capacity.surplus()) {
      records.drop(record);
      evicted.add(records.keyOf(record.url));
    }
  }

  function store(record: SiteRecord, isProvisional?: boolean): void {
    const source = record.listing ? undefined : graph.nodeOf(record.url);
    const old = source ? records.get(source.key) : records.listings.get(record.url);
    const since = source && news.wasAsked(source) ? isoTime(now) : old?.announced;
    const listed = source?.time && attempts.has(source.key) ? source.time : record.listed;
    if (record.kind === "listing") records.put(record, isProvisional);
    else records.put(record.entry ? { ...record, announced: since, listed } : { ...record, listed }, isProvisional);
    if (source && record.kind !== "listing") yields.note(source, record);
    if (record.links === old?.links) return;
    for (const node of graph.connect(record, !old)) {
      if (records.get(node.key) || attempts.has(node.key)) continue;
      unread.add(node);
      swapsLanguages = true;
      if (!source || (old && source.depth <= 1)) news.noteAdded(node);
    }
    evictSurplus();
  }

  return {
    store,
    evictSurplus,
    nodeOf: graph.nodeOf,
    next() {
      const node = nextUnread() ?? nextDue() ?? nextSecondChance();
      return node && addressOf(node);
    },
    addressOf: (address) => addressOf(graph.nodeOf(address)),
    wants: (address) => wants(records.keyOf(address)),
    begin(address) {
      const node = graph.nodeOf(address);
      attempts.set(node.key, (attempts.get(node.key) ?? 0) + 1);
      retries.delete(node.key);
      for (const waiting of [unread, postponed, givenUp]) waiting.delete(node);
      news.begin(node);
    },
    retry: (address) => retries.add(records.keyOf(address)),
    noteLanguages(translations) {
      for (const { url, language } of translations) {
        const node = graph.nodes.get(records.keyOf(url));
        if (node) node.statedLanguage ??= language;
      }
    },
    noteListedDates(answered) {
      for (const key of answered) {
        const [record, listed] = [records.get(key), graph.nodes.get(key)?.time];
        if (record && listed && record.listed !== listed) records.put({ ...record, listed });
      }
    },
    pendingNews: () => news.pending(({ key }) => records.get(key) !== undefined).slice(0, site.maxPages),
    passedOver() {
      const counts: SkipCounts = {};
      const reasonFor = (node: Node): SkipReason =>
        yields.isEndless(node) ? "trap" : yields.isBarren(node) ? "barren" : "full";
      for (const reason of [...unread, ...postponed, ...givenUp].map(reasonFor)) {
        if (reason !== "full" || capacity.isFull()) addCount(counts, reason);
      }
      addCount(counts, "full", evicted.size);
      return counts;
    },
    remaining: () => due.length + Math.max(0, Math.min(unread.size, site.maxPages - records.indexed())),
  };
}
