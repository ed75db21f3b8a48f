import { findContainer, fromHeadline } from "./container.ts";
import { coverage, type Furniture, findFurniture } from "./furniture.ts";
import {
  type Block,
  type Hints,
  holds,
  isLink,
  isProse,
  type Layout,
  type Range,
  substance,
  totals,
} from "./layout.ts";
import { PRICE, stockPhrase } from "./phrases.ts";
import type { SignalName } from "./signals.ts";
import { cutEpilogues, type Exclusions, type Rule, trimArticle, trimThread } from "./trimming.ts";

export type MainText = {
  blocks: Block[];
  excluded: Exclusions;
  /** No block passed the rules, and `blocks` holds the least unlikely ones. */
  makeshift: boolean;
};

type Page = { layout: Layout; furniture: Furniture; hints: Hints; phraseOf(block: Block): Rule | undefined };

/** One way to read a page: how blocks are weighed, and which signals are part of its text. */
type Reading = { weight(block: Block): number; admits: SignalName[] };

/** A shorter link is more likely a menu's than a listing's. */
const MENU_LABEL_LENGTH = 16;

const ARTICLE: Reading = { weight: substance, admits: [] };
const LISTING: Reading = {
  weight: (block) =>
    block.text.length * (isLink(block) && !block.level && block.text.length < MENU_LABEL_LENGTH ? 0.1 : 1),
  admits: ["teaser", "contents", "caption"],
};

/** A page is a listing if it has less prose than `maxProse`, and `ratio` times as much in links and teasers. */
const LISTING_IF = {
  other: { maxProse: 2500, ratio: 1.5 },
  thread: { maxProse: 1500, ratio: 2 },
  single: { maxProse: 400, ratio: 4 },
};
/** A paragraph of this length below the headline is the lead of an article, and no slogan. */
const LEAD_LENGTH = 100;

/** Where nothing else is left, rules are given up: first those not named here, then these from the top. */
const LAST_RESORTS: Rule[][] = [
  ["page-header", "branding", "fallback"],
  ["navigation", "menu", "page-footer", "footer"],
  ["consent", "notice", "control", "dialog", "overlay"],
];

export function findMainText(layout: Layout, hints: Hints): MainText {
  const { blocks, root } = layout;
  const furniture = findFurniture(layout, hints);
  const headline = blocks[hints.headline];
  const phrases = new Map<Block, Rule | undefined>();
  const phraseOf = (block: Block): Rule | undefined => {
    if (!phrases.has(block))
      phrases.set(block, block === headline ? undefined : stockPhrase(block, headline?.text ?? ""));
    return phrases.get(block);
  };
  const page: Page = { layout, furniture, hints, phraseOf };
  const article = read(page, ARTICLE);
  const prose = totals(blocks, (block, index) => (article[index] ? 0 : substance(block)))(root);

  const { maxProse, ratio } = LISTING_IF[hints.kind];
  const listing = prose < maxProse ? read(page, LISTING) : undefined;
  const isListed = (block: Block, index: number): boolean =>
    listing !== undefined && !listing[index] && (article[index] !== undefined || isLink(block));
  const listed = totals(blocks, (block, index) => (isListed(block, index) ? block.text.length : 0))(root);

  const excluded = listing && listed > ratio * prose ? listing : article;
  if (excluded === article) (hints.kind === "thread" ? trimThread : trimArticle)(layout, excluded, hints);

  const kept = blocks.filter((_, index) => !excluded[index]);
  if (kept.length > 0) return { blocks: kept, excluded, makeshift: false };
  const ranks = excluded.map((rule) => LAST_RESORTS.findIndex((rules) => rules.some((named) => named === rule)));
  const best = ranks.reduce((a, b) => Math.min(a, b), LAST_RESORTS.length);
  return { blocks: blocks.filter((_, index) => ranks[index] === best), excluded, makeshift: true };
}

function read({ layout, furniture, hints, phraseOf }: Page, { weight, admits }: Reading): Exclusions {
  const { blocks, root } = layout;
  const { headline, kind } = hints;
  const excluded: Exclusions = coverage(layout, furniture, admits);
  const lead = blocks[headline + 1];
  if (
    kind === "single" &&
    headline >= 0 &&
    excluded[headline + 1] === "page-header" &&
    lead &&
    substance(lead) >= LEAD_LENGTH
  ) {
    excluded[headline] = excluded[headline + 1] = undefined;
  }
  blocks.forEach((block, index) => {
    excluded[index] ??= phraseOf(block);
  });
  if (kind !== "thread") cutEpilogues(layout, excluded, hints);

  const weigh = totals(blocks, (block, index) => (excluded[index] ? 0 : weight(block)));
  const counted = totals(blocks, (block, index) => (excluded[index] || !weight(block) ? 0 : block.text.length));
  const length = totals(blocks, ({ text }) => text.length);
  const purity = (range: Range): number => counted(range) / length(range);
  const container = findContainer(root, { weigh, purity }, furniture.content, hints);
  const range = fromHeadline(container, weigh, hints);
  const isLead = (block: Block): boolean =>
    block.level > 0 ||
    isProse(block) ||
    (kind === "other" && !isLink(block)) ||
    /[.!?]$/.test(block.text) ||
    PRICE.test(block.text);
  blocks.forEach((block, index) => {
    const belongs = holds(range, index) && (index >= container.start || index === headline || isLead(block));
    if (!belongs) excluded[index] ??= "outside";
  });
  return excluded;
}
