import { type Box, holds, likeness, type Measure, type Range, size } from "../layout.ts";
import type { MeasuredLayout } from "./measured.ts";

export type Weights = {
  weigh: Measure;
  /** The share of a range's text that counts towards its weight at all. */
  countedShare: Measure;
};

/** The share of a box's weight that one child needs to stand for all of it. */
const DOMINANT = { unmarked: 0.85, markedAsContent: 0.6 };
/** A sibling of this weight is text in its own right. */
const SIBLING_WEIGHT = 60;
/** A headline further above the container than this many blocks heads something else. */
const MAX_LEAD_BLOCKS = 60;
const PARAGRAPH = /^(?:p|h\d|ul|ol|dl|pre|blockquote|li|dd)$/;
/** Without a class, these are layout and make no series. */
const SCAFFOLD = /^(?:div|tr|td|table)\.$/;

/** Descends from the root for as long as one child holds nearly all the weight and is not a part among equals. */
export function findContainer(
  { root, headline, kind }: MeasuredLayout,
  { weigh, countedShare }: Weights,
  content: Set<Box>,
): Box {
  const heaviestChild = (box: Box): Box | undefined => box.children.find((child) => weigh(child) > weigh(box) / 2);
  const heaviest: Box[] = [];
  for (let box = heaviestChild(root); box; box = heaviestChild(box)) heaviest.push(box);
  // Text among links and boilerplate is likely more of the same, unless it is the head of the page's own text.
  const discount = (box: Box): number => (holds(box, headline) ? 0 : weigh(box) * (1 - countedShare(box) ** 2));

  let container = root;
  for (const [depth, child] of heaviest.entries()) {
    if (size(child) < 2 || PARAGRAPH.test(child.tag)) break;
    const marked = heaviest
      .slice(depth)
      .some((box) => content.has(box) && weigh(box) > DOMINANT.unmarked * weigh(child));
    const others = container.children.filter((other) => other !== child);
    const total = others.reduce((rest, other) => rest - discount(other), weigh(container));
    if (weigh(child) < total * (marked ? DOMINANT.markedAsContent : DOMINANT.unmarked)) break;

    // Inside what is marked as content, even a short paragraph beside the child is part of the text.
    const least = content.has(container) ? 0 : SIBLING_WEIGHT;
    if (!marked && others.some((other) => PARAGRAPH.test(other.tag) && weigh(other) > least && !holds(other, headline)))
      break;
    const isTheArticle = marked && kind !== "thread" && holds(child, headline);
    if (!isTheArticle && others.some((other) => weigh(other) > SIBLING_WEIGHT && areEquals(child, other, marked)))
      break;
    container = child;
  }
  return container;
}

function areEquals(child: Box, other: Box, isChildMarked: boolean): boolean {
  if (!isChildMarked && child.tag === "section" && other.tag === "section") return true;
  return likeness(child) === likeness(other) && !SCAFFOLD.test(likeness(child));
}

/** Main text starts at the headline, which often stands above the container, with a lead paragraph between them. */
export function fromHeadline(container: Range, weigh: Measure, headline: number): Range {
  const { start, end } = container;
  if (headline < 0 || headline >= end || headline < start - MAX_LEAD_BLOCKS) return container;
  const skipped = headline > start ? weigh({ start, end: headline }) : 0;
  return skipped <= (1 - DOMINANT.unmarked) * weigh(container) ? { start: headline, end } : container;
}
