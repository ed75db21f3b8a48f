/** Which page of a site to ask for next. */
import type { Translation } from "../extract/types.ts";
import { isoTime } from "../net/clock.ts";
import { shortHash } from "../policy/hash.ts";
import { addCount, type SkipCounts } from "../policy/reasons.ts";
import type { Listing, PageRecord, SiteRecord } from "../store/types.ts";
import { createGraph, type GraphOptions, type Node, RECENT_MS } from "./graph.ts";
import { createPageLimit, type PageLimit } from "./page-limit.ts";
import { createPutOff, type PutOff } from "./put-off.ts";
import type { Records } from "./records.ts";
import type { Schedule } from "./schedule.ts";

export type Frontier = {
  /** Pages that were never read, the most important first; then those that have waited longest; then some that are put off. */
  next: () => string | undefined;
  nodeOf: (address: string) => Readonly<Node>;
  /** The site's address, or one that this redirects to. */
  isStartPage: (address: string) => boolean;
  /** The spelling to request for a page. The one that last answered saves the redirects that led to it. */
  addressOf: (address: string) => string;
  /** Whether this page is still to be asked for in this run. */
  wants: (address: string) => boolean;
  addStart: (address: string) => void;
  /** Whether it is the start page, or a page or a menu links to it. */
  isLinked: (address: string) => boolean;
  putOff: Pick<PutOff, "shapeOf" | "unlessVariant">;
  limit: Pick<PageLimit, "isFull" | "markUnlinked" | "evictSurplus">;
  begin: (address: string) => void;
  /** Lets a page that failed have one more try, after all others. */
  retry: (address: string) => void;
  /** Stores a record and takes in what it links to. */
  store: (record: SiteRecord, isProvisional?: boolean) => void;
  noteLanguages: (translations: Translation[]) => void;
  /** Notes the dates that sitemaps and feeds give for the pages that answered, so that only a newer one makes them due. */
  noteListedDates: (answered: Iterable<string>) => void;
  /** Hashes of the new posts that have no record yet. */
  pendingNews: () => string[];
  /** Addresses that were known and not asked for. */
  passedOver: () => SkipCounts;
  remaining: () => number;
};

/** In one crawl. A page that answers is asked for again only where the fate of other pages changes its own. */
const MAX_REQUESTS = { failing: 2, answering: 3 };

/** The unread addresses are ranked anew whenever the crawl has grown by this share. */
const RANKED_FOR = 0.02;

