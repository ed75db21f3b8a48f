import type { Postings } from "../../pipeline/index/postings.ts";
import { createCache, type Index, type TermPages } from "../../pipeline/index/reader.ts";

async function readWhole(list: TermPages): Promise<TermPages> {
  const pieces: Postings[] = [list.head, ...(await Promise.all(list.blocks.map(list.load)))];
  const keys = new Float64Array(list.count);
  let end = 0;
  for (const { pages, impacts } of pieces) {
    for (let at = 0; at < pages.length; at++) keys[end++] = (pages[at] ?? 0) * 2 ** 16 + (impacts[at] ?? 0);
  }
  keys.sort();
  const head = {
    pages: new Uint32Array(keys.map((key) => key / 2 ** 16)),
    impacts: new Uint16Array(keys.map((key) => key % 2 ** 16)),
  };
  return { ...list, head, blocks: [] };
}

/** The same index with every list read to its end, so that a search in it leaves nothing out. */
export function exhaustive(index: Index): Index {
  const cache = createCache<TermPages[]>(500);
  const read: Index["lists"] = async (term, prefix) => Promise.all((await index.lists(term, prefix)).map(readWhole));
  return { ...index, lists: (term, prefix) => cache(`${term}|${prefix}`, () => read(term, prefix)) };
}
