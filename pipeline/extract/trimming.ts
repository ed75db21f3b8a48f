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
  type Range,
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

const LIST_ITEM = /^(?:li|dt|dd|td|th)$/;
/** As in "See also: …". */
const LABELLED = /^\S+(?: \S+){0,2} ?: (?!http|www)/;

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

type Article = Layout & Hints & { body: Range; unlinked: Measure };

/** Excludes the links and date lines at the edges of an article, and the pointers to other pages within it. */
export function trimArticle(layout: Layout, excluded: Exclusions, hints: Hints): void {
  const { blocks } = layout;
  const isBody = (block: Block, index: number): boolean => !excluded[index] && isProse(block);
  const body = { start: blocks.findIndex(isBody), end: blocks.findLastIndex(isBody) + 1 };
  const article: Article = { ...layout, ...hints, body, unlinked: totals(blocks, (block) => Number(!isLink(block))) };

  blocks.forEach((block, index) => {
    if (excluded[index] || index === hints.headline) return;
    const isAtEdge = body.end > 0 && !holds(body, index) && !LIST_ITEM.test(block.box.tag);
    if (isStrayLink(block, index, article)) excluded[index] = "links";
    else if (isAtEdge && (isDateLine(block.text) || block.box.tag === "time")) excluded[index] = "date-line";
  });
  if (body.end > 0) dropEmptySections(article, excluded);
}

function isStrayLink(block: Block, index: number, { blocks, body, kind, unlinked }: Article): boolean {
  const { text, level, linked, box } = block;
  if (level || box.inCode || /^\W*(?:https?:|www\.)/.test(text)) return false;
  const item = closest(box, ({ tag }) => tag === "div" || LIST_ITEM.test(tag));
  const isListed = item !== undefined && item.tag !== "div";
  const isLong = text.length >= MIN_POINTER_LENGTH;
  if (!isLink(block)) return kind === "single" && !isListed && linked > 0.6 && LABELLED.test(text);

  const isDataCell = item?.tag === "td" && item.end - item.start === 1 && unlinked(item.parent ?? item) > 0;
  if (isDataCell) return false;
  if (holds(body, index)) return isLong && (!isListed || (kind === "single" && text.length >= 2 * MIN_POINTER_LENGTH));
  // Outside of articles, a list that directly follows the text is what the text introduces.
  const section = closest(blocks[body.end - 1]?.box, ({ start, end }) => end - start > 1);
  const isIntroduced =
    section !== undefined && index >= body.end && holds(section, index) && !/^(?:body|html|)$/.test(section.tag);
  return !(kind === "other" && isListed && isIntroduced);
}

/** Excludes a heading or an introducing label when nothing is left of what it stood above. */
function dropEmptySections({ blocks, body, headline }: Article, excluded: Exclusions): void {
  let next: { index: number; level: number } | undefined;
  for (let index = blocks.length - 1; index > Math.max(headline, body.start); index--) {
    const block = blocks[index];
    if (!block || excluded[index]) continue;
    const { level, text, box } = block;
    const lostWhatFollowed = excluded[index + 1] !== undefined && excluded[index + 1] !== "caption";
    const endsSection = (): boolean =>
      !next ||
      (next.level > 0 && next.level <= level) ||
      !holds(closest(box, ({ end }) => end > index + 1) ?? box, next.index);
    const introduces =
      level > 0 ||
      (text.endsWith(":") && !isProse(block)) ||
      (text.length < MIN_POINTER_LENGTH && excluded[index + 1] === "links" && !/[\d.!?]/.test(text));
    if (introduces && (!next || lostWhatFollowed) && endsSection()) excluded[index] = "empty-section";
    else next = { index, level };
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
