import { type Box, type Hints, holds, likeness, type Measure, type Range } from "./layout.ts";

/** The share of a box's weight that one child needs to stand for all of it. */
const DOMINANT = { unmarked: 0.85, markedAsContent: 0.6 };
/** A sibling of this weight is text in its own right. */
const SIBLING_WEIGHT = 60;
/** A headline further above the container than this many blocks heads something else. */
const MAX_LEAD_BLOCKS = 60;
const PARAGRAPH = /^(?:p|h\d|ul|ol|dl|pre|blockquote|li|dd)$/;
/** Without a class, these are layout and make no series. */
const SCAFFOLD = /^(?:div|tr|td|table)\.$/;

export type Scales = {
  weigh: Measure;
  /** The share of a range's text that counts towards its weight at all. */
  purity: Measure;
};

/** Descends from the root for as long as one child holds nearly all the weight and is not a part among equals. */
export function findContainer(root: Box, { weigh, purity }: Scales, content: Set<Box>, hints: Hints): Box {
  const heaviestChild = (box: Box): Box | undefined => box.children.find((child) => weigh(child) > weigh(box) / 2);
  const spine: Box[] = [];
  for (let box = heaviestChild(root); box; box = heaviestChild(box)) spine.push(box);

  let container = root;
  for (const [depth, child] of spine.entries()) {
    if (child.end - child.start < 2 || PARAGRAPH.test(child.tag)) break;
    const marked = spine.slice(depth).some((box) => content.has(box) && weigh(box) > DOMINANT.unmarked * weigh(child));
    const others = container.children.filter((other) => other !== child);
    // Text among links and furniture is likely more of the same, unless it is the head of the page's own text.
    const doubted = others.reduce(
      (sum, other) => sum + (holds(other, hints.headline) ? 0 : weigh(other) * (1 - purity(other) ** 2)),
      0,
    );
    if (weigh(child) < (weigh(container) - doubted) * (marked ? DOMINANT.markedAsContent : DOMINANT.unmarked)) break;

    const siblings = others.filter((other) => weigh(other) > SIBLING_WEIGHT);
    const standsAmongParagraphs = !marked && siblings.some(({ tag }) => PARAGRAPH.test(tag));
    const kind = likeness(child);
    const isOneOfSeries =
      !SCAFFOLD.test(kind) &&
      siblings.some(
        (other) => likeness(other) === kind || (!marked && child.tag === "section" && other.tag === "section"),
      );
    const isTheArticle = marked && hints.kind !== "thread" && holds(child, hints.headline);
    if (standsAmongParagraphs || (isOneOfSeries && !isTheArticle)) break;
    container = child;
  }
  return container;
}

/** Main text starts at the headline, which often stands above the container, with a lead paragraph between them. */
export function fromHeadline(container: Range, weigh: Measure, { headline }: Hints): Range {
  const { start, end } = container;
  if (headline < 0 || headline >= end || headline < start - MAX_LEAD_BLOCKS) return container;
  const skipped = headline > start ? weigh({ start, end: headline }) : 0;
  return skipped <= (1 - DOMINANT.unmarked) * weigh(container) ? { start: headline, end } : container;
}
