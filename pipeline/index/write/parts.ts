/** The second step of a build: writes the parts and blocks of a range of terms. */
import { MARK } from "../../analysis/score.ts";
import { sharedLength } from "../bytes.ts";
import { DATA_FILE } from "../files.ts";
import { isLabel } from "../labels.ts";
import { toPageSet } from "../page-set.ts";
import { buildDictionaries } from "../pagefind/indexer.ts";
import { type Dictionary, MAX_DICTIONARY_TERMS } from "../pagefind/look-up.ts";
import {
  type Block,
  encodeBlock,
  encodePart,
  LENGTH_CLASSES,
  lengthClassOf,
  levelOf,
  marksOf,
  mergeImpacts,
  type PostingList,
  type Postings,
} from "../postings.ts";
import { openDataFolder, strategyFor } from "./data-folder.ts";
import { mergeRange, type TermRange } from "./segments.ts";

// Divides the postings of a common term into blocks, so that a search can read the best ones and leave the others.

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

type TierBlock = Omit<Block, "number"> & { postings: Postings };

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

// Decides where one part ends and the next begins. A host takes only so many files, and a query downloads a whole part
// for each word. So parts around common words, which are asked for most, are small, and those of rare words are large.

/** For each term: what it adds to a part's bytes, how likely it is to be asked for, and what a cut before it costs. */
type TermCosts = { bytes: Float64Array; popularity: Float64Array; cut: Uint8Array };

/** The cost of a cut that must not be made. */
const NO_CUT = 255;

/** A smaller part saves less than its request costs. */
const MIN_BYTES = 3000;
/** A part may end at the cheapest cut from this share of its limit on. */
const LEAST_SHARE = 0.35;

/** The position of each part's first term, where a part ends before its bytes times its popularity pass `limit`. */
function cutAt(costs: TermCosts, limit: number): number[] {
  const firsts = [0];
  for (let at = 0, first = 0, best = 0, bytes = 0, popularity = 0; at < costs.cut.length; at++) {
    const isTooSmall = bytes < MIN_BYTES / 2 || bytes * popularity < limit * LEAST_SHARE;
    const cost = costs.cut[at] ?? 0;
    if (cost !== NO_CUT && (best === first || isTooSmall || cost <= (costs.cut[best] ?? 0))) best = at;
    bytes += costs.bytes[at] ?? 0;
    popularity += costs.popularity[at] ?? 0;
    const isFull = (bytes > MIN_BYTES && bytes * popularity > limit) || at - first >= MAX_DICTIONARY_TERMS;
    if (!isFull || best === first) continue;
    firsts.push(best);
    [first, at, bytes, popularity] = [best, best - 1, 0, 0];
  }
  return firsts;
}

/** Finds the lowest limit that needs no more than so many parts, by bisecting its logarithm. */
function cutParts(costs: TermCosts, parts: number): number[] {
  let [low, high] = [0, 64];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (cutAt(costs, 2 ** middle).length > parts) low = middle;
    else high = middle;
  }
  return cutAt(costs, 2 ** high);
}

type PartsTask = { range: TermRange; files: number; tiers: TierSizes; dataDir: string; scratch: string };
type WrittenParts = { starts: string[]; digests: string[] };

type SplitList = { head: Postings; blocks: TierBlock[] };

/** What a term and a posting take in a compressed part, roughly. */
const BYTES = { term: 10, posting: 2 };

function labelList({ pages }: Postings): SplitList {
  const edges = Uint32Array.from(toPageSet(pages));
  return { head: { pages: edges, impacts: new Uint16Array(edges.length) }, blocks: [] };
}

/** The terms of one stem are asked for together. Elsewhere, the shorter a start key, the smaller the manifest. */
function cutCost(before: string, term: string): number {
  const shared = sharedLength(before, term);
  return !isLabel(term) && term.slice(0, shared).includes(" ") ? NO_CUT : Math.min(shared, NO_CUT - 1);
}

/** A common word is asked for more often, up to a point: the commonest of all are stop words. */
function costsOf(terms: string[], lists: SplitList[], postings: Postings[], { whole }: TierSizes): TermCosts {
  return {
    bytes: Float64Array.from(lists, ({ head }) => BYTES.term + head.pages.length * BYTES.posting),
    popularity: Float64Array.from(postings, ({ pages }) => Math.min(pages.length, 5 * whole)),
    cut: Uint8Array.from(terms, (term, at) => cutCost(terms[at - 1] ?? "", term)),
  };
}

export async function writeParts({ range, files, tiers, dataDir, scratch }: PartsTask): Promise<WrittenParts> {
  const { terms, postings } = mergeRange(range);
  if (terms.length === 0) return { starts: [], digests: [] };
  const lists = postings.map((own, at) => (isLabel(terms[at] ?? "") ? labelList(own) : splitIntoTiers(own, tiers)));
  const costs = costsOf(terms, lists, postings, tiers);
  const firsts = cutParts(costs, files - lists.reduce((sum, { blocks }) => sum + blocks.length, 0));
  const inPart = <Item>(items: Item[], part: number): Item[] => items.slice(firsts[part], firsts[part + 1]);
  // A part's start key is the shortest text that tells its first term from the one before.
  const starts = firsts.map((first) => {
    const [before, term = ""] = [terms[first - 1], terms[first]];
    return before === undefined ? range.start : term.slice(0, sharedLength(before, term) + 1);
  });

  const folder = openDataFolder(dataDir);
  const dictionaries = await buildDictionaries(
    firsts.map((_, part) => inPart(terms, part)),
    scratch,
  );
  for (const [part, start] of starts.entries()) {
    let blockCount = 0;
    const written = inPart(lists, part).map(
      ({ head, blocks }): PostingList => ({
        head,
        blocks: blocks.map((block) => {
          const sections = encodeBlock(block.postings);
          folder.write(DATA_FILE.block(start, blockCount), sections, strategyFor(sections[0] as Uint8Array));
          return { ...block, number: blockCount++ };
        }),
      }),
    );
    folder.write(DATA_FILE.part(start), encodePart(dictionaries[part] as Dictionary, written));
  }
  return { starts, digests: folder.digests };
}
