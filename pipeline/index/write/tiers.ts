/** Divides the postings of a common term into tiers, so that a search can read the best ones first. */
import { MARK } from "../../analysis/score.ts";
import { levelOf, marksOf, mergeImpacts } from "../impact.ts";
import type { Block, Postings } from "../postings.ts";

/** All are numbers of postings. */
export type TierSizes = {
  /** A list up to this length stays whole in its part. */
  whole: number;
  /** Of a longer one, at most so many stay there. */
  head: number;
  /** The first tier after the head. Each further one is `GROWTH` times as large. */
  firstTier: number;
  /** A larger tier is cut into blocks by page, of which a filtered search needs only some. */
  block: number;
};

export type TierBlock = Omit<Block, "number"> & { postings: Postings };

const GROWTH = 1.5;
const GRADES = 512;
const MARK_GRADES = 20;

/**
 * What decides a posting's tier. A mark for the title, a heading or the excerpt raises a page's whole score, so postings
 * with one go ahead of higher levels. The last tiers then have no such mark, and can more often be left unread.
 */
function gradeOf(impact: number): number {
  const marks = marksOf(impact);
  return levelOf(impact) + (marks & MARK.heading ? MARK_GRADES : 0) + (marks & MARK.shown ? MARK_GRADES : 0);
}

/** The number of postings in the head and in each tier, and each grade's place among them. A grade is never divided. */
function assignGrades({ impacts }: Postings, sizes: TierSizes): { groupOf: Uint8Array; counts: number[] } {
  const ofGrade = new Uint32Array(GRADES);
  for (const impact of impacts) ofGrade[gradeOf(impact)] = (ofGrade[gradeOf(impact)] ?? 0) + 1;
  const [groupOf, counts] = [new Uint8Array(GRADES), [] as number[]];
  let [filled, room, left] = [0, sizes.head, impacts.length];
  for (let grade = GRADES - 1; grade >= 0; grade--) {
    const count = ofGrade[grade] ?? 0;
    // A tier takes a small remainder along, which would not be worth a request of its own.
    const isTierFull = filled > 0 && filled + count / 2 > room && left > room / 2;
    if (count > 0 && (counts.length === 0 ? filled + count > room : isTierFull)) {
      room = sizes.firstTier * GROWTH ** counts.length;
      counts.push(filled);
      filled = 0;
    }
    groupOf[grade] = counts.length;
    filled += count;
    left -= count;
  }
  return { groupOf, counts: [...counts, filled] };
}

function cutIntoBlocks({ pages, impacts }: Postings, tier: number, size: number): TierBlock[] {
  const length = Math.ceil(pages.length / size);
  return Array.from({ length }, (_, at) => {
    const [from, to] = [at, at + 1].map((edge) => Math.floor((edge * pages.length) / length));
    const postings = { pages: pages.subarray(from, to), impacts: impacts.subarray(from, to) };
    return {
      postings,
      tier,
      count: postings.pages.length,
      firstPage: postings.pages[0] ?? 0,
      lastPage: postings.pages.at(-1) ?? 0,
      ceiling: postings.impacts.reduce(mergeImpacts),
    };
  });
}

export function splitIntoTiers(postings: Postings, sizes: TierSizes): { head: Postings; blocks: TierBlock[] } {
  if (postings.pages.length <= sizes.whole) return { head: postings, blocks: [] };
  const { groupOf, counts } = assignGrades(postings, sizes);
  const groups = counts.map((count) => ({ pages: new Uint32Array(count), impacts: new Uint16Array(count), end: 0 }));
  for (let at = 0; at < postings.pages.length; at++) {
    const impact = postings.impacts[at] ?? 0;
    const group = groups[groupOf[gradeOf(impact)] ?? 0] as (typeof groups)[number];
    group.pages[group.end] = postings.pages[at] ?? 0;
    group.impacts[group.end++] = impact;
  }
  const [head = postings, ...tiers] = groups;
  return { head, blocks: tiers.flatMap((group, tier) => cutIntoBlocks(group, tier, sizes.block)) };
}
