/** Finds the best matches, and reads further blocks only while they can change those. */
import { sizeOf } from "../index/page-set.ts";
import type { Block } from "../index/postings.ts";
import type { Index } from "../index/reader.ts";
import { type Criteria, createJudge, type Judge } from "./judge.ts";
import type { OpenList, OpenLists } from "./lists.ts";
import { type Scan, type SearchedPages, scan } from "./scan.ts";

/** Pages from the best to the worst. Of two with the same score, the one with the lower number comes first. */
export type ScoredPages = { pages: Uint32Array; scores: Float32Array };

export type Matches = ScoredPages & { isPartial: boolean; judge: Judge };

/**
 * Given the matches so far, the lowest score that the caller cares about. 0 asks for every match, and Infinity for no
 * more. In the end, pages and scores are exact down to that score.
 */
export type LowestScore = (matches: ScoredPages) => number;

/** Fewer postings than this take little longer to download than one more round trip. */
const FEW_POSTINGS = 30_000;
/** Where fewer matches than this are to be expected, the best levels will not hold ten of them. */
const FEW_MATCHES = 300;

/** A block is read first if it allows at least this share of the highest score that is still possible. */
const PROMISING = 0.6;

/** Sorts 64-bit numbers that hold score and page, which is many times as fast as sorting with a function. */
function bestFirst({ pages, scores }: Scan): ScoredPages {
  const keys = new BigUint64Array(pages.length);
  const [halves, floats] = [new Uint32Array(keys.buffer), new Float32Array(keys.buffer)];
  for (let at = 0; at < pages.length; at++) {
    halves[2 * at] = ~(pages[at] ?? 0);
    floats[2 * at + 1] = scores[at] ?? 0;
  }
  keys.sort().reverse();
  return {
    pages: new Uint32Array(pages.length).map((_, at) => ~(halves[2 * at] ?? 0)),
    scores: new Float32Array(pages.length).map((_, at) => floats[2 * at + 1] ?? 0),
  };
}

/** How many pages would match if words turned up independently of each other. */
function expectedMatches({ pageCount }: Index, { essential, lists }: Judge, { pages }: SearchedPages): number {
  const shareOf = (word: number[]): number =>
    word.reduce((sum, list) => sum + (lists[list]?.count ?? 0), 0) / pageCount;
  return essential.reduce((expected, word) => expected * Math.min(shareOf(word), 1), sizeOf(pages));
}

type Doubt = { block: Block; list: OpenList; score: number };

const postingsOf = (doubts: Doubt[]): number => doubts.reduce((sum, { block }) => sum + block.count, 0);

function doubtsFrom(lowest: number, { doubts }: Scan): Doubt[] {
  return [...doubts].flatMap(([block, { list, score }]) => (score >= lowest ? [{ block, list, score }] : []));
}

/** A block will be needed if it leaves a page in doubt even after the better tiers have been read. */
function neededBlocks(judge: Judge, searched: SearchedPages, lowest: number, doubts: Doubt[]): Doubt[] {
  const tiers = [...new Set(doubts.map(({ block }) => block.tier))].sort((a, b) => a - b);
  return tiers.flatMap((tier, at) => {
    const left = at === 0 || lowest === 0 ? doubts : doubtsFrom(lowest, scan(judge, searched, tier));
    return left.filter(({ block }) => block.tier === tier);
  });
}

export type FindMatches = (criteria: Criteria, searched: SearchedPages, lowest: LowestScore) => Promise<Matches>;

export function createMatchFinder(index: Index, open: OpenLists): FindMatches {
  return async (criteria, searched, lowestScore) => {
    const judge = await createJudge(criteria, open);
    for (;;) {
      const scanned = scan(judge, searched);
      const matches = bestFirst(scanned);
      const lowest = Math.fround(lowestScore(matches));
      const doubts = doubtsFrom(lowest, scanned);
      if (doubts.length === 0) return { ...matches, isPartial: scanned.isPartial, judge };

      // The first tier often brings better results, against which much of the rest no longer has a chance.
      const needed = neededBlocks(judge, searched, lowest, doubts);
      const highest = Math.max(...needed.map(({ score }) => score));
      const first = needed.filter(({ block, score }) => block.tier === 0 && score >= highest * PROMISING);
      const triesFirst =
        first.length > 0 &&
        postingsOf(needed) > postingsOf(first) + FEW_POSTINGS &&
        expectedMatches(index, judge, searched) >= FEW_MATCHES;
      await Promise.all((triesFirst ? first : needed).map(({ block, list }) => list.load(block)));
    }
  };
}
