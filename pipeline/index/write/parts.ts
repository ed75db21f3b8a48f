/** The second step of a build: writes the parts and blocks of a range of terms. */
import { openDataFolder } from "../data-folder.ts";
import { isLabel } from "../labels.ts";
import { toPageSet } from "../page-set.ts";
import type { Dictionary } from "../pagefind/dictionary.ts";
import { buildDictionaries } from "../pagefind/indexer.ts";
import { blockFile, encodeBlock, encodePart, type PostingList, type Postings, partFile } from "../postings.ts";
import { sharedLength } from "../sorted.ts";
import { cutParts, type TermCosts } from "./cut-parts.ts";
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

/** A common word is asked for more often. The shorter a start key, the smaller the manifest. */
function costsOf(terms: string[], lists: SplitList[], postings: Postings[]): TermCosts {
  return {
    bytes: Float64Array.from(lists, ({ head }) => BYTES.term + head.pages.length * BYTES.posting),
    demand: Float64Array.from(postings, ({ pages }) => pages.length),
    cut: Uint8Array.from(terms, (term, at) => sharedLength(terms[at - 1] ?? "", term)),
  };
}

export async function writeParts({ range, files, tiers, dataDir, scratch }: PartsTask): Promise<WrittenParts> {
  const { terms, postings } = mergeRange(range);
  if (terms.length === 0) return { starts: [], digests: [] };
  const lists = postings.map((own, at) => (isLabel(terms[at] ?? "") ? labelList(own) : splitIntoTiers(own, tiers)));
  const costs = costsOf(terms, lists, postings);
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
          folder.write(blockFile(start, blockCount), encodeBlock(block.postings), { hasRepeats: false });
          return { ...block, number: blockCount++ };
        }),
      }),
    );
    folder.write(partFile(start), encodePart(dictionaries[part] as Dictionary, written));
  }
  return { starts, digests: folder.digests };
}
