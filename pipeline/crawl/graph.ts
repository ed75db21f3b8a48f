/** How much each known address of a site matters, from the links and listings that lead to it. */
import { DAY } from "../policy/limits.ts";
import { isDated } from "../policy/traps.ts";
import type { Visit } from "../store/types.ts";
import type { Records } from "./records.ts";

export type Node = {
  key: string;
  /** The spelling to request. */
  url: string;
  /** Clicks from the start page. */
  depth: number;
  inlinks: number;
  /** The newest date that a sitemap or feed gives for it, or 0. */
  time: number;
  /** It stands for a stretch of time, and only such addresses link to it. */
  inCalendar: boolean;
};

export type Graph = {
  nodes: Map<string, Node>;
  /** Adds what a record links to, and returns the nodes that are new. */
  connect: (visit: Visit, isFirstTime: boolean) => Node[];
  nodeOf: (address: string) => Node;
  /** Lower comes first. */
  cost: (node: Node, published?: number) => number;
};

const LISTED_DEPTH = 2;
const UNLINKED_DEPTH = 10;
export const RECENT_MS = 90 * DAY;

/** In clicks: what it is worth to be new, to be linked often, and to have no query. */
const WORTH = { recent: 1.25, perDoubledInlinks: 0.25, maxInlinks: 1.5, noQuery: 0.25 };

export function createGraph(startUrl: string, records: Records, now: number): Graph {
  const nodes = new Map<string, Node>();
  const startKey = records.keyOf(startUrl);
  const homeOrigin = (): string => `${new URL(records.get(startKey)?.url ?? startUrl).origin}/`;

  function nodeOf(address: string): Node {
    const key = records.keyOf(address);
    const node = nodes.get(key) ?? {
      key,
      url: address,
      depth: UNLINKED_DEPTH,
      inlinks: 0,
      time: 0,
      inCalendar: isDated(key),
    };
    nodes.set(key, node);
    return node;
  }

  function connect(visit: Visit, isFirstTime: boolean): Node[] {
    const source = visit.listing ? undefined : nodeOf(visit.url);
    const depth = source ? source.depth + Number(visit.skipped !== "redirect") : LISTED_DEPTH;
    const fromCalendar = source !== undefined && isDated(source.key);
    const home = homeOrigin();
    const added: Node[] = [];
    for (const [index, link] of visit.links.entries()) {
      const known = nodes.size;
      const node = nodeOf(link);
      if (nodes.size > known) added.push(node);
      else if (
        link !== node.url &&
        link.startsWith(home) &&
        (!node.url.startsWith(home) || link.length < node.url.length)
      )
        node.url = link;
      node.depth = Math.min(node.depth, depth);
      node.time = Math.max(node.time, visit.dates?.[index] ?? 0);
      node.inCalendar &&= fromCalendar;
      if (isFirstTime && node !== source) node.inlinks++;
    }
    return added;
  }

  // Breadth first from the start page and the listings; a Set is walked in the order in which it grows.
  Object.assign(nodeOf(startUrl), { depth: 0, inCalendar: false });
  const start = records.get(startKey);
  const reached = new Set<Visit>([...(start ? [start] : []), ...records.listings.values()]);
  for (const visit of reached) {
    for (const { key } of connect(visit, true)) {
      const next = records.get(key);
      if (next) reached.add(next);
    }
  }
  for (const [, visit] of records.pages()) if (visit.entry && !reached.has(visit)) connect(visit, true);

  return {
    nodes,
    nodeOf,
    connect,
    cost({ key, depth, inlinks, time }, published = 0) {
      if (key === startKey) return -Infinity;
      const age = Math.max(0, now - Math.max(time, published));
      return (
        depth -
        // The last term never reaches nought, so that of two old pages the older one gives way.
        WORTH.recent * (Math.max(0, 1 - age / RECENT_MS) + 0.01 / (1 + age / RECENT_MS)) -
        Math.min(WORTH.maxInlinks, WORTH.perDoubledInlinks * Math.log2(inlinks || 1)) -
        (key.includes("?") ? 0 : WORTH.noQuery)
      );
    },
  };
}
