import { findContainer, fromHeadline } from "./container.ts";
import { coverage, type Furniture, findFurniture } from "./furniture.ts";
import { type Block, type Hints, holds, isLink, isProse, type Layout, substance, totals } from "./layout.ts";
import { stockPhrase } from "./phrases.ts";
import type { SignalName } from "./signals.ts";
import { cutEpilogues, type Exclusions, type Rule, trimArticle, trimThread } from "./trimming.ts";

export type MainText = {
  blocks: Block[];
  excluded: Exclusions;
  /** No block passed the rules, and `blocks` holds the least unlikely ones. */
  makeshift: boolean;
};

/** One way to read a page: how blocks are weighed, and which signals are part of its text. */
type Reading = { weight(block: Block): number; admits: SignalName[] };

const ARTICLE: Reading = { weight: substance, admits: [] };
const LISTING: Reading = { weight: ({ text }) => text.length, admits: ["teaser", "contents", "caption"] };

/** A page is a listing if it has less prose than `maxProse`, and `ratio` times as much in links and teasers. */
const LISTING_IF = {
  other: { maxProse: 2500, ratio: 1.5 },
  thread: { maxProse: 1500, ratio: 2 },
  single: { maxProse: 400, ratio: 4 },
};
/** A paragraph of this length below the headline is the lead of an article, and no slogan. */
const LEAD_LENGTH = 100;
const SENTENCE_OR_PRICE = /[.!?]$|\d\W{0,3}[€$£]|[€$£]\W?\d/;

/** Where nothing else is left, rules are given up: first those not named here, then these from the top. */
const LAST_RESORTS: Rule[][] = [
  ["page-header", "branding", "fallback"],
  ["navigation", "menu", "page-footer", "footer"],
  ["consent", "notice", "control", "dialog", "overlay"],
];

export function findMainText(layout: Layout, hints: Hints): MainText {
  const { blocks, root } = layout;
  const furniture = findFurniture(layout, hints);
  const article = read(ARTICLE, layout, furniture, hints);
  const prose = totals(blocks, (block, index) => (article[index] ? 0 : substance(block)))(root);

  const { maxProse, ratio } = LISTING_IF[hints.kind];
  const listing = prose < maxProse ? read(LISTING, layout, furniture, hints) : undefined;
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

function read({ weight, admits }: Reading, layout: Layout, furniture: Furniture, hints: Hints): Exclusions {
  const { blocks, root } = layout;
  const { headline, kind } = hints;
  const excluded: Exclusions = coverage(layout, furniture, admits);
  const lead = blocks[headline + 1];
  if (headline >= 0 && excluded[headline + 1] === "page-header" && lead && substance(lead) >= LEAD_LENGTH) {
    excluded[headline] = excluded[headline + 1] = undefined;
  }
  blocks.forEach((block, index) => {
    if (index !== headline) excluded[index] ??= stockPhrase(block, blocks[headline]?.text ?? "");
  });
  if (kind !== "thread") cutEpilogues(layout, excluded, hints);

  const weigh = totals(blocks, (block, index) => (excluded[index] ? 0 : weight(block)));
  const container = findContainer(root, weigh, furniture.content, hints);
  const range = fromHeadline(container, weigh, hints);
  const isLead = (block: Block): boolean => block.level > 0 || isProse(block) || SENTENCE_OR_PRICE.test(block.text);
  blocks.forEach((block, index) => {
    const belongs = holds(range, index) && (index >= container.start || index === headline || isLead(block));
    if (!belongs) excluded[index] ??= "outside";
  });
  return excluded;
}
