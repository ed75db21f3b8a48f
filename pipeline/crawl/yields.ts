/**
 * Learns from a site's records which shapes of address yield nothing: no entry, no label and no needed link.
 * Nothing of this is stored. Each crawl works it out anew, so one page that does yield something ends a verdict.
 */
import { isTemporary, type SkipReason } from "../policy/reasons.ts";
import { seriesOf, shapesOf, templateOf } from "../policy/shapes.ts";
import { hasWord } from "../store/labels.ts";
import type { PageRecord } from "../store/types.ts";
import type { Graph, Node } from "./graph.ts";
import type { RecordView } from "./records.ts";

export type Yields = {
  note: (node: Node, record: PageRecord) => void;
  /** The record of this page was dropped. */
  forget: (key: string) => void;
  /** It continues a calendar, or a series that gives mostly copies. */
  isEndless: (node: Node) => boolean;
  /** Addresses like it have given no entry so far. Whether their links were needed shows once the others are read. */
  isUnpromising: (node: Node) => boolean;
  /** Enough addresses like it have yielded nothing. */
  isBarren: (node: Node) => boolean;
  /** Its record has no entry, and nothing would be lost without it. */
  isUseless: (node: Node) => boolean;
  /** Whether to ask for this barren address all the same, to test the verdict. True once for each shape. */
  takeSample: (node: Node, wasAsked: (node: Node) => boolean) => boolean;
};

type Shape = {
  isTemplate: boolean;
  /** A page of this shape gave an entry, or redirected to one. */
  hasYielded: boolean;
  withoutEntry: Set<Node>;
  isSampled: boolean;
};

const CALENDAR_SHEETS = 10;
const COPIES: (SkipReason | undefined)[] = ["duplicate", "soft-404"];
const COPIES_PER_ENTRY = 8;
/** Missing pages and the wishes of owners say nothing about the addresses next to them. */
const NO_EVIDENCE: (SkipReason | undefined)[] = ["gone", "removed", "excluded", "error-page"];

/**
 * How many useless pages it takes to give a shape up. Few where each was made from the name of another page, or is a
 * list of known posts, and fewer still if it also says nofollow. Many where one page links to them all, as it might to a run of articles.
 */
const PAGES_NEEDED = { deadEnd: 2, clear: 3, fromOtherPages: 8, fromOnePage: 24 };
/** A page that links to so many entries which have no other source is an index of them. */
const LINKS_OF_AN_INDEX = 3;

