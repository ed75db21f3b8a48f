/** The files that say which pages have a term: parts and blocks. See docs/index-format.md. */
import { MARK } from "../analysis/score.ts";
import {
  type ByteReader,
  createByteReader,
  createByteWriter,
  readAscending,
  startsOf,
  writeAscending,
} from "./bytes.ts";
import type { Dictionary } from "./pagefind/look-up.ts";

// An impact says what a term is worth on a page, in two bytes. The level, from 1 to 255, orders a term's pages from the
// best to the worst. The marks are eight flags, such as "the title has it".

export const toImpact = (level: number, marks: number): number => (level << 8) | marks;
export const levelOf = (impact: number): number => impact >> 8;
export const marksOf = (impact: number): number => impact & 255;

/** The least impact that is below neither of the two, in its level or in any mark. */
export function mergeImpacts(a: number, b: number): number {
  return toImpact(Math.max(levelOf(a), levelOf(b)), marksOf(a | b));
}

/** A page has the same class in all its impacts, from 0 for the longest pages to 3 for the shortest. */
export const lengthClassOf = (impact: number): number => (impact & MARK.shortness) >> 2;
export const LENGTH_CLASSES = [0, 1, 2, 3];

/** Pages in ascending order, each with the impact of a term on it. */
export type Postings = { pages: Uint32Array; impacts: Uint16Array };

/** What a part says about a file with further postings of a common term. */
export type Block = {
  /** Its number among the blocks of the part. */
  number: number;
  /** The blocks of a tier hold the same levels for different pages. Tier 0 has the best. */
  tier: number;
  count: number;
  firstPage: number;
  lastPage: number;
  /** For each length class: no impact in the block has a higher level or another mark. 0 where it has no such page. */
  ceilings: number[];
};

/** A term's best postings, and the blocks that hold the rest. Most terms have no blocks. */
export type PostingList = { head: Postings; blocks: Block[] };

/** The lists of a range of terms. The dictionary gives a term's position among them. */
export type Part = { dictionary: Dictionary; list(position: number): PostingList };

const BLOCK_FIELDS = ["number", "tier", "count", "firstPage", "lastPage"] as const;

/** Stands in for an impact that the palette lacks. */
const OTHER = 255;

/** The commonest impacts of a file. Level and marks go together, so one byte for both compresses better than two. */
function paletteOf(lists: Postings[]): number[] {
  const counts = new Map<number, number>();
  for (const { impacts } of lists) for (const impact of impacts) counts.set(impact, (counts.get(impact) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, OTHER);
  return commonest.map(([impact]) => impact).sort((a, b) => a - b);
}

/** Gaps between pages, each impact's place in the palette, and the rest. Like bytes compress best in a section together. */
function encodePostings(lists: Postings[]): Uint8Array[] {
  const palette = paletteOf(lists);
  const placeOf = new Uint8Array(2 ** 16).fill(OTHER);
  const [gaps, rest] = [createByteWriter(), createByteWriter()];
  writeAscending(rest, palette);
  for (const [place, impact] of palette.entries()) placeOf[impact] = place;
  const places = new Uint8Array(lists.reduce((sum, { pages }) => sum + pages.length, 0));
  let end = 0;
  for (const { pages, impacts } of lists) {
    for (let at = 0; at < pages.length; at++, end++) {
      gaps.number((pages[at] ?? 0) - (at > 0 ? (pages[at - 1] ?? 0) : 0));
      places[end] = placeOf[impacts[at] ?? 0] ?? OTHER;
      if (places[end] === OTHER) rest.number(impacts[at] ?? 0);
    }
  }
  return [gaps.bytes(), places, rest.bytes()];
}

/** Gives the function that picks one of the lists, whose lengths are `counts`. */
function decodePostings(reader: ByteReader, counts: number[]): (position: number) => Postings {
  const starts = startsOf(counts);
  const pages = new Uint32Array(starts[counts.length] ?? 0);
  let end = 0;
  for (const count of counts) {
    for (let at = 0, page = 0; at < count; at++) {
      page += reader.number();
      pages[end++] = page;
    }
  }
  const [places, impacts] = [reader.take(end), new Uint16Array(end)];
  const palette = readAscending(reader);
  for (let at = 0; at < end; at++) impacts[at] = palette[places[at] ?? OTHER] ?? reader.number();
  return (position) => {
    const [from, to] = [starts[position], starts[position + 1]];
    return { pages: pages.subarray(from, to), impacts: impacts.subarray(from, to) };
  };
}

export const encodeBlock = (postings: Postings): Uint8Array[] => encodePostings([postings]);
export const decodeBlock = (bytes: Uint8Array, { count }: Block): Postings =>
  decodePostings(createByteReader(bytes), [count])(0);

export function encodePart({ meta, chunk }: Dictionary, lists: PostingList[]): Uint8Array[] {
  const header = createByteWriter();
  for (const length of [meta.length, chunk.length, lists.length]) header.number(length);
  for (const { head, blocks } of lists) {
    header.number(head.pages.length * 2 + Number(blocks.length > 0));
    if (blocks.length > 0) header.number(blocks.length);
    for (const block of blocks) {
      for (const number of [...BLOCK_FIELDS.map((field) => block[field]), ...block.ceilings]) header.number(number);
    }
  }
  return [header.bytes(), ...encodePostings(lists.map(({ head }) => head)), meta, chunk];
}

export function decodePart(bytes: Uint8Array): Part {
  const reader = createByteReader(bytes);
  const readBlock = (): Block => {
    const fields = Object.fromEntries(BLOCK_FIELDS.map((field) => [field, reader.number()]));
    return { ...fields, ceilings: LENGTH_CLASSES.map(reader.number) } as Block;
  };
  const [metaLength, chunkLength, terms] = [reader.number(), reader.number(), reader.number()];
  const blocks = new Map<number, Block[]>();
  const counts = Array.from({ length: terms }, (_, position) => {
    const countAndFlag = reader.number();
    if (countAndFlag & 1) blocks.set(position, Array.from({ length: reader.number() }, readBlock));
    return countAndFlag >> 1;
  });
  const headOf = decodePostings(reader, counts);
  return {
    dictionary: { meta: reader.take(metaLength), chunk: reader.take(chunkLength) },
    list: (position) => ({ head: headOf(position), blocks: blocks.get(position) ?? [] }),
  };
}
