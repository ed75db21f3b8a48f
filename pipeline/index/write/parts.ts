/** The second step of a build: writes the parts and blocks of a range of terms. */
import { openDataFolder, strategyFor } from "../data-folder.ts";
import { isLabel } from "../labels.ts";
import { toPageSet } from "../page-set.ts";
import type { Dictionary } from "../pagefind/dictionary.ts";
import { buildDictionaries } from "../pagefind/indexer.ts";
import { blockFile, encodeBlock, encodePart, type PostingList, type Postings, partFile } from "../postings.ts";
import { sharedLength } from "../sorted.ts";
import { cutParts, NO_CUT, type TermCosts } from "./cut-parts.ts";
import { mergeRange, type TermRange } from "./merge.ts";
import { splitIntoTiers, type TierBlock, type TierSizes } from "./tiers.ts";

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
    demand: Float64Array.from(postings, ({ pages }) => Math.min(pages.length, 5 * whole)),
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
          folder.write(blockFile(start, blockCount), sections, strategyFor(sections[0] as Uint8Array));
          return { ...block, number: blockCount++ };
        }),
      }),
    );
    folder.write(partFile(start), encodePart(dictionaries[part] as Dictionary, written));
  }
  return { starts, digests: folder.digests };
}
