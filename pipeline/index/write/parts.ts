/** The second step of a build: writes the parts and blocks of a range of terms. */

import { sharedLength } from "../bytes.ts";
import { DATA_FILE } from "../files.ts";
import { isLabel } from "../labels.ts";
import { toPageSet } from "../page-set.ts";
import { buildDictionaries } from "../pagefind/indexer.ts";
import { type Dictionary, MAX_DICTIONARY_TERMS } from "../pagefind/look-up.ts";
import { encodeBlock, encodePart, type PostingList, type Postings } from "../postings.ts";
import { openDataFolder, strategyFor } from "./data-folder.ts";
import { mergeRange, type TermRange } from "./segments.ts";
import { splitIntoTiers, type TierBlock, type TierSizes } from "./tiers.ts";

// Decides where one part ends and the next begins. A host takes only so many files, and a query downloads a whole part
// for each word. So parts around common words, which are asked for most, are small, and those of rare words are large.

/** For each term: what it adds to a part's bytes, how likely it is to be asked for, and what a cut before it costs. */
export type TermCosts = { bytes: Float64Array; popularity: Float64Array; cut: Uint8Array };

/** The cost of a cut that must not be made. */
export const NO_CUT = 255;

/** A smaller part saves less than its request costs. */
const MIN_BYTES = 3000;
/** A part may end at the cheapest cut from this share of its limit on. */
const LEAST_SHARE = 0.35;

/** The position of each part's first term, where a part ends before its bytes times its popularity pass `limit`. */
function cutAt(costs: TermCosts, limit: number): number[] {
  const firsts = [0];
  for (let at = 0, first = 0, best = 0, bytes = 0, popularity = 0; at < costs.cut.length; at++) {
    const isTooSmall = bytes < MIN_BYTES / 2 || bytes * popularity < limit * LEAST_SHARE;
    const cost = costs.cut[at] ?? 0;
    if (cost !== NO_CUT && (best === first || isTooSmall || cost <= (costs.cut[best] ?? 0))) best = at;
    bytes += costs.bytes[at] ?? 0;
    popularity += costs.popularity[at] ?? 0;
    const isFull = (bytes > MIN_BYTES && bytes * popularity > limit) || at - first >= MAX_DICTIONARY_TERMS;
    if (!isFull || best === first) continue;
    firsts.push(best);
    [first, at, bytes, popularity] = [best, best - 1, 0, 0];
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

export type PartsTask = { range: TermRange; files: number; tiers: TierSizes; dataDir: string; scratch: string };
export type WrittenParts = { starts: string[]; digests: string[] };

type SplitList = { head: Postings; blocks: TierBlock[] };

/** What a term and a posting take in a compressed part, roughly. */
const BYTES = { term: 10, posting: 2 };

function labelList({ pages }: Postings): SplitList {
  const edges = Uint32Array.from(toPageSet(pages));
  return { head: { pages: edges, impacts: new Uint16Array(edges.length) }, blocks: [] };
}

/** The terms of one stem are asked for together. Elsewhere, the shorter a start key, the smaller the manifest. */
function cutCost(before: string, term: string): number {
  const shared = sharedLength(before, term);
  return !isLabel(term) && term.slice(0, shared).includes(" ") ? NO_CUT : Math.min(shared, NO_CUT - 1);
}

/** A common word is asked for more often, up to a point: the commonest of all are stop words. */
function costsOf(terms: string[], lists: SplitList[], postings: Postings[], { whole }: TierSizes): TermCosts {
  return {
    bytes: Float64Array.from(lists, ({ head }) => BYTES.term + head.pages.length * BYTES.posting),
    popularity: Float64Array.from(postings, ({ pages }) => Math.min(pages.length, 5 * whole)),
    cut: Uint8Array.from(terms, (term, at) => cutCost(terms[at - 1] ?? "", term)),
  };
}

export async function writeParts({ range, files, tiers, dataDir, scratch }: PartsTask): Promise<WrittenParts> {
  const { terms, postings } = mergeRange(range);
  if (terms.length === 0) return { starts: [], digests: [] };
  const lists = postings.map((own, at) => (isLabel(terms[at] ?? "") ? labelList(own) : splitIntoTiers(own, tiers)));
  const costs = costsOf(terms, lists, postings, tiers);
  const firsts = cutParts(costs, files - lists.reduce((sum, { blocks }) => sum + blocks.length, 0));
  const inPart = <Item>(items: Item[], part: number): Item[] => items.slice(firsts[part], firsts[part + 1]);
  // A part's start key is the shortest text that tells its first term from the one before.
  const starts = firsts.map((first) => {
    const [before, term = ""] = [terms[first - 1], terms[first]];
    return before === undefined ? range.start : term.slice(0, sharedLength(before, term) + 1);
  });

  const folder = openDataFolder(dataDir);
  const dictionaries = await buildDictionaries(
    firsts.map((_, part) => inPart(terms, part)),
    scratch,
  );
  for (const [part, start] of starts.entries()) {
    let blockCount = 0;
    const written = inPart(lists, part).map(
      ({ head, blocks }): PostingList => ({
        head,
        blocks: blocks.map((block) => {
          const sections = encodeBlock(block.postings);
          folder.write(DATA_FILE.block(start, blockCount), sections, strategyFor(sections[0] as Uint8Array));
          return { ...block, number: blockCount++ };
        }),
      }),
    );
    folder.write(DATA_FILE.part(start), encodePart(dictionaries[part] as Dictionary, written));
  }
  return { starts, digests: folder.digests };
}
