import { isDateLine } from "../dates.ts";
import { type Box, isProse, likeness, type Measure, substance, type TextBlock, totals } from "../layout.ts";
import type { MeasuredLayout } from "./measured.ts";
import type { BlockExclusions } from "./rules.ts";

/** The share of a thread's substance that the bodies of its posts hold. */
const POST_SHARE = 0.7;

/** Excludes what surrounds each post of a thread, by finding the tightest kind of box that holds what people wrote. */
export function trimThread({ blocks, boxes, root, headline }: MeasuredLayout, excluded: BlockExclusions): void {
  const weigh = totals(blocks, (block, index) => (excluded[index] ? 0 : substance(block)));
  const count = totals(blocks, (_, index) => Number(!excluded[index]));
  const sum = (group: Box[], measure: Measure): number => group.reduce((total, box) => total + measure(box), 0);

  const classed = boxes.filter((box) => box.attribs.class && box.tag !== "p" && weigh(box) > 0);
  const [posts] = [...Map.groupBy(classed, likeness).values()]
    .map(outermost)
    .filter((group) => group.length > 1 && sum(group, weigh) >= POST_SHARE * weigh(root))
    .sort((a, b) => sum(a, count) - sum(b, count));
  if (!posts) return;

  const inPost = new Array<boolean>(blocks.length).fill(false);
  for (const { start, end } of posts) inPost.fill(true, start, end);
  blocks.forEach((block, index) => {
    if (!inPost[index] && index !== headline && !readsLikePost(block)) excluded[index] ??= "poster";
  });
}

/** The opening post often has markup of its own. */
function readsLikePost(block: TextBlock): boolean {
  const { text, box } = block;
  return (isProse(block) || box.inCode || (box.tag === "p" && /[.!?:]$/.test(text))) && !isDateLine(text);
}

function outermost(boxes: Box[]): Box[] {
  let end = 0;
  return boxes.filter((box) => {
    if (box.start < end) return false;
    end = box.end;
    return true;
  });
}
