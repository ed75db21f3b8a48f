/** The posting lists that one query works with, and how far each has been read. */

import { countUpTo } from "../index/bytes.ts";
import type { Block, Postings } from "../index/postings.ts";
import type { Index, TermPages } from "../index/reader.ts";
import type { PlannedTerm } from "./plan.ts";

export type OpenList = {
  count: number;
  read: Postings[];
  unread: Set<Block>;
  load(block: Block): Promise<void>;
  /** Its impacts are those of whole sites, and say nothing of a page's length. */
  isOfSites?: boolean;
};
export type OpenLists = (term: Pick<PlannedTerm, "term" | "prefix" | "wholeSite">) => Promise<OpenList[]>;

/** A page's impact in what has been read of a list, or 0. */
export function impactOn({ read }: OpenList, page: number): number {
  for (const { pages, impacts } of read) {
    const at = countUpTo(pages, page) - 1;
    if (pages[at] === page) return impacts[at] ?? 0;
  }
  return 0;
}

function toOpenList({ count, head, blocks, load }: TermPages): OpenList {
  const [read, unread] = [[head], new Set(blocks)];
  return {
    count,
    read,
    unread,
    async load(block) {
      const postings = await load(block);
      if (unread.delete(block)) read.push(postings);
    },
  };
}

/** For the terms of sites, which one page of each site has: the impact on each of those pages. */
export async function readWhole(lists: TermPages[]): Promise<Map<number, number>> {
  const postings = await Promise.all(lists.flatMap(({ head, blocks, load }) => [head, ...blocks.map(load)]));
  return new Map(postings.flatMap(({ pages, impacts }) => Array.from(pages, (page, at) => [page, impacts[at] ?? 0])));
}

/** Gives every page of a site the impact that one of them has. */
async function overWholeSites(index: Index, list: TermPages): Promise<OpenList> {
  const impactOfSite = new Map(Array.from(await readWhole([list]), ([page, impact]) => [index.siteOf(page), impact]));
  const count = [...impactOfSite.keys()].reduce((sum, site) => sum + (index.manifest.sitePages[site] ?? 0), 0);
  const all: Postings = { pages: new Uint32Array(count), impacts: new Uint16Array(count) };
  let end = 0;
  for (const [site, impact] of [...impactOfSite].sort(([a], [b]) => a - b)) {
    for (let page = index.siteStarts[site] ?? 0; page < (index.siteStarts[site + 1] ?? 0); page++, end++) {
      all.pages[end] = page;
      all.impacts[end] = impact;
    }
  }
  return { ...toOpenList({ ...list, count, head: all, blocks: [] }), isOfSites: true };
}

/** What one step of a query has read, the next finds read. */
export function createOpenLists(index: Index): OpenLists {
  const opened = new Map<string, Promise<OpenList[]>>();
  async function open({ term, prefix, wholeSite }: Parameters<OpenLists>[0]): Promise<OpenList[]> {
    const lists = await index.lists(term, prefix);
    return wholeSite ? Promise.all(lists.map((list) => overWholeSites(index, list))) : lists.map(toOpenList);
  }
  return (wanted) => {
    const key = JSON.stringify([wanted.term, wanted.prefix, wanted.wholeSite]);
    const lists = opened.get(key) ?? open(wanted);
    opened.set(key, lists);
    return lists;
  };
}
