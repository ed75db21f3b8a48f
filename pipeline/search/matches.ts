/** Finds the best matches, and reads further blocks only while they can change those. */
import { countUpTo } from "../index/bytes.ts";
import { contains, type PageSet, pagesOf, sizeOf } from "../index/page-set.ts";
import { type Block, LENGTH_CLASSES, lengthClassOf, mergeImpacts } from "../index/postings.ts";
import type { Index } from "../index/reader.ts";
import { type Criteria, createJudge, type Judge, NO_MATCH } from "./judge.ts";
import type { OpenList, OpenLists } from "./lists.ts";

// The impacts of a stretch of pages in all lists of a query, so that memory does not depend on the size of the index.

const WINDOW_PAGES = 2048;

/** What `soleImpact` gives for a page that is in several lists. */
const SEVERAL = -1;

/** What `lengthClass` gives for a page whose length no posting tells. */
const ANY_LENGTH = LENGTH_CLASSES.length;

type PageWindow = {
  /** Moves the window, and gives the pages in it that are in some list. */
  moveTo(first: number): number[];
  /** For each list, the page's impact or 0. The array is used again for the next page. */
  impactsOf(page: number): Uint16Array;
  /** For a page in just one list, a number that stands for that list and its impact there. */
  soleImpact(page: number): number;
  /** The page's length class, which any of its postings tells. */
  lengthClass(page: number): number;
};

function createWindow(lists: OpenList[]): PageWindow {
  // A row for each page, with a column for each list.
  const table = new Uint16Array(WINDOW_PAGES * lists.length);
  const sole = new Int32Array(WINDOW_PAGES);
  const classes = new Uint8Array(WINDOW_PAGES);
  const row = new Uint16Array(lists.length);
  let start = 0;
  return {
    moveTo(first) {
      start = first;
      table.fill(0);
      sole.fill(0);
      classes.fill(ANY_LENGTH);
      const touched: number[] = [];
      for (const [column, { read, isOfSites }] of lists.entries()) {
        for (const { pages, impacts } of read) {
          const end = countUpTo(pages, first + WINDOW_PAGES - 1);
          for (let at = countUpTo(pages, first - 1); at < end; at++) {
            const offset = (pages[at] ?? 0) - first;
            const impact = impacts[at] ?? 0;
            table[offset * lists.length + column] = impact;
            if (!sole[offset]) touched.push(first + offset);
            sole[offset] = sole[offset] ? SEVERAL : (column << 16) | impact;
            if (!isOfSites) classes[offset] = lengthClassOf(impact);
          }
        }
      }
      return touched;
    },
    impactsOf(page) {
      const first = (page - start) * row.length;
      for (let column = 0; column < row.length; column++) row[column] = table[first + column] ?? 0;
      return row;
    },
    soleImpact: (page) => sole[page - start] ?? 0,
    lengthClass: (page) => classes[page - start] ?? ANY_LENGTH,
  };
}

/** The pages to search, and the factor by which each one's score is multiplied. A scan may end at `enough` matches. */
type SearchedPages = { pages: PageSet; factorOf(page: number): number; highestFactor: number; enough?: number };

type Scan = {
  /** The pages that surely match, and the least that each one scores. */
  pages: number[];
  scores: number[];
  /** There may be further matches. */
  isPartial: boolean;
  /** The unread blocks that leave some page in doubt, each with the most that such a page can score. */
  doubts: Map<Block, { list: OpenList; score: number }>;
};

/** The pages of one length class in neighbouring windows that have the same unread blocks. */
type Stretch = {
  /** For each list: those blocks, the best impact that they can hold, and the highest score that they leave in doubt. */
  unread: Block[][];
  ceilings: Uint16Array | undefined;
  doubts: Float32Array;
  /** The lists of each essential word that has no unread block here. */
  fullyRead: number[][];
  /** Most pages are in one list only and do not match. For each sole impact, the highest factor that was judged. */
  judged: Map<number, number>;
};

