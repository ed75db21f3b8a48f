/** The main text is what is left, without boilerplate and teasers, of the smallest box that holds nearly all of it. */
import {
  type Box,
  closest,
  type Hints,
  holds,
  isLink,
  isProse,
  type Layout,
  likeness,
  type Measure,
  type MeasuredLayout,
  measureLayout,
  type Range,
  size,
  substance,
  type TextBlock,
  totals,
} from "../layout.ts";
import { leadsToNoPage, type Presented } from "../teasers.ts";
import { type Boilerplate, findBoilerplate, signalsOfBlocks } from "./boilerplate.ts";
import { PRICE, stockPhrase } from "./phrases.ts";
import { markOf } from "./signals.ts";
import { type BlockExclusions, cutEpilogues, type Rule, trimArticle, trimThread } from "./trim.ts";

export type MainText = {
  /** The page's own text. */
  blocks: TextBlock[];
  excluded: BlockExclusions;
  /** No block passed the rules, and `blocks` holds the least unlikely ones. */
  isFallback: boolean;
  /** It has far more in links and teasers than in prose. */
  isOverview: boolean;
  /** Whether a box stands in a menu, a sidebar or the like. */
  isInMargin(box: Box): boolean;
};

/** A page is an overview if it has less prose than `maxProse`, and `ratio` times as much in links and teasers. */
const OVERVIEW_IF = {
  other: { maxProse: 2500, ratio: 1.5 },
  thread: { maxProse: 1500, ratio: 2 },
  single: { maxProse: 400, ratio: 4 },
};
/** Where nothing else is left, rules are given up: first those not named here, then these from the top. */
const LAST_RESORTS: (Rule | undefined)[][] = [
  ["page-header", "branding", "fallback"],
  ["navigation", "menu", "page-footer", "footer"],
  ["consent", "control", "dialog", "overlay"],
];
const NEVER_OWN: (Rule | undefined)[] = ["links", "related", "caption", "notice", "label"];
/** Forms and pictures stand in the main text, although their words are no part of it. */
const IN_TEXT: Rule[] = ["form", "control", "tools", "caption"];
/** A shorter link is more likely a menu's than an overview's. */
const MENU_LABEL = { length: 16, weight: 0.1 };

export function findMainText(layout: Layout, hints: Hints, { teaserAt, withoutLinks }: Presented): MainText {
  const page = measureLayout(layout, hints);
  const { blocks, root, kind } = page;
  const boilerplate = findBoilerplate(page);
  const marked = markBlocks(page, boilerplate);

  // An article is where the prose is, and an overview where the text is, linked or not.
  const unteased = marked.map((rule, index) => rule ?? (teaserAt[index] && "teaser"));
  const article = withinContainer(page, boilerplate, unteased, substance);
  const prose = totals(blocks, (block, index) => (article[index] ? 0 : substance(block)))(root);
  const overview =
    prose < OVERVIEW_IF[kind].maxProse ? withinContainer(page, boilerplate, marked, overviewWeight) : article;
  const gained = totals(blocks, (block, index) =>
    !overview[index] && (article[index] || isLink(block)) ? block.text.length : 0,
  );
  const isOverview = overview !== article && gained(root) > OVERVIEW_IF[kind].ratio * prose;

  const excluded = isOverview ? overview : article;
  const own = blocks.map((block, index) => (teaserAt[index] || excluded[index] ? undefined : withoutLinks(block)));
  own.forEach((block, index) => {
    if (!block) excluded[index] ??= teaserAt[index] ? "teaser" : "links";
  });
  if (!isOverview) (kind === "thread" ? trimThread : trimArticle)(page, excluded);
  const kept = own.filter((block, index): block is TextBlock => block !== undefined && !excluded[index]);
  const isMargin = (box: Box): boolean => {
    const signal = size(box) > 0 ? boilerplate.signals.get(box) : markOf(box).signal;
    return signal !== undefined && !IN_TEXT.includes(signal.name);
  };
  const main = { excluded, isOverview, isInMargin: (box: Box) => closest(box, isMargin) !== undefined };
  if (kept.length > 0 || isOverview) return { ...main, blocks: kept, isFallback: false };

  const ranks = blocks.map((block, index) => {
    const rule = excluded[index];
    const isOwn = !teaserAt[index] && !NEVER_OWN.includes(rule) && !(rule === "fallback" && stockPhrase(block, ""));
    return isOwn ? LAST_RESORTS.findIndex((rules) => rules.includes(rule)) : Infinity;
  });
  const best = ranks.reduce((a, b) => Math.min(a, b), LAST_RESORTS.length);
  const last = blocks.flatMap((block, index) => (ranks[index] === best && withoutLinks(block)) || []);
  return { ...main, blocks: last, isFallback: true };
}

