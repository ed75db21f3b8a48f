/** Goes through the postings that have been read. It finds the pages that surely match, and what is still in doubt. */
import { LENGTH_CLASSES, mergeImpacts } from "../index/impact.ts";
import { holds, type PageSet, pagesOf } from "../index/page-set.ts";
import type { Block } from "../index/postings.ts";
import { countUpTo } from "../index/sorted.ts";
import { type Judge, NO_MATCH } from "./judge.ts";
import type { OpenList } from "./lists.ts";
import { ANY_LENGTH, createWindow, SEVERAL, WINDOW_PAGES } from "./window.ts";

/** The pages to search, and the factor by which each one's score is multiplied. A scan may end at `enough` matches. */
export type SearchedPages = { pages: PageSet; factorOf(page: number): number; highestFactor: number; enough?: number };

export type Scan = {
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
  holds(pages, from) ? from : pages[countUpTo(pages, from)];

/** With `firstTier`, it supposes that the unread blocks of better tiers hold none of the pages. */
export function scan(judge: Judge, searched: SearchedPages, firstTier = 0): Scan {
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
      if (judged === searched.highestFactor || !holds(searched.pages, page)) continue;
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
