/**
 * Decides where one part ends and the next begins. A host takes only so many files, and a query downloads a whole part
 * for each word. So parts around common words, which are asked for most, are small, and those of rare words are large.
 */
import { MAX_DICTIONARY_TERMS } from "../pagefind/dictionary.ts";

/** What a term adds to a part's bytes, and how likely it is to be asked for, in any unit. */
export type TermCost = { bytes: number; demand: number };

/** A smaller part saves less than its request costs. */
const MIN_BYTES = 3000;

/** The position of each part's first term, where a part ends before its bytes times its demand pass `limit`. */
function cutAt(costs: TermCost[], limit: number): number[] {
  const firsts = [0];
  let [bytes, demand, first] = [0, 0, 0];
  for (let at = 0; at < costs.length; at++) {
    const cost = costs[at] as TermCost;
    bytes += cost.bytes;
    demand += cost.demand;
    const isFull = (bytes > MIN_BYTES && bytes * demand > limit) || at - first === MAX_DICTIONARY_TERMS;
    if (!isFull || at === first) continue;
    firsts.push(at);
    [bytes, demand, first] = [cost.bytes, cost.demand, at];
  }
  return firsts;
}

/** Finds the lowest limit that needs no more than so many parts, by bisecting its logarithm. */
export function cutParts(costs: TermCost[], parts: number): number[] {
  let [low, high] = [0, 64];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (cutAt(costs, 2 ** middle).length > parts) low = middle;
    else high = middle;
  }
  return cutAt(costs, 2 ** high);
}