function startStretch({ essential }: Judge, blocks: Block[][], lengthClass: number): Stretch {
  const ceilingOf = ({ ceilings }: Block): number =>
    lengthClass === ANY_LENGTH ? ceilings.reduce(mergeImpacts) : (ceilings[lengthClass] ?? 0);
  const unread = blocks.map((ofList) => ofList.filter(ceilingOf));
  const ceilings = Uint16Array.from(unread, (ofList) => ofList.map(ceilingOf).reduce(mergeImpacts, 0));
  return {
    unread,
    ceilings: ceilings.some(Boolean) ? ceilings : undefined,
    doubts: new Float32Array(unread.length).fill(NO_MATCH),
    fullyRead: essential.filter((lists) => lists.every((list) => !ceilings[list])),
    judged: new Map(),
  };
}

const areSame = (a: Block[], b: Block[]): boolean => a.length === b.length && a.every((block, at) => block === b[at]);

function hasOneOfEach(impacts: Uint16Array, groups: number[][]): boolean {
  for (const lists of groups) {
    let found = 0;
    for (const list of lists) found |= impacts[list] ?? 0;
    if (!found) return false;
  }
  return true;
}

const nextPage = (pages: PageSet, from: number): number | undefined =>
  contains(pages, from) ? from : pages[countUpTo(pages, from)];

/** With `firstTier`, it supposes that the unread blocks of better tiers hold none of the pages. */
function scan(judge: Judge, searched: SearchedPages, firstTier = 0): Scan {
  const result: Scan = { pages: [], scores: [], isPartial: false, doubts: new Map() };
  const window = createWindow(judge.lists);
  const stretches: Stretch[] = [];
  let current: { blocks: Block[]; byClass: Stretch[] } | undefined;

  /** Returns the least that a page with these impacts scores. */
  function judgeIn({ ceilings, doubts, fullyRead }: Stretch, impacts: Uint16Array, factor: number): number {
    if (!hasOneOfEach(impacts, fullyRead)) return NO_MATCH;
    judge.judge(impacts, ceilings);
    if (judge.least !== judge.most) {
      result.isPartial ||= judge.least === NO_MATCH;
      judge.raiseDoubts(doubts, judge.most * factor);
    }
    return judge.least;
  }

  function stretchesAt(from: number): Stretch[] {
    const isUnread = ({ tier, firstPage, lastPage }: Block): boolean =>
      tier >= firstTier && firstPage < from + WINDOW_PAGES && lastPage >= from;
    const unread = judge.lists.map((list) => [...list.unread].filter(isUnread));
    if (current && areSame(current.blocks, unread.flat())) return current.byClass;
    const byClass = LENGTH_CLASSES.map((lengthClass) => startStretch(judge, unread, lengthClass));
    // These stand for the pages that no read posting names.
    for (const stretch of judge.matchesEveryPage ? [] : byClass) {
      judgeIn(stretch, new Uint16Array(unread.length), searched.highestFactor);
    }
    byClass[ANY_LENGTH] = startStretch(judge, unread, ANY_LENGTH);
    stretches.push(...byClass);
    current = { blocks: unread.flat(), byClass };
    return byClass;
  }

  function scanWindow(from: number): void {
    const [byClass, touched] = [stretchesAt(from), window.moveTo(from)];
    for (const page of judge.matchesEveryPage ? pagesOf(searched.pages, from, from + WINDOW_PAGES) : touched) {
      const stretch = byClass[window.lengthClass(page)] as Stretch;
      const sole = window.soleImpact(page);
      const judged = stretch.judged.get(sole) ?? 0;
      if (judged === searched.highestFactor || !contains(searched.pages, page)) continue;
      const factor = searched.factorOf(page);
      if (factor <= judged) continue;
      const least = judgeIn(stretch, window.impactsOf(page), factor);
      if (least !== NO_MATCH) {
        result.pages.push(page);
        result.scores.push(least * factor);
      } else if (sole !== SEVERAL) stretch.judged.set(sole, factor);
    }
  }

  // Each window begins at the next page that is searched.
  const { pages, enough = Infinity } = searched;
  for (let from = nextPage(pages, 0); from !== undefined; from = nextPage(pages, from + WINDOW_PAGES)) {
    scanWindow(from);
    if (result.pages.length >= enough) return { ...result, isPartial: true };
  }

  for (const { unread, doubts } of stretches) {
    for (const [at, list] of judge.lists.entries()) {
      const score = doubts[at] ?? NO_MATCH;
      for (const block of unread[at] ?? []) {
        if (score > (result.doubts.get(block)?.score ?? NO_MATCH)) result.doubts.set(block, { list, score });
      }
    }
  }
  return result;
}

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