export function createYields(graph: Graph, records: RecordView): Yields {
  const shapes = new Map<string, Shape>();
  const shapesByNode = new Map<Node, Shape[]>();
  const series = new Map<string, { entries: number; copies: number }>();
  const noted = new Set<Node>();
  /** Pages that gave an entry, and whose shapes do not know it yet. */
  const yielded: Node[] = [];
  const ledToEntry = new Set<Node>();
  const verdicts = new Map<Shape, boolean>();
  let sheets = 0;
  let hasNumberedLists = false;

  function shapesAt(node: Node): Shape[] {
    const known = shapesByNode.get(node);
    if (known) return known;
    const template = node.parent && templateOf(node.key, node.parent.key);
    const own = [...shapesOf(node.key), ...(template ? [template] : [])].map((name) => {
      const shape = shapes.get(name) ?? {
        isTemplate: name === template,
        hasYielded: false,
        withoutEntry: new Set(),
        isSampled: false,
      };
      shapes.set(name, shape);
      return shape;
    });
    shapesByNode.set(node, own);
    return own;
  }

  /** A list page whose posts carry its label themselves, and are also in the sitemap or in the numbered lists. */
  function isRedundantList({ skipped, label }: PageRecord): boolean {
    if (skipped !== "archive" || !label || label.pages.length === 0) return false;
    const hasOtherSource = hasNumberedLists && label.words.length > 0;
    return label.pages.every((address) => {
      const post = records.at(address)?.entry;
      const isFound = hasOtherSource || graph.nodeOf(address).listedIn === "sitemap";
      return isFound && (!post || label.words.every((word) => hasWord(post, word)));
    });
  }

  function isNeeded(node: Node, record: PageRecord): boolean {
    if (isRedundantList(record)) return false;
    if (ledToEntry.has(node) || record.label?.words.length) return true;
    const withoutOtherSource = record.links
      .map(graph.nodeOf)
      .filter(
        (to) =>
          to !== node.parent &&
          to.depth > 0 &&
          !to.isLinkedFromEntry &&
          to.listedIn !== "sitemap" &&
          records.get(to.key)?.entry,
      );
    return withoutOtherSource.length >= LINKS_OF_AN_INDEX;
  }

  function judge({ withoutEntry, isTemplate }: Shape): boolean {
    const parents = new Set<Node | undefined>();
    let evidence = 0;
    for (const node of withoutEntry) {
      const record = records.get(node.key);
      if (!record) continue;
      if (isNeeded(node, record)) return false;
      const isNewParent = parents.size < parents.add(node.parent).size;
      if (isTemplate && isNewParent && record.nofollow) evidence += 1 / PAGES_NEEDED.deadEnd;
      else if ((isTemplate && isNewParent) || isRedundantList(record)) evidence += 1 / PAGES_NEEDED.clear;
      else evidence += 1 / (isNewParent ? PAGES_NEEDED.fromOtherPages : PAGES_NEEDED.fromOnePage);
    }
    return evidence > 0.999;
  }

  /** Many sites have no page without an entry, so shapes are worked out only once there is one. */
  function shapesToJudge(node: Node): Shape[] {
    if (shapes.size === 0) return [];
    for (const shape of yielded.splice(0).flatMap(shapesAt)) shape.hasYielded = true;
    return shapesAt(node);
  }

  const isUnpromisingShape = ({ hasYielded, isTemplate, withoutEntry }: Shape): boolean =>
    !hasYielded && withoutEntry.size >= (isTemplate ? PAGES_NEEDED.deadEnd : PAGES_NEEDED.clear);

  function isBarrenShape(shape: Shape): boolean {
    if (!isUnpromisingShape(shape)) return false;
    if (!verdicts.has(shape)) verdicts.set(shape, judge(shape));
    return verdicts.get(shape) === true;
  }

  /** What a sitemap or feed names, the owner holds to be a page. */
  const isExempt = ({ listedIn, depth }: Node): boolean => listedIn !== undefined || depth === 0;
  const isBarren = (node: Node): boolean => !isExempt(node) && shapesToJudge(node).some(isBarrenShape);

  function noteEntry(node: Node): void {
    yielded.push(node);
    for (let page = node; page.parent && !page.listedIn; page = page.parent) {
      if (ledToEntry.has(page.parent) || records.get(page.parent.key)?.entry) break;
      ledToEntry.add(page.parent);
      if (records.get(page.parent.key)?.skipped === "redirect") yielded.push(page.parent);
    }
  }

  const yields: Yields = {
    isBarren,
    forget(key) {
      const node = graph.nodes.get(key);
      for (const shape of node ? shapesAt(node) : []) shape.withoutEntry.delete(node as Node);
      verdicts.clear();
    },
    isUnpromising: (node) => !isExempt(node) && shapesToJudge(node).some(isUnpromisingShape),
    note(node, { entry, skipped, label }) {
      if (!noted.has(node)) {
        noted.add(node);
        const name = seriesOf(node.key);
        const tally = series.get(name) ?? { entries: 0, copies: 0 };
        series.set(name, tally);
        if (node.inCalendar) sheets++;
        if (entry) tally.entries++;
        else if (COPIES.includes(skipped)) tally.copies++;
      }
      hasNumberedLists ||= skipped === "archive" && label?.words.length === 0 && label.pages.length > 0;
      if (entry) noteEntry(node);
      else if (skipped && !isTemporary(skipped) && !NO_EVIDENCE.includes(skipped)) {
        for (const shape of shapesAt(node)) shape.withoutEntry.add(node);
      }
      verdicts.clear();
    },
    isEndless(node) {
      if (node.inCalendar && sheets >= CALENDAR_SHEETS) return true;
      const tally = series.get(seriesOf(node.key));
      return tally !== undefined && tally.copies >= COPIES_PER_ENTRY * (tally.entries + 1);
    },
    isUseless(node) {
      const record = records.get(node.key);
      return record !== undefined && !record.entry && !isExempt(node) && (isBarren(node) || isRedundantList(record));
    },
    takeSample(node, wasAsked) {
      const barren = shapesToJudge(node).filter(isBarrenShape);
      // Addresses from one template are alike, so one that was asked for in this crawl speaks for the rest.
      const isTested = ({ isSampled, isTemplate, withoutEntry }: Shape): boolean =>
        isSampled || (isTemplate && withoutEntry.values().some(wasAsked));
      if (barren.length === 0 || barren.some(isTested)) return false;
      for (const shape of barren) shape.isSampled = true;
      return true;
    },
  };
  for (const [key, record] of records.pages()) {
    const node = graph.nodes.get(key);
    if (node) yields.note(node, record);
  }
  return yields;
}
