/** Divides the postings of a common term into blocks, so that a search can read the best ones and leave the others. */
import { MARK } from "../../analysis/score.ts";
import {
  type Block,
  LENGTH_CLASSES,
  lengthClassOf,
  levelOf,
  marksOf,
  mergeImpacts,
  type Postings,
} from "../postings.ts";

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
const MARK_GRADES = 16;
/** Of the size of a tier. Fewer postings are not worth a file of their own, and go with their neighbours. */
const LEAST_REMAINDER = 0.5;

/**
 * What decides a posting's tier. A mark for the title, a heading or the excerpt raises a page's whole score, so postings
 * with one go ahead of higher levels. The last tiers then have no such mark, and can more often be left unread.
 */
function gradeOf(impact: number): number {
  const marks = marksOf(impact);
  return levelOf(impact) + (marks & MARK.heading ? MARK_GRADES : 0) + (marks & MARK.shown ? MARK_GRADES : 0);
}

/** Postings that stay together, given by their impacts. */
type Group = { impacts: number[]; count: number };

const sizeOf = (groups: Group[]): number => groups.reduce((sum, { count }) => sum + count, 0);
const merge = (groups: Group[]): Group => ({
  impacts: groups.flatMap(({ impacts }) => impacts),
  count: sizeOf(groups),
});

/** Merges the groups that have the same key. The highest key comes first. */
function mergeByKey(groups: Group[], keyOf: (impact: number) => number): Group[] {
  const byKey = Map.groupBy(groups, ({ impacts }) => keyOf(impacts[0] ?? 0));
  return [...byKey].sort(([a], [b]) => b - a).map(([, same]) => merge(same));
}

/** Merges neighbours until each has about the size for its place. */
function mergeToSize(groups: Group[], sizeAt: (place: number) => number): Group[] {
  const runs: Group[][] = [];
  let left = sizeOf(groups);
  for (const group of groups) {
    const [last, size] = [runs.at(-1), sizeAt(runs.length - 1)];
    if (last && (sizeOf(last) + group.count / 2 <= size || left <= size * LEAST_REMAINDER)) last.push(group);
    else runs.push([group]);
    left -= group.count;
  }
  return runs.map(merge);
}

/**
 * The head, and the tiers with their numbers. Pages of each length class get tiers of their own: a question favours
 * short pages and keywords favour high levels, which long pages have.
 */
function planTiers({ impacts }: Postings, sizes: TierSizes): { head: Group; tiers: (Group & { tier: number })[] } {
  const counts = new Uint32Array(2 ** 16);
  for (const impact of impacts) counts[impact] = (counts[impact] ?? 0) + 1;
  const groupsOf = (chosen: number[]): Group[] =>
    chosen.map((impact) => ({ impacts: [impact], count: counts[impact] ?? 0 }));

  const grades = mergeByKey(groupsOf([...counts.keys()].filter((impact) => counts[impact])), gradeOf);
  const headEnd = grades.findIndex((_, at) => sizeOf(grades.slice(0, at + 1)) > sizes.head);
  const rest = groupsOf(merge(grades.slice(headEnd)).impacts);
  const tiers = mergeToSize(mergeByKey(rest, lengthClassOf), () => sizes.firstTier).flatMap(({ impacts }) =>
    mergeToSize(mergeByKey(groupsOf(impacts), gradeOf), (tier) => sizes.firstTier * GROWTH ** tier).map(
      (group, tier) => ({
        ...group,
        tier,
      }),
    ),
  );
  return { head: merge(grades.slice(0, headEnd)), tiers };
}

function distribute({ pages, impacts }: Postings, groups: Group[]): Postings[] {
  const groupOf = new Uint8Array(2 ** 16);
  for (const [at, group] of groups.entries()) for (const impact of group.impacts) groupOf[impact] = at;
  const lists = groups.map(({ count }) => ({ pages: new Uint32Array(count), impacts: new Uint16Array(count), end: 0 }));
  for (let at = 0; at < pages.length; at++) {
    const list = lists[groupOf[impacts[at] ?? 0] ?? 0] as (typeof lists)[number];
    list.pages[list.end] = pages[at] ?? 0;
    list.impacts[list.end++] = impacts[at] ?? 0;
  }
  return lists;
}

function ceilingsOf({ impacts }: Postings): number[] {
  const ceilings = LENGTH_CLASSES.map(() => 0);
  for (const impact of impacts) {
    ceilings[lengthClassOf(impact)] = mergeImpacts(ceilings[lengthClassOf(impact)] ?? 0, impact);
  }
  return ceilings;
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
      ceilings: ceilingsOf(postings),
    };
  });
}

export function splitIntoTiers(postings: Postings, sizes: TierSizes): { head: Postings; blocks: TierBlock[] } {
  if (postings.pages.length <= sizes.whole) return { head: postings, blocks: [] };
  const plan = planTiers(postings, sizes);
  const [head = postings, ...tiers] = distribute(postings, [plan.head, ...plan.tiers]);
  return { head, blocks: tiers.flatMap((own, at) => cutIntoBlocks(own, plan.tiers[at]?.tier ?? 0, sizes.block)) };
}
