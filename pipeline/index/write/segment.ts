/**
 * A segment is the inverted index of some ten thousand pages, in a temporary file. Writing segments and merging them
 * afterwards keeps memory bounded, however large the index is.
 */
import { appendFileSync, closeSync, openSync, readSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { grown } from "../bytes.ts";
import { mergeImpacts } from "../impact.ts";
import { startsOf } from "../sorted.ts";

/** Sorted terms, and their postings one list after the other. Pages count from the segment's first. */
export type Slice = { terms: string[]; counts: Uint32Array; pages: Uint16Array; impacts: Uint16Array };

export type SlicePlace = { firstTerm: string; offset: number; length: number };
export type Segment = { file: string; pageCount: number; slices: SlicePlace[] };

export type SegmentWriter = {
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

export function readSlices({ file, slices }: Segment): Slice[] {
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
