import { isDateLine } from "./dates.ts";
import {
  type Block,
  type Box,
  closest,
  type Hints,
  holds,
  isLink,
  isProse,
  type Layout,
  likeness,
  type Measure,
  substance,
  totals,
} from "./layout.ts";
import { isNamedAfterTopic } from "./marks.ts";
import { opensEpilogue, type PhraseName } from "./phrases.ts";
import type { SignalName } from "./signals.ts";

export type Rule = SignalName | PhraseName | "outside" | "epilogue" | "links" | "date-line" | "empty-section";
/** For each block, the rule that keeps it out of the main text, or undefined if it belongs. */
export type Exclusions = (Rule | undefined)[];

/** An article has at least this much substance before a heading can end it. */
const MIN_ARTICLE = 300;
/** A link of this length that stands alone between paragraphs is the headline of another page. */
const MIN_POINTER_LENGTH = 25;
/** The share of a thread's substance that the bodies of its posts hold. */
const POST_SHARE = 0.7;

type Epilogue = { heading: Block; end: number; hasOwnBox: boolean };

/** Excludes each section that follows the article under a heading such as "Related posts". */
export function cutEpilogues({ blocks }: Layout, excluded: Exclusions, { headline }: Hints): void {
  let before = 0;
  let epilogue: Epilogue | undefined;
  blocks.forEach((block, index) => {
    if (index <= headline) return;
    if (epilogue && (index >= epilogue.end || resumesArticle(block, epilogue))) epilogue = undefined;
    if (!epilogue && before > MIN_ARTICLE && (excluded[index] ?? "label") === "label" && opensEpilogue(block)) {
      const section = closest(block.box, ({ end }) => end > index + 1) ?? block.box;
      epilogue = {
        heading: block,
        end: section.end,
        hasOwnBox: section.start === index && !isNamedAfterTopic(section),
      };
    }
    if (epilogue) excluded[index] ??= "epilogue";
    else if (!excluded[index]) before += substance(block);
  });
}

/** A list of related links can also interrupt an article, and a manual can have a chapter on comments. */
function resumesArticle(block: Block, { heading, hasOwnBox }: Epilogue): boolean {
  if (hasOwnBox) return false;
  if (block.level) return !block.linked && block.level <= (heading.level || 6);
  const parentOf = ({ box }: Block): Box | undefined => closest(box, ({ tag }) => /^(?:p|h\d)$/.test(tag))?.parent;
  return (
    isProse(block) &&
    !/auth?or/i.test(heading.text) &&
    parentOf(block) !== undefined &&
    parentOf(block) === parentOf(heading)
  );
}

/** Excludes the links, date lines and stray headings at the edges of an article, and lone links within it. */
export function trimArticle({ blocks }: Layout, excluded: Exclusions, { headline, kind }: Hints): void {
  const isBody = (block: Block, index: number): boolean => !excluded[index] && isProse(block);
  const body = { start: blocks.findIndex(isBody), end: blocks.findLastIndex(isBody) + 1 };
  const unlinked = totals(blocks, (block) => Number(!isLink(block)));
  const lastParagraph = blocks[body.end - 1]?.box;

  const isStrayLink = (block: Block, index: number): boolean => {
    if (!isLink(block) || block.level || /^\W*(?:https?:|www\.)/.test(block.text)) return false;
    const item = closest(block.box, ({ tag }) => /^(?:li|dt|dd|td|th|pre|div)$/.test(tag));
    const isDataCell = item?.tag === "td" && item.end - item.start === 1 && unlinked(item.parent ?? item) > 0;
    if (isDataCell) return false;
    const isListed = item !== undefined && item.tag !== "div";
    if (holds(body, index)) return !isListed && block.text.length >= MIN_POINTER_LENGTH;
    // Outside of articles, a list that directly follows the text is what the text introduces.
    const section = closest(lastParagraph, ({ start, end }) => end - start > 1);
    return !(
      kind === "other" &&
      isListed &&
      index >= body.end &&
      section &&
      holds(section, index) &&
      !/^(?:body|html|)$/.test(section.tag)
    );
  };
  blocks.forEach((block, index) => {
    if (excluded[index] || index === headline) return;
    if (isStrayLink(block, index)) excluded[index] = "links";
    else if (body.end > 0 && !holds(body, index) && isDateLine(block.text) && !/^(?:li|td|dt|dd)$/.test(block.box.tag))
      excluded[index] = "date-line";
  });

  for (const [index, { level, text }] of [...blocks.entries()].slice(body.end || blocks.length).reverse()) {
    if (excluded[index]) continue;
    if (index === headline || !(level || text.endsWith(":"))) break;
    excluded[index] = "empty-section";
  }
}

/** Excludes what surrounds each post of a thread, by finding the tightest kind of box that holds what people wrote. */
export function trimThread({ blocks, boxes, root }: Layout, excluded: Exclusions, { headline }: Hints): void {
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
    // The opening post often has markup of its own.
    const isWritten =
      (isProse(block) || (block.box.tag === "p" && /[.!?:]$/.test(block.text)) || block.box.inCode) &&
      !isDateLine(block.text);
    if (!inPost[index] && index !== headline && !isWritten) excluded[index] ??= "poster";
  });
}

function outermost(boxes: Box[]): Box[] {
  let end = 0;
  return boxes.filter((box) => {
    if (box.start < end) return false;
    end = box.end;
    return true;
  });
}