export function createFrontier(options: GraphOptions & { records: Records }, schedule: Schedule): Frontier {
  const { site, records, now } = options;
  const { maxPages } = site;
  const graph = createGraph(options);
  for (const [key, record] of records.pages) if (!graph.nodes.has(key)) records.drop(record);
  const putOff = createPutOff(graph, records);
  const isPutOff = (node: Node): boolean => putOff.shapeOf(node) !== undefined;

  const attempts = new Map<string, number>();
  const retries = new Set<string>();
  const unread = new Set(graph.nodes.values().filter(({ key }) => !records.get(key)));
  const { completed, pendingNews } = records.state();
  const pending = new Set(pendingNews);
  /** The new posts: what a crawl for news asks for, and what even a full site takes in. */
  const news = new Set(
    unread.values().filter(({ key, time }) => {
      const isNewlyListed = completed !== undefined && time > Date.parse(completed) && time <= now;
      return isNewlyListed || (pending.size > 0 && pending.has(shortHash(key)));
    }),
  );
  /** The records that are asked for again only as a try, the longest-waiting last. They take up no room. */
  const setAside = [...records.pages.values()]
    .filter(({ entry, url }) => !entry && isPutOff(graph.nodeOf(url)))
    .sort((a, b) => Date.parse(b.checked) - Date.parse(a.checked))
    .map(({ url }) => graph.nodeOf(url));
  const limit = createPageLimit(options, graph, setAside.length);
  let [ranked, tries, due] = [[] as Node[], [] as Node[], [] as string[]];
  const batchSize = (): number => 1 + Math.floor(RANKED_FOR * attempts.size);
  /** The unread addresses that were not put off when they were last looked at. */
  let promising: Node[] = [];
  let lookedAtAll = -Infinity;
  let newsAllowance = Math.min(maxPages - 1, Math.max(3, Math.ceil(maxPages / 4)));
  let swapsLanguages = true;

  /** The unread addresses that pass the test, the most important last. */
  function rank(nodes: Iterable<Node>, passes: (node: Node) => boolean): Node[] {
    const open = [...nodes].filter((node) => unread.has(node) && passes(node));
    const costs = open.map((node) => ({ node, cost: graph.cost(node) })).sort((a, b) => a.cost - b.cost || 0);
    return costs.map(({ node }) => node).reverse();
  }

  const isWantedNews = (node: Node): boolean =>
    !isPutOff(node) && (!schedule.isNewsOnly() || node.listedIn !== undefined);

  function nextForFullSite(): Node | undefined {
    const post = newsAllowance > 0 ? rank(news, isWantedNews).pop() : undefined;
    if (post) newsAllowance--;
    if (post || !swapsLanguages || schedule.isNewsOnly()) return post;
    // A language that is only guessed may prove wrong, and the page would then be read and given up every week.
    const translation = rank(unread, (node) => node.statedLanguage !== undefined && !isPutOff(node)).pop();
    swapsLanguages = translation !== undefined && limit.prefersLanguageOf(translation);
    return swapsLanguages ? translation : undefined;
  }

  /** A wiki has ten addresses that are put off for each page, so those are not looked at before every request. */
  function nextUnread(looksAtAll = false): Node | undefined {
    if (limit.isFull()) return nextForFullSite();
    if (schedule.isNewsOnly()) return rank(news, isWantedNews).pop();
    for (let node = ranked.pop(); node; node = ranked.pop()) if (unread.has(node) && !isPutOff(node)) return node;
    const isTimeForAll = looksAtAll || attempts.size >= lookedAtAll + batchSize();
    if (isTimeForAll) lookedAtAll = attempts.size;
    promising = [...(isTimeForAll ? unread : promising)].filter((node) => unread.has(node) && !isPutOff(node));
    ranked = rank(promising, () => true).slice(-batchSize());
    return ranked.pop();
  }

  function wants(key: string): boolean {
    const [record, node, asked] = [records.get(key), graph.nodes.get(key), attempts.get(key) ?? 0];
    if (asked > 0) {
      const hasAnswered = record !== undefined && Date.parse(record.checked) >= now;
      if (asked >= (hasAnswered ? MAX_REQUESTS.answering : MAX_REQUESTS.failing)) return false;
      return retries.has(key) || (record !== undefined && schedule.needsRebuild(record));
    }
    if (!record || !node) return true;
    return schedule.isDue(record, node) && (!isPutOff(node) || schedule.needsRebuild(record));
  }

  /** The last is the first to be asked for. */
  function dueKeys(): string[] {
    const waiting = [...records.pages].filter(([key]) => wants(key) && !retries.has(key));
    const isFailing = ({ failingSince }: SiteRecord): number => Number(failingSince !== undefined);
    waiting.sort(([, a], [, b]) => isFailing(b) - isFailing(a) || Date.parse(b.checked) - Date.parse(a.checked));
    return waiting.length > 0 ? waiting.map(([key]) => key) : [...retries].filter(wants).reverse();
  }

  function nextDue(): Node | undefined {
    while (due.length > 0 && !wants(due.at(-1) ?? "")) due.pop();
    if (due.length === 0) due = dueKeys();
    return graph.nodes.get(due.pop() ?? "");
  }

  function nextTry(): Node | undefined {
    if (schedule.isNewsOnly()) return undefined;
    const stored = setAside.filter((node) => {
      const record = records.get(node.key);
      return record && !attempts.has(node.key) && schedule.isDue(record, node);
    });
    tries = putOff.takeTries([...stored, ...(limit.isFull() ? [] : unread)], attempts.size, batchSize());
    return tries.shift();
  }

  function addressOf({ key, url }: Node): string {
    const record = records.get(key);
    return record?.extractor !== undefined && !record.failingSince ? record.url : url;
  }

  function addUnread(node: Node, mayBeNews: boolean): void {
    if (records.get(node.key) || attempts.has(node.key)) return;
    unread.add(node);
    promising.push(node);
    swapsLanguages = true;
    // In a site's first crawl everything is added, and nothing is news.
    if (mayBeNews && completed && (node.time === 0 || now - node.time < RECENT_MS)) news.add(node);
  }

  function storePage(record: PageRecord, node: Node, isProvisional?: boolean): void {
    limit.noteBeforeStoring(node, record);
    const isAsked = attempts.has(node.key);
    const announced = isAsked && news.has(node) ? isoTime(now) : records.get(node.key)?.announced;
    const listed = isAsked && node.time ? node.time : record.listed;
    const unlinked = limit.wasUnlinked(node) || undefined;
    records.put(record.entry ? { ...record, announced, listed, unlinked } : { ...record, listed }, isProvisional);
    putOff.note(node, record);
  }

  function isLinked(address: string): boolean {
    const node = graph.nodes.get(records.keyOf(address));
    return node !== undefined && (node.parent !== undefined || node.depth <= 1);
  }

  function storeListing(record: Listing): void {
    // A generated sitemap names a menu's fragments along with the pages.
    const node = record.listing === "menu" ? graph.nodes.get(records.keyOf(record.url)) : undefined;
    const page = node && records.get(node.key);
    if (node) unread.delete(node);
    if (page) records.drop(page);
    records.put(record);
  }

  function store(record: SiteRecord, isProvisional?: boolean): void {
    const old = record.listing ? records.listings.get(record.url) : records.at(record.url);
    if (record.kind === "listing") storeListing(record);
    else storePage(record, graph.nodeOf(record.url), isProvisional);
    if (record.links === old?.links) return;
    const mayBeNews =
      record.listing !== undefined || (Boolean(old?.links.length) && graph.nodeOf(record.url).depth <= 1);
    for (const node of graph.connect(record, !old)) addUnread(node, mayBeNews);
    limit.evictSurplus();
  }

  return {
    store,
    putOff,
    limit,
    isLinked,
    nodeOf: graph.nodeOf,
    isStartPage: (address) => graph.nodeOf(address).depth === 0,
    next() {
      tries = tries.filter(({ key }) => !attempts.has(key));
      const node = nextUnread() ?? tries.shift() ?? nextDue() ?? nextUnread(true) ?? nextTry();
      return node && addressOf(node);
    },
    addressOf: (address) => addressOf(graph.nodeOf(address)),
    wants: (address) => wants(records.keyOf(address)),
    addStart: (address) => addUnread(graph.addStart(address), true),
    begin(address) {
      const node = graph.nodeOf(address);
      attempts.set(node.key, (attempts.get(node.key) ?? 0) + 1);
      retries.delete(node.key);
      unread.delete(node);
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
    pendingNews: () => [...news].flatMap(({ key }) => (records.get(key) ? [] : shortHash(key))).slice(0, maxPages),
    passedOver() {
      const counts: SkipCounts = {};
      const putOffCount = [...unread].filter(isPutOff).length;
      addCount(counts, "put-off", putOffCount);
      addCount(counts, "full", limit.evictedCount() + (limit.isFull() ? unread.size - putOffCount : 0));
      return counts;
    },
    remaining: () => due.length + Math.max(0, Math.min(unread.size, maxPages - records.indexed())),
  };
}
