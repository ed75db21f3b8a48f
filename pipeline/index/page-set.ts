/**
 * A set of pages as the numbers at which its runs begin and end: [3, 7, 20, 21] holds pages 3 to 6 and page 20. Pages
 * of one site, language or date lie together, so a set of half a million pages is still a short list.
 */
import { countUpTo } from "./bytes.ts";

export type PageSet = ArrayLike<number> & Iterable<number>;

export function toPageSet(ascendingPages: Iterable<number>): number[] {
  const set: number[] = [];
  for (const page of ascendingPages) {
    if (set[set.length - 1] === page) set[set.length - 1] = page + 1;
    else set.push(page, page + 1);
  }
  return set;
}

export const contains = (set: PageSet, page: number): boolean => countUpTo(set, page) % 2 === 1;

/** The pages of a set from `from` and before `to`. */
export function* pagesOf(set: PageSet, from: number, to: number): Generator<number> {
  for (let at = countUpTo(set, from) & ~1; at < set.length && (set[at] ?? to) < to; at += 2) {
    const end = Math.min(set[at + 1] ?? 0, to);
    for (let page = Math.max(set[at] ?? 0, from); page < end; page++) yield page;
  }
}

export function sizeOf(set: PageSet): number {
  return Array.from(set).reduce((size, edge, at) => size + (at % 2 ? edge : -edge), 0);
}

/** The pages that are in at least so many of the sets. */
function inAtLeast(count: number, sets: PageSet[]): PageSet {
  // The lowest bit tells a run's beginning from its end, and sorts the end first.
  const edges = Uint32Array.from(sets.flatMap((set) => Array.from(set, (edge, at) => edge * 2 + 1 - (at % 2)))).sort();
  const result: number[] = [];
  let depth = 0;
  for (const edge of edges) {
    depth += edge % 2 ? 1 : -1;
    if (depth >= count === (result.length % 2 === 1)) continue;
    if (result[result.length - 1] === edge >>> 1) result.pop();
    else result.push(edge >>> 1);
  }
  return result;
}

export const union = (sets: PageSet[]): PageSet => inAtLeast(1, sets);
export const intersection = (sets: [PageSet, ...PageSet[]]): PageSet => inAtLeast(sets.length, sets);

const END = 2 ** 30;
export const without = (set: PageSet, removed: PageSet): PageSet => intersection([set, [0, ...removed, END]]);
