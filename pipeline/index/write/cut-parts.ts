/**
 * Decides where one part ends and the next begins. A host takes only so many files, and a query downloads a whole part
 * for each word. So parts around common words, which are asked for most, are small, and those of rare words are large.
 */
import { MAX_DICTIONARY_TERMS } from "../pagefind/dictionary.ts";

/** For each term: what it adds to a part's bytes, how likely it is to be asked for, and what a cut before it costs. */
export type TermCosts = { bytes: Float64Array; demand: Float64Array; cut: Uint8Array };

/** The cost of a cut that must not be made. */
export const NO_CUT = 255;

/** A smaller part saves less than its request costs. */
const MIN_BYTES = 3000;
/** A part may end at the cheapest cut from this share of its limit on. */
const LEAST_SHARE = 0.35;

/** The position of each part's first term, where a part ends before its bytes times its demand pass `limit`. */
function cutAt(costs: TermCosts, limit: number): number[] {
  const firsts = [0];
  for (let at = 0, first = 0, best = 0, bytes = 0, demand = 0; at < costs.cut.length; at++) {
    const isTooSmall = bytes < MIN_BYTES / 2 || bytes * demand < limit * LEAST_SHARE;
    const cost = costs.cut[at] ?? 0;
    if (cost !== NO_CUT && (best === first || isTooSmall || cost <= (costs.cut[best] ?? 0))) best = at;
    bytes += costs.bytes[at] ?? 0;
    demand += costs.demand[at] ?? 0;
    const isFull = (bytes > MIN_BYTES && bytes * demand > limit) || at - first >= MAX_DICTIONARY_TERMS;
    if (!isFull || best === first) continue;
    firsts.push(best);
    [first, at, bytes, demand] = [best, best - 1, 0, 0];
  }
  return firsts;
}

/** Finds the lowest limit that needs no more than so many parts, by bisecting its logarithm. */
export function cutParts(costs: TermCosts, parts: number): number[] {
  let [low, high] = [0, 64];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (cutAt(costs, 2 ** middle).length > parts) low = middle;
    else high = middle;
  }
  return cutAt(costs, 2 ** high);
}
