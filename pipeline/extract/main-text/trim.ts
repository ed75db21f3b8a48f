/** What stands within the main text's box and is still no part of it: appendices, date lines, a forum's trimmings. */
import { isDateLine } from "../dates.ts";
import {
  type Box,
  closest,
  holds,
  isItem,
  isLink,
  isProse,
  likeness,
  type Measure,
  type MeasuredLayout,
  sectionOf,
  substance,
  type TextBlock,
  totals,
} from "../layout.ts";
import { opensEpilogue, type PhraseName } from "./phrases.ts";
import { isNamedAfterTopic, type SignalName } from "./signals.ts";

/** Every reason for which a block is not main text. */
export type Rule =
  SignalName | PhraseName | "teaser" | "outside" | "epilogue" | "links" | "date-line" | "empty-section";

/** For each block, the rule that keeps it out of the main text, or undefined if it belongs. */
export type BlockExclusions = (Rule | undefined)[];

const MAX_LABEL_LENGTH = 25;
/** What follows a heading under one of these rules was never its section's text. */
const NOT_A_SECTION: (Rule | undefined)[] = [undefined, "caption", "page-footer", "footer", "consent"];

/** Excludes the links and date lines at the edges of an article. */
export function trimArticle(page: MeasuredLayout, excluded: BlockExclusions): void {
  const { blocks, headline, kind } = page;
  const isBody = (block: TextBlock, index: number): boolean => !excluded[index] && isProse(block);
  const body = { start: blocks.findIndex(isBody), end: blocks.findLastIndex(isBody) + 1 };

  // Several dates below the text are a calendar.
  const hasCalendar =
    blocks.filter(({ text }, index) => index >= body.end && !excluded[index] && isDateLine(text)).length > 1;

  blocks.forEach((block, index) => {
    if (excluded[index] || index === headline) return;
    const isAtEdge = body.end > 0 && (index < body.start || (index >= body.end && !hasCalendar)) && !isItem(block.box);
    if (
      isAtEdge &&
      isLink(block) &&
      !block.level &&
      (kind === "single" || !closest(block.box, isItem)) &&
      !/^(?:https?:|www\.)/.test(block.text)
    )
      excluded[index] = "links";
    else if (isAtEdge && (isDateLine(block.text) || block.box.tag === "time")) excluded[index] = "date-line";
  });
  if (body.end > 0) dropEmptySections(page, excluded, Math.max(headline, body.start));
}

/** Excludes a heading or an introducing label when nothing is left of what it stood above. */
function dropEmptySections({ blocks }: MeasuredLayout, excluded: BlockExclusions, after: number): void {
  let next = { index: blocks.length, level: 0 };
  for (let index = blocks.length - 1; index > after; index--) {
    const block = blocks[index];
    if (!block || excluded[index]) continue;
    const following = excluded[index + 1];
    const hasLostItsText = !NOT_A_SECTION.includes(following) && introduces(block, following);
    const isNextOfItsRank = next.level > 0 && next.level <= block.level;
    if (hasLostItsText && (isNextOfItsRank || !holds(sectionOf(block, index), next.index)))
      excluded[index] = "empty-section";
    else next = { index, level: block.level };
  }
}

function introduces(block: TextBlock, following: Rule | undefined): boolean {
  const { level, text } = block;
  if (level > 0 || (text.endsWith(":") && !isProse(block))) return true;
  return following === "links" && text.length < MAX_LABEL_LENGTH && !/[\d.!?:]/.test(text);
}

type Epilogue = { heading: TextBlock; end: number; hasOwnBox: boolean };

/** An article has at least this much substance before a heading can end it. */
const MIN_ARTICLE = 300;

/** Excludes each section that follows the article under a heading such as "Related posts". */
export function cutEpilogues({ blocks, headline }: MeasuredLayout, excluded: BlockExclusions): void {
  let before = 0;
  let epilogue: Epilogue | undefined;
  blocks.forEach((block, index) => {
    if (index <= headline) return;
    if (epilogue && (index >= epilogue.end || resumesArticle(block, epilogue))) epilogue = undefined;
    if (!epilogue && before > MIN_ARTICLE && (excluded[index] ?? "label") === "label" && opensEpilogue(block)) {
      const section = sectionOf(block, index);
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
function resumesArticle(block: TextBlock, { heading, hasOwnBox }: Epilogue): boolean {
  if (hasOwnBox) return false;
  if (block.level) return !block.linked && block.level <= (heading.level || 6);
  if (!isProse(block) || /auth?or/i.test(heading.text)) return false;
  const parent = parentOfParagraph(block);
  return parent !== undefined && parent === parentOfParagraph(heading);
}

function parentOfParagraph({ box }: TextBlock): Box | undefined {
  return closest(box, ({ tag }) => /^(?:p|h\d)$/.test(tag))?.parent;
}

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
