/** Finds the best matches, and reads further blocks only while they can change those. */
import { sizeOf } from "../index/page-set.ts";
import type { Index } from "../index/reader.ts";
import { type Criteria, createJudge, type Judge } from "./judge.ts";
import type { OpenLists } from "./lists.ts";
import { type Scan, type SearchedPages, scan } from "./scan.ts";

/** Pages from the best to the worst. Of two with the same score, the one with the lower number comes first. */
export type ScoredPages = { pages: Uint32Array; scores: Float32Array };

export type Matches = ScoredPages & { isPartial: boolean; judge: Judge };

/**
 * Given the matches so far, the lowest score that the caller cares about. 0 asks for every match, and Infinity for no
 * more. In the end, pages and scores are exact down to that score.
 */
export type LowestScore = (matches: ScoredPages) => number;

/** Where fewer matches than this are to be expected, the best levels will not hold ten of them. */
const FEW_MATCHES = 300;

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

export type FindMatches = (criteria: Criteria, searched: SearchedPages, lowest: LowestScore) => Promise<Matches>;

export function createMatchFinder(index: Index, open: OpenLists): FindMatches {
  return async (criteria, searched, lowestScore) => {
    const judge = await createJudge(criteria, open);
    const matchesEveryPage = criteria.words.every(({ need }) => need === "optional");
    const isSelective = expectedMatches(index, judge, searched) < FEW_MATCHES;

    for (let round = 0; ; round++) {
      const scanned = scan(judge, searched, matchesEveryPage);
      const matches = bestFirst(scanned);
      const lowest = Math.fround(lowestScore(matches));
      const doubts = [...scanned.doubts].filter(([, { score }]) => score >= lowest);
      if (doubts.length === 0) return { ...matches, isPartial: scanned.isPartial, judge };

      // Each round goes a tier deeper than the one before, so that few rounds reach the end of any list.
      const next = doubts.filter(([{ tier }, { list }]) =>
        doubts.every(([other, doubt]) => doubt.list !== list || tier <= other.tier + round),
      );
      const postingsOf = (chosen: typeof doubts): number => chosen.reduce((sum, [{ count }]) => sum + count, 0);
      const readsAll = isSelective || postingsOf(doubts) < 2 * postingsOf(next);
      await Promise.all((readsAll ? doubts : next).map(([block, { list }]) => list.load(block)));
    }
  };
}
