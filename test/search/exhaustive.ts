import type { Postings } from "../../pipeline/index/postings.ts";
import type { Index, TermPages } from "../../pipeline/index/reader.ts";

async function readWhole(list: TermPages): Promise<TermPages> {
  const pieces: Postings[] = [list.head, ...(await Promise.all(list.blocks.map(list.load)))];
  const keys = Float64Array.from(
    pieces.flatMap(({ pages, impacts }) => Array.from(pages, (page, at) => page * 2 ** 16 + (impacts[at] ?? 0))),
  ).sort();
  const head = {
    pages: Uint32Array.from(keys, (key) => key / 2 ** 16),
    impacts: Uint16Array.from(keys, (key) => key % 2 ** 16),
  };
  return { ...list, head, blocks: [] };
}

/** The same index with every list read to its end, so that a search in it leaves nothing out. */
export function exhaustive(index: Index): Index {
  return { ...index, lists: async (term, prefix) => Promise.all((await index.lists(term, prefix)).map(readWhole)) };
}
