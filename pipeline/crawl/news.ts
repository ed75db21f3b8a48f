/** The new posts of a site: what a crawl for news asks for, and what even a full site takes in. */
import { shortHash } from "../policy/hash.ts";
import type { SiteState } from "../store/types.ts";
import { type Node, RECENT_MS } from "./graph.ts";

export type News = {
  /** Those that have not been asked for. */
  waiting: Set<Node>;
  /** An address without a record that was known when the crawl began. */
  noteKnown: (node: Node) => void;
  /** An address that a listing has gained, or a page near the start page. */
  noteAdded: (node: Node) => void;
  begin: (node: Node) => void;
  wasAsked: (node: Node) => boolean;
  /** The hashes to store for the next crawl: of the posts that have no record yet. */
  pending: (hasRecord: (node: Node) => boolean) => string[];
};

export function trackNews({ completed, pendingNews }: SiteState, now: number): News {
  const pending = new Set(pendingNews);
  const [waiting, asked] = [new Set<Node>(), new Set<Node>()];
  return {
    waiting,
    noteKnown(node) {
      const isNewlyListed = completed !== undefined && node.time > Date.parse(completed) && node.time <= now;
      if (isNewlyListed || (pending.size > 0 && pending.has(shortHash(node.key)))) waiting.add(node);
    },
    noteAdded(node) {
      // In a site's first crawl everything is added, and nothing is news.
      if (completed && (node.time === 0 || now - node.time < RECENT_MS)) waiting.add(node);
    },
    begin(node) {
      if (waiting.delete(node)) asked.add(node);
    },
    wasAsked: (node) => asked.has(node),
    pending: (hasRecord) => [...asked, ...waiting].filter((node) => !hasRecord(node)).map(({ key }) => shortHash(key)),
  };
}
