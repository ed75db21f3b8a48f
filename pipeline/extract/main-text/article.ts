import { isDateLine } from "../dates.ts";
import { closest, holds, isItem, isLink, isProse, type Range, sectionOf, size, type TextBlock } from "../layout.ts";
import type { MeasuredLayout } from "./measured.ts";
import type { BlockExclusions, Rule } from "./rules.ts";

/** A link of this length is the headline of another page: if it stands alone, and if it stands in a list. */
const POINTER_LENGTH = { alone: 25, listed: 50 };
const MAX_LABEL_LENGTH = 25;
/** As in "See also: …". */
const LABELLED = /^\S+(?: \S+){0,2} ?: (?!http|www)/;
const WRITTEN_OUT_ADDRESS = /^\W*(?:https?:|www\.)/;
/** What follows a heading under one of these rules was never its section's text. */
const NOT_A_SECTION: (Rule | undefined)[] = [undefined, "caption", "page-footer", "footer", "consent"];

/** Excludes the links and date lines at the edges of an article, and the pointers to other pages within it. */
export function trimArticle(page: MeasuredLayout, excluded: BlockExclusions): void {
  const { blocks, headline } = page;
  const isBody = (block: TextBlock, index: number): boolean => !excluded[index] && isProse(block);
  const body = { start: blocks.findIndex(isBody), end: blocks.findLastIndex(isBody) + 1 };

  // Several dates below the text are a calendar.
  const hasCalendar =
    blocks.filter(({ text }, index) => index >= body.end && !excluded[index] && isDateLine(text)).length > 1;

  blocks.forEach((block, index) => {
    if (excluded[index] || index === headline) return;
    const isAtEdge = body.end > 0 && (index < body.start || (index >= body.end && !hasCalendar)) && !isItem(block.box);
    if (isStrayLink(block, index, body, page)) excluded[index] = "links";
    else if (isAtEdge && (isDateLine(block.text) || block.box.tag === "time")) excluded[index] = "date-line";
  });
  if (body.end > 0) dropEmptySections(page, excluded, Math.max(headline, body.start));
}

function isStrayLink(block: TextBlock, index: number, body: Range, { blocks, kind, links }: MeasuredLayout): boolean {
  const { text, level, linked, box } = block;
  if (linked <= 0.6 || level || box.inCode || WRITTEN_OUT_ADDRESS.test(text)) return false;
  const item = closest(box, (outer) => outer.tag === "div" || isItem(outer));
  const isListed = item !== undefined && isItem(item);
  if (!isLink(block)) return kind === "single" && !isListed && LABELLED.test(text);

  const row = item?.tag === "td" && size(item) === 1 ? item.parent : undefined;
  if (row && links(row) < size(row)) return false;
  if (holds(body, index)) {
    return isListed ? kind === "single" && text.length >= POINTER_LENGTH.listed : text.length >= POINTER_LENGTH.alone;
  }
  // Outside of articles, a list in the same box as the text is what the text introduces.
  const section = closest(blocks[body.end - 1]?.box, (outer) => size(outer) > 1);
  const followsText = section && index >= body.end && holds(section, index) && !/^(?:body|html|)$/.test(section.tag);
  return !(kind === "other" && isListed && followsText);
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
  return following === "links" && text.length < MAX_LABEL_LENGTH && !/[\d.!?]/.test(text);
}
