/** Merges the segments, a range of terms at a time, so that threads can share the work and memory stays bounded. */
import type { Postings } from "../postings.ts";
import { countUpTo, startsOf } from "../sorted.ts";
import { readSlices, type Segment, type Slice } from "./segment.ts";

/** The terms from `start` and before `end`. Its segments list only the slices that may hold one of them. */
export type TermRange = {
  start: string;
  end?: string;
  segments: Segment[] /** Its share of the whole. */;
  share: number;
};

/** Cuts all terms into ranges of about so many bytes of segments. */
export function planRanges(segments: Segment[], bytesPerRange: number): TermRange[] {
  const slices = segments.flatMap(({ slices }) => slices).sort((a, b) => (a.firstTerm < b.firstTerm ? -1 : 1));
  const total = slices.reduce((sum, { length }) => sum + length, 0);
  const cuts: { start: string; bytes: number }[] = [];
  for (const { firstTerm, length } of slices) {
    const last = cuts.at(-1);
    if (last && (last.bytes < bytesPerRange || last.start === firstTerm)) last.bytes += length;
    else cuts.push({ start: last ? firstTerm : "", bytes: length });
  }
  const firstTerms = segments.map(({ slices }) => slices.map(({ firstTerm }) => firstTerm));
  return cuts.map(({ start, bytes }, at) => {
    const end = cuts[at + 1]?.start;
    const narrowed = segments.map((segment, number) => {
      const terms = firstTerms[number] ?? [];
      const from = Math.max(countUpTo(terms, start) - 1, 0);
      return { ...segment, slices: segment.slices.slice(from, end === undefined ? undefined : countUpTo(terms, end)) };
    });
    return { start, end, segments: narrowed, share: bytes / total };
  });
}

/** A range's terms in order, and for each position the term's postings on all pages. */
export function mergeRange({ start, end, segments }: TermRange): { terms: string[]; postings: Postings[] } {
  const firstPages = startsOf(segments.map(({ pageCount }) => pageCount));
  const slices = segments.flatMap((segment, at) =>
    readSlices(segment).map((slice): Slice & { firstPage: number } => ({ ...slice, firstPage: firstPages[at] ?? 0 })),
  );

  const lists = new Map<string, { count: number; next: number }>();
  for (const { terms, counts } of slices) {
    for (const [at, term] of terms.entries()) {
      if (term < start || (end !== undefined && term >= end)) continue;
      const list = lists.get(term) ?? { count: 0, next: 0 };
      if (list.count === 0) lists.set(term, list);
      list.count += counts[at] ?? 0;
    }
  }

  // All lists share two arrays. `next` is a list's first free place in them.
  let total = 0;
  for (const list of lists.values()) {
    list.next = total;
    total += list.count;
  }
  const [pages, impacts] = [new Uint32Array(total), new Uint16Array(total)];
  for (const slice of slices) {
    let from = 0;
    for (const [at, term] of slice.terms.entries()) {
      const [list, to] = [lists.get(term), from + (slice.counts[at] ?? 0)];
      for (; list && from < to; from++, list.next++) {
        pages[list.next] = slice.firstPage + (slice.pages[from] ?? 0);
        impacts[list.next] = slice.impacts[from] ?? 0;
      }
      from = to;
    }
  }

  const terms = [...lists.keys()].sort();
  const postings = terms.map((term) => {
    const { count = 0, next = 0 } = lists.get(term) ?? {};
    return { pages: pages.subarray(next - count, next), impacts: impacts.subarray(next - count, next) };
  });
  return { terms, postings };
}
