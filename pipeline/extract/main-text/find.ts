/** The main text is what is left, without boilerplate and teasers, of the smallest box that holds nearly all of it. */
import { leadsToNoPage, type Origin } from "../addresses.ts";
import {
  type Box,
  closest,
  holds,
  isLink,
  isProse,
  type Layout,
  likeness,
  type Measure,
  type MeasuredLayout,
  type Range,
  size,
  substance,
  type TextBlock,
  totals,
} from "../layout.ts";
import { withoutLooseLinks } from "../loose-links.ts";
import type { Teasers } from "../teasers.ts";
import { type Boilerplate, findBoilerplate, signalsOfBlocks } from "./boilerplate.ts";
import { stockPhrase } from "./phrases.ts";
import { markOf } from "./signals.ts";
import { type BlockExclusions, cutEpilogues, type Rule, trimArticle, trimThread } from "./trim.ts";

export type MainText = {
  /** The page's own text. */
  blocks: TextBlock[];
  excluded: BlockExclusions;
  teasers: Teasers;
  /** No block passed the rules, and `blocks` holds the least unlikely ones. */
  isFallback: boolean;
  /** It has far more in links and teasers than in prose. */
  isOverview: boolean;
  /** The blocks in and around it that find the page, but count little and make no excerpt. */
  minor: TextBlock[];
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

/** The share of a box's weight that one child needs to stand for all of it. */
const DOMINANT = { unmarked: 0.85, markedAsContent: 0.6 };
/** A sibling of this weight is text in its own right. */
const SIBLING_WEIGHT = 60;
/** A headline further above the container than this many blocks heads something else. */
const MAX_LEAD_BLOCKS = 60;
const PARAGRAPH = /^(?:p|h\d|ul|ol|dl|pre|blockquote|li|dd)$/;
/** Without a class, these are layout, however often they are repeated. */
const SCAFFOLD = /^(?:div|tr|td|table)\.$/;

export function findMainText(page: MeasuredLayout, teasers: Teasers, origin: Origin): MainText {
  const { blocks, root, kind, headline } = page;
  const boilerplate = findBoilerplate(page);
  const excluded = markBlocks(page, boilerplate);

  // An article is where the prose is, and an overview where the text is, linked or not.
  const prose = totals(blocks, (block, index) => (excluded[index] || teasers[index] ? 0 : substance(block)));
  const listed = totals(blocks, (block, index) =>
    !excluded[index] && (teasers[index] || isLink(block)) ? listedWeight(block) : 0,
  );
  const isOverview = prose(root) < OVERVIEW_IF[kind].maxProse && listed(root) > OVERVIEW_IF[kind].ratio * prose(root);
  const weigh: Measure = isOverview ? (range) => prose(range) + listed(range) : prose;
  const container = findContainer(page, weigh, boilerplate.content);
  const range = fromHeadline(container, weigh, headline);

  const ownPart = (block: TextBlock, index: number): TextBlock | undefined =>
    index === headline ? block : withoutLooseLinks(block, origin);
  const own = blocks.map((block, index) => {
    excluded[index] ??= holds(range, index) ? teasers[index] && "teaser" : "outside";
    const part = excluded[index] ? undefined : ownPart(block, index);
    if (!part) excluded[index] ??= "links";
    return part;
  });
  if (!isOverview) (kind === "thread" ? trimThread : trimArticle)(page, excluded);
  const kept = own.flatMap((block, index) => (block && !excluded[index] ? block : []));
  const minor = minorBlocks(page, excluded, areaAround(container, boilerplate.content, root), range, teasers);
  const main = { excluded, teasers, minor, isOverview, isInMargin: (box: Box) => isInMargin(box, boilerplate) };
  if (kept.length > 0 || isOverview) return { ...main, blocks: kept, isFallback: false };

  const ranks = blocks.map((block, index) => {
    const rule = excluded[index];
    const isOwn = !teasers[index] && !NEVER_OWN.includes(rule) && !(rule === "fallback" && stockPhrase(block, ""));
    return isOwn ? LAST_RESORTS.findIndex((rules) => rules.includes(rule)) : Infinity;
  });
  const best = ranks.reduce((a, b) => Math.min(a, b), LAST_RESORTS.length);
  return {
    ...main,
    blocks: blocks.flatMap((block, index) => (ranks[index] === best && ownPart(block, index)) || []),
    isFallback: true,
  };
}

function isInMargin(inner: Box, { signals }: Boilerplate): boolean {
  const isMargin = (box: Box): boolean => {
    // A link that opens a picture is often named after its lightbox.
    const signal = size(box) > 0 || box.tag === "a" ? signals.get(box) : markOf(box).signal;
    return signal !== undefined && !IN_TEXT.includes(signal.name);
  };
  return closest(inner, isMargin) !== undefined;
}

/** The part of the page that the main text stands in: what is marked as content, or else the next larger box. */
function areaAround(container: Box, content: Set<Box>, root: Box): Box {
  const marked = [...content].find((box) => box.start <= container.start && box.end >= container.end);
  const larger = closest(container, (box) => size(box) > size(container));
  return marked ?? (larger && size(larger) < size(root) ? larger : container);
}

/** Captions, a form's text without its controls, date lines, and a box beside the text that has no link, as one with a contact has. */
function minorBlocks(
  { blocks }: Layout,
  excluded: BlockExclusions,
  area: Box,
  text: Range,
  teasers: Teasers,
): TextBlock[] {
  const linked = totals(blocks, (block) => Number(block.linked > 0));
  const isBeside = ({ parent }: Box): boolean => !parent || (parent.start < text.end && parent.end > text.start);
  return blocks.filter((block, index) => {
    const rule = teasers[index] || isLink(block) ? undefined : excluded[index];
    if (rule === "caption") return true;
    if (!holds(area, index) || block.linked > 0) return false;
    if (rule === "outside") return linked(closest(block.box, isBeside) ?? area) === 0;
    return rule === "form" || rule === "date-line";
  });
}

/** The minor blocks, and the alt texts among the blocks of the main text. */
export function minorTextOf({ blocks, pictures }: Layout, { excluded, teasers, minor, isInMargin }: MainText): string {
  const isInText = (index: number): boolean =>
    index in blocks && !teasers[index] && (excluded[index] ?? "caption") === "caption";
  const alts = pictures.filter(({ alt, href, index, box }) => {
    if (!alt || (href && !leadsToNoPage(href))) return false;
    const around = closest(box, (outer) => size(outer) > 0) ?? box;
    const neighbours = [index - 1, index].filter((near) => holds(around, near));
    return neighbours.some(isInText) && !neighbours.some((near) => teasers[near]) && !isInMargin(box);
  });
  return [...minor.map(({ text }) => text), ...alts.map(({ alt }) => alt)].join("\n");
}

function listedWeight(block: TextBlock): number {
  const { length } = block.text;
  return isLink(block) && !block.level && length < MENU_LABEL.length ? length * MENU_LABEL.weight : length;
}

/** Excludes the blocks that their markup or their wording gives away. */
function markBlocks(page: MeasuredLayout, boilerplate: Boilerplate): BlockExclusions {
  const { blocks, headline, kind } = page;
  const excluded: BlockExclusions = signalsOfBlocks(page, boilerplate);
  // Some sites put an article's headline and lead into the header of the page.
  const lead = kind === "single" && headline >= 0 && excluded[headline + 1] === "page-header" && blocks[headline + 1];
  if (lead && isProse(lead)) excluded.fill(undefined, headline, headline + 2);
  blocks.forEach((block, index) => {
    if (index !== headline) excluded[index] ??= stockPhrase(block, blocks[headline]?.text ?? "");
  });
  if (kind !== "thread") cutEpilogues(page, excluded);
  return excluded;
}

/** Descends from the root for as long as one child holds nearly all the weight and is not a part among equals. */
function findContainer({ root, headline, kind, links }: MeasuredLayout, weigh: Measure, content: Set<Box>): Box {
  const heaviestChild = (box: Box): Box | undefined => box.children.find((child) => weigh(child) > weigh(box) / 2);
  const heaviest: Box[] = [];
  for (let box = heaviestChild(root); box; box = heaviestChild(box)) heaviest.push(box);

  let container = root;
  for (const [depth, child] of heaviest.entries()) {
    if (size(child) < 2 || PARAGRAPH.test(child.tag)) break;
    const marked = heaviest
      .slice(depth)
      .some((box) => content.has(box) && weigh(box) > DOMINANT.unmarked * weigh(child));
    const others = container.children.filter((other) => other !== child && weigh(other) > 0);
    // Text among links is likely more of the same, unless it is the head of the page's own text.
    const amongLinks = others.filter((other) => !holds(other, headline) && links(other) > size(other) / 2);
    const total = amongLinks.reduce((rest, other) => rest - weigh(other), weigh(container));
    if (weigh(child) < total * (marked ? DOMINANT.markedAsContent : DOMINANT.unmarked)) break;

    // Inside what is marked as content, even a short paragraph beside the child is part of the text.
    const least = content.has(container) ? 0 : SIBLING_WEIGHT;
    const hasText = others.some(
      (other) => PARAGRAPH.test(other.tag) && weigh(other) > least && !holds(other, headline),
    );
    const hasSections = others.filter(({ tag }) => /^h\d$/.test(tag)).length > 2;
    if (!marked && (hasText || hasSections)) break;
    const isTheArticle = marked && kind !== "thread" && (kind === "single" || holds(child, headline));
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
function fromHeadline(container: Range, weigh: Measure, headline: number): Range {
  const { start, end } = container;
  if (headline < 0 || headline >= end || headline < start - MAX_LEAD_BLOCKS) return container;
  const skipped = headline > start ? weigh({ start, end: headline }) : 0;
  return skipped <= (1 - DOMINANT.unmarked) * weigh(container) ? { start: headline, end } : container;
}
