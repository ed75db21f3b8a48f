/**
 * A segment is the inverted index of some ten thousand pages, in a temporary file. Writing segments and merging them
 * afterwards keeps memory bounded, however large the index is.
 */
import { appendFileSync, closeSync, openSync, readSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { countUpTo, grown, startsOf } from "../bytes.ts";
import { mergeImpacts, type Postings } from "../postings.ts";

/** Sorted terms, and their postings one list after the other. Pages count from the segment's first. */
export type Slice = { terms: string[]; counts: Uint32Array; pages: Uint16Array; impacts: Uint16Array };

type SlicePlace = { firstTerm: string; offset: number; length: number };
export type Segment = { file: string; pageCount: number; slices: SlicePlace[] };

type SegmentWriter = {
  /** Adds a term to the current page. */
  add(term: number, impact: number): void;
  endPage(): void;
  isFull(): boolean;
  /** Writes what was added, and starts afresh. `terms` gives each number's term. */
  flush(file: string, terms: string[], numberOf: (term: string) => number): Segment;
};

const MAX_PAGES = 2 ** 16 - 1;
/** A merge reads whole slices, so they are small. A term weighs as much as some postings. */
const SLICE = { postings: 16_000, perTerm: 4 };

function writeSlices(file: string, { terms, counts, pages, impacts }: Slice): SlicePlace[] {
  const starts = startsOf(counts);
  const places: SlicePlace[] = [];
  for (let from = 0, to = 1, offset = 0; to <= terms.length; to++) {
    const [first = 0, end = 0] = [starts[from], starts[to]];
    if (to < terms.length && end - first + (to - from) * SLICE.perTerm < SLICE.postings) continue;
    const bytes = serialize({
      terms: terms.slice(from, to),
      counts: counts.subarray(from, to),
      pages: pages.subarray(first, end),
      impacts: impacts.subarray(first, end),
    });
    appendFileSync(file, bytes);
    places.push({ firstTerm: terms[from] as string, offset, length: bytes.length });
    offset += bytes.length;
    from = to;
  }
  return places;
}

export function createSegmentWriter(maxPostings: number): SegmentWriter {
  // The postings in the order of their pages, and where each page's end.
  let [termAt, impactAt] = [new Uint32Array(2 ** 16), new Uint16Array(2 ** 16)];
  let [size, pageStart] = [0, 0];
  let pageEnds: number[] = [];
  /** For each term, the place behind its latest posting. */
  let latest = new Uint32Array(2 ** 16);

  function invert(allTerms: string[], numberOf: (term: string) => number): Slice {
    const countOf = new Uint32Array(allTerms.length);
    for (const term of termAt.subarray(0, size)) countOf[term] = (countOf[term] ?? 0) + 1;
    const terms = allTerms.filter((_, term) => countOf[term]).sort();
    const [counts, next] = [new Uint32Array(terms.length), new Uint32Array(allTerms.length)];
    let end = 0;
    for (const [position, term] of terms.map(numberOf).entries()) {
      next[term] = end;
      counts[position] = countOf[term] ?? 0;
      end += countOf[term] ?? 0;
    }
    const [pages, impacts] = [new Uint16Array(size), new Uint16Array(size)];
    for (let page = 0, at = 0; page < pageEnds.length; page++) {
      for (const pageEnd = pageEnds[page] ?? 0; at < pageEnd; at++) {
        const term = termAt[at] ?? 0;
        const place = next[term] ?? 0;
        next[term] = place + 1;
        pages[place] = page;
        impacts[place] = impactAt[at] ?? 0;
      }
    }
    return { terms, counts, pages, impacts };
  }

  return {
    add(term, impact) {
      if (term >= latest.length) latest = grown(latest, term);
      const earlier = (latest[term] ?? 0) - 1;
      if (earlier >= pageStart) {
        impactAt[earlier] = mergeImpacts(impactAt[earlier] ?? 0, impact);
        return;
      }
      if (size === termAt.length) [termAt, impactAt] = [grown(termAt, size), grown(impactAt, size)];
      termAt[size] = term;
      impactAt[size] = impact;
      latest[term] = ++size;
    },
    endPage() {
      pageEnds.push(size);
      pageStart = size;
    },
    isFull: () => size >= maxPostings || pageEnds.length >= MAX_PAGES,
    flush(file, terms, numberOf) {
      const segment = { file, pageCount: pageEnds.length, slices: writeSlices(file, invert(terms, numberOf)) };
      [size, pageStart, pageEnds] = [0, 0, []];
      latest.fill(0);
      return segment;
    },
  };
}

function readSlices({ file, slices }: Segment): Slice[] {
  if (slices.length === 0) return [];
  const descriptor = openSync(file, "r");
  try {
    return slices.map(({ offset, length }) => {
      const bytes = Buffer.allocUnsafeSlow(length);
      readSync(descriptor, bytes, 0, length, offset);
      return deserialize(bytes);
    });
  } finally {
    closeSync(descriptor);
  }
}

// Merges the segments, a range of terms at a time, so that threads can share the work and memory stays bounded.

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
