/**
 * Goes through the postings that have been read, a window of pages at a time, so that memory does not depend on the
 * size of the index. It finds the pages that surely match, and what each unread block could still change.
 */
import { mergeImpacts } from "../index/impact.ts";
import { holds, type PageSet, pagesOf } from "../index/page-set.ts";
import type { Block } from "../index/postings.ts";
import { countUpTo } from "../index/sorted.ts";
import { type Judge, NO_MATCH } from "./judge.ts";
import type { OpenList } from "./lists.ts";

/** The pages to search, and the factor by which each one's score is multiplied. */
export type SearchedPages = { pages: PageSet; factorOf(page: number): number; highestFactor: number };

export type Scan = {
  /** The pages that surely match, and the least that each one scores. */
  pages: number[];
  scores: number[];
  /** There may be further matches. */
  isPartial: boolean;
  /** The unread blocks that leave some page in doubt, each with the most that such a page can score. */
  doubts: Map<Block, { list: OpenList; score: number }>;
};

const WINDOW = 2048;

/** The impacts of the pages in a window: a row for each page, with a column for each list. */
function createWindow(lists: OpenList[]) {
  const table = new Uint16Array(WINDOW * lists.length);
  const isTouched = new Uint8Array(WINDOW);
  const row = new Uint16Array(lists.length);
  let first = 0;
  return {
    /** Moves the window, and gives the pages in it that are in some list. */
    fill(from: number, to: number): number[] {
      first = from;
      table.fill(0);
      isTouched.fill(0);
      const touched: number[] = [];
      for (const [column, { read }] of lists.entries()) {
        for (const { pages, impacts } of read) {
          for (let at = countUpTo(pages, from - 1); at < pages.length && (pages[at] ?? to) < to; at++) {
            const offset = (pages[at] ?? 0) - from;
            table[offset * lists.length + column] = impacts[at] ?? 0;
            if (!isTouched[offset]) touched.push(from + offset);
            isTouched[offset] = 1;
          }
        }
      }
      return touched;
    },
    impactsOf(page: number): Uint16Array {
      const start = (page - first) * row.length;
      for (let column = 0; column < row.length; column++) row[column] = table[start + column] ?? 0;
      return row;
    },
  };
}

/** Leaves in the judge what is known of one page. */
export function judgePage(judge: Judge, page: number): void {
  const impactIn = ({ read }: OpenList): number =>
    read.reduce((found, { pages, impacts }) => {
      const at = countUpTo(pages, page) - 1;
      return pages[at] === page ? (impacts[at] ?? 0) : found;
    }, 0);
  judge.judge(Uint16Array.from(judge.lists, impactIn));
}

/** With `firstTier`, it supposes that the unread blocks of better tiers hold none of the pages. */
export function scan(judge: Judge, searched: SearchedPages, firstTier = 0): Scan {
  const { lists, essential, matchesEveryPage } = judge;
  const result: Scan = { pages: [], scores: [], isPartial: false, doubts: new Map() };
  const window = createWindow(lists);
  const noImpacts = new Uint16Array(lists.length);

  function scanWindow(from: number, to: number): void {
    const unread = lists.map((list) =>
      [...list.unread].filter((block) => block.tier >= firstTier && block.firstPage < to && block.lastPage >= from),
    );
    const ceilings = Uint16Array.from(unread, (blocks) => blocks.map(({ ceiling }) => ceiling).reduce(mergeImpacts, 0));
    const bounds = ceilings.some(Boolean) ? ceilings : undefined;
    // A page that is in no list of such a word cannot match, which is much quicker to see than its score.
    const fullyRead = essential.filter((columns) => columns.every((column) => !ceilings[column]));
    const doubts = new Float32Array(lists.length).fill(NO_MATCH);

    let most = 0;
    const noteDoubt = (list: number): void => {
      doubts[list] = Math.max(doubts[list] ?? 0, most);
    };
    function judgeWith(impacts: Uint16Array, factor: number): void {
      judge.judge(impacts, bounds);
      if (judge.least === judge.most) return;
      most = judge.most * factor;
      result.isPartial ||= judge.least === NO_MATCH;
      judge.forEachDoubt(noteDoubt);
    }

    const touched = window.fill(from, to);
    for (const page of matchesEveryPage ? pagesOf(searched.pages, from, to) : touched) {
      const impacts = window.impactsOf(page);
      if (!hasOneOfEach(impacts, fullyRead) || !holds(searched.pages, page)) continue;
      const factor = searched.factorOf(page);
      judgeWith(impacts, factor);
      if (judge.least === NO_MATCH) continue;
      result.pages.push(page);
      result.scores.push(judge.least * factor);
    }
    // The pages that no read posting names.
    if (bounds && !matchesEveryPage) judgeWith(noImpacts, searched.highestFactor);

    for (const [column, list] of lists.entries()) {
      const score = doubts[column] ?? NO_MATCH;
      for (const block of unread[column] ?? []) {
        if (score > (result.doubts.get(block)?.score ?? NO_MATCH)) result.doubts.set(block, { list, score });
      }
    }
  }

  // Each window begins at the next page that is searched.
  for (let from = nextPage(searched.pages, 0); from !== undefined; from = nextPage(searched.pages, from + WINDOW)) {
    scanWindow(from, from + WINDOW);
  }
  return result;
}

function nextPage(pages: PageSet, from: number): number | undefined {
  return holds(pages, from) ? from : pages[countUpTo(pages, from)];
}

function hasOneOfEach(impacts: Uint16Array, groups: number[][]): boolean {
  for (const columns of groups) {
    let found = 0;
    for (const column of columns) found |= impacts[column] ?? 0;
    if (!found) return false;
  }
  return true;
}
