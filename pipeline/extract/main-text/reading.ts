import { holds, isLink, isProse, substance, type TextBlock, totals } from "../layout.ts";
import { type Boilerplate, signalsOfBlocks } from "./boilerplate.ts";
import { findContainer, fromHeadline, type Weights } from "./container.ts";
import { cutEpilogues } from "./epilogue.ts";
import type { MeasuredLayout } from "./measured.ts";
import { PRICE, stockPhrase } from "./phrases.ts";
import type { BlockExclusions } from "./rules.ts";
import type { SignalName } from "./signals.ts";

/** One way to read a page: how blocks are weighed, and which signals are part of its text. */
export type ReadingMode = { weight(block: TextBlock): number; admits: SignalName[] };

/** A shorter link is more likely a menu's than an overview's. */
const MENU_LABEL = { length: 16, weight: 0.1 };
/** A paragraph of this length below the headline is the lead of an article, and no slogan. */
const LEAD_LENGTH = 100;

/** An article is where the prose is. */
export const ARTICLE: ReadingMode = { weight: substance, admits: [] };

/** An overview is where the text is, linked or not. */
export const OVERVIEW: ReadingMode = {
  weight(block) {
    const { length } = block.text;
    return isLink(block) && !block.level && length < MENU_LABEL.length ? length * MENU_LABEL.weight : length;
  },
  admits: ["teaser", "contents", "caption"],
};

export function read(page: MeasuredLayout, boilerplate: Boilerplate, { weight, admits }: ReadingMode): BlockExclusions {
  const { blocks, headline, kind, length } = page;
  const excluded = signalsOfBlocks(page, boilerplate, admits);
  if (kind === "single") admitLeadInHeader(page, excluded);
  blocks.forEach((block, index) => {
    if (index !== headline) excluded[index] ??= stockPhrase(block, blocks[headline]?.text ?? "");
  });
  if (kind !== "thread") cutEpilogues(page, excluded);

  const counted = totals(blocks, (block, index) => (excluded[index] || !weight(block) ? 0 : block.text.length));
  const weights: Weights = {
    weigh: totals(blocks, (block, index) => (excluded[index] ? 0 : weight(block))),
    countedShare: (range) => counted(range) / length(range),
  };
  const container = findContainer(page, weights, boilerplate.content);
  const range = fromHeadline(container, weights.weigh, headline);
  blocks.forEach((block, index) => {
    if (!holds(range, index) || (index < container.start && !isLead(block, page))) excluded[index] ??= "outside";
  });
  return excluded;
}

/** Some sites put an article's headline and lead into the header of the page. */
function admitLeadInHeader({ blocks, headline }: MeasuredLayout, excluded: BlockExclusions): void {
  const lead = headline >= 0 && excluded[headline + 1] === "page-header" ? blocks[headline + 1] : undefined;
  if (lead && substance(lead) >= LEAD_LENGTH) excluded.fill(undefined, headline, headline + 2);
}

/** Between the headline of an article and its body, what is no sentence tells of author, date or sharing. */
function isLead(block: TextBlock, { blocks, headline, kind }: MeasuredLayout): boolean {
  if (block === blocks[headline] || block.level > 0 || isProse(block)) return true;
  return (kind === "other" && !isLink(block)) || /[.!?]$/.test(block.text) || PRICE.test(block.text);
}
