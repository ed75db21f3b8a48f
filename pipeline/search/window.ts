/** The impacts of a stretch of pages in all lists of a query, so that memory does not depend on the size of the index. */
import { LENGTH_CLASSES, lengthClassOf } from "../index/impact.ts";
import { countUpTo } from "../index/sorted.ts";
import type { OpenList } from "./lists.ts";

export const WINDOW_PAGES = 2048;

/** What `soleImpact` gives for a page that is in several lists. */
export const SEVERAL = -1;

/** What `lengthClass` gives for a page whose length no posting tells. */
export const ANY_LENGTH = LENGTH_CLASSES.length;

export type PageWindow = {
  /** Moves the window, and gives the pages in it that are in some list. */
  moveTo(first: number): number[];
  /** For each list, the page's impact or 0. The array is used again for the next page. */
  impactsOf(page: number): Uint16Array;
  /** For a page in just one list, a number that stands for that list and its impact there. */
  soleImpact(page: number): number;
  /** The page's length class, which any of its postings tells. */
  lengthClass(page: number): number;
};

export function createWindow(lists: OpenList[]): PageWindow {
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