/** The captions and alt texts among the blocks of the main text, without those of teasers. */
export function minorTextOf(
  { blocks, pictures }: Layout,
  { excluded, isInMargin }: MainText,
  { teaserAt }: Presented,
): string {
  const isInText = (index: number): boolean => index in blocks && (excluded[index] ?? "caption") === "caption";
  const isBetweenTeasers = (index: number): boolean =>
    Boolean(teaserAt[index - 1] && (teaserAt[index] || index === blocks.length));
  const alts = pictures.filter(({ alt, href, index, box }) => {
    const around = closest(box, (outer) => size(outer) > 0) ?? box;
    const teaser = teaserAt[around.start];
    const presents =
      (href !== undefined && !leadsToNoPage(href)) ||
      (teaser && teaser.end >= around.end) ||
      teaserAt[index] ||
      isBetweenTeasers(index);
    return (
      alt && !presents && [index - 1, index].some((near) => holds(around, near) && isInText(near)) && !isInMargin(box)
    );
  });
  const captions = blocks.filter((block, index) => excluded[index] === "caption" && !teaserAt[index] && !isLink(block));
  return [...captions.map(({ text }) => text), ...alts.map(({ alt }) => alt)].join("\n");
}

function overviewWeight(block: TextBlock): number {
  const { length } = block.text;
  return isLink(block) && !block.level && length < MENU_LABEL.length ? length * MENU_LABEL.weight : length;
}

/** Excludes the blocks that their markup or their wording gives away. */
function markBlocks(page: MeasuredLayout, boilerplate: Boilerplate): BlockExclusions {
  const { blocks, headline, kind } = page;
  const excluded: BlockExclusions = signalsOfBlocks(page, boilerplate);
  if (kind === "single") admitLeadInHeader(page, excluded);
  blocks.forEach((block, index) => {
    if (index !== headline) excluded[index] ??= stockPhrase(block, blocks[headline]?.text ?? "");
  });
  if (kind !== "thread") cutEpilogues(page, excluded);
  return excluded;
}

/** Also excludes what stands outside of the box where the weight is. */
function withinContainer(
  page: MeasuredLayout,
  { content }: Boilerplate,
  excluded: BlockExclusions,
  weight: (block: TextBlock) => number,
): BlockExclusions {
  const { blocks, headline, length } = page;
  const counted = totals(blocks, (block, index) => (excluded[index] || !weight(block) ? 0 : block.text.length));
  const weigh = totals(blocks, (block, index) => (excluded[index] ? 0 : weight(block)));
  const container = findContainer(page, { weigh, countedShare: (range) => counted(range) / length(range) }, content);
  const range = fromHeadline(container, weigh, headline);
  return blocks.map((block, index) => {
    const isOutside = !holds(range, index) || (index < container.start && !isLead(block, page));
    return excluded[index] ?? (isOutside ? "outside" : undefined);
  });
}

/** Some sites put an article's headline and lead into the header of the page. */
function admitLeadInHeader({ blocks, headline }: MeasuredLayout, excluded: BlockExclusions): void {
  const lead = headline >= 0 && excluded[headline + 1] === "page-header" ? blocks[headline + 1] : undefined;
  if (lead && isProse(lead)) excluded.fill(undefined, headline, headline + 2);
}

/** Between the headline of an article and its body, what is no sentence tells of author, date or sharing. */
function isLead(block: TextBlock, { blocks, headline, kind }: MeasuredLayout): boolean {
  if (block === blocks[headline] || block.level > 0 || isProse(block)) return true;
  return (kind === "other" && !isLink(block)) || /[.!?]$/.test(block.text) || PRICE.test(block.text);
}

type Weights = {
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
function findContainer(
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
    // Headings beside the child divide one text, however short its other sections are.
    const headings = others.filter((other) => /^h\d$/.test(other.tag) && weigh(other) > 0);
    if (!marked && headings.length > 2) break;
    container = child;
  }
  return container;
}

function areEquals(child: Box, other: Box, isChildMarked: boolean): boolean {
  if (!isChildMarked && child.tag === "section" && other.tag === "section") return true;
  return likeness(child) === likeness(other) && !SCAFFOLD.test(likeness(child));
}

/** Main text starts at the headline, which often stands above the container, with a lead paragraph between them. */
function fromHeadline(container: Range, weigh: Measure, headline: number): Range {
  const { start, end } = container;
  if (headline < 0 || headline >= end || headline < start - MAX_LEAD_BLOCKS) return container;
  const skipped = headline > start ? weigh({ start, end: headline }) : 0;
  return skipped <= (1 - DOMINANT.unmarked) * weigh(container) ? { start: headline, end } : container;
}
