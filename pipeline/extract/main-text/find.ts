import { type Block, type Hints, isLink, type Layout, substance, totals } from "../layout.ts";
import { trimArticle } from "./article.ts";
import { type Furniture, findFurniture } from "./furniture.ts";
import { ARTICLE, LISTING, read } from "./reading.ts";
import type { Exclusions, Rule } from "./rules.ts";
import { type Survey, surveyOf } from "./survey.ts";
import { trimThread } from "./thread.ts";

export type MainText = {
  blocks: Block[];
  excluded: Exclusions;
  /** No block passed the rules, and `blocks` holds the least unlikely ones. */
  makeshift: boolean;
};

/** A page is a listing if it has less prose than `maxProse`, and `ratio` times as much in links and teasers. */
const LISTING_IF = {
  other: { maxProse: 2500, ratio: 1.5 },
  thread: { maxProse: 1500, ratio: 2 },
  single: { maxProse: 400, ratio: 4 },
};

/** Where nothing else is left, rules are given up: first those not named here, then these from the top. */
const LAST_RESORTS: (Rule | undefined)[][] = [
  ["page-header", "branding", "fallback"],
  ["navigation", "menu", "page-footer", "footer"],
  ["consent", "notice", "control", "dialog", "overlay"],
];

export function findMainText(layout: Layout, hints: Hints): MainText {
  const page = surveyOf(layout, hints);
  const excluded = judgeBlocks(page, findFurniture(page));
  const kept = page.blocks.filter((_, index) => !excluded[index]);
  if (kept.length > 0) return { blocks: kept, excluded, makeshift: false };

  const ranks = excluded.map((rule) => LAST_RESORTS.findIndex((rules) => rules.includes(rule)));
  const best = ranks.reduce((a, b) => Math.min(a, b), LAST_RESORTS.length);
  return { blocks: page.blocks.filter((_, index) => ranks[index] === best), excluded, makeshift: true };
}

function judgeBlocks(page: Survey, furniture: Furniture): Exclusions {
  const { blocks, root, kind } = page;
  const article = read(page, furniture, ARTICLE);
  const prose = totals(blocks, (block, index) => (article[index] ? 0 : substance(block)))(root);

  if (prose < LISTING_IF[kind].maxProse) {
    const listing = read(page, furniture, LISTING);
    const gained = totals(blocks, (block, index) =>
      !listing[index] && (article[index] || isLink(block)) ? block.text.length : 0,
    );
    if (gained(root) > LISTING_IF[kind].ratio * prose) return listing;
  }

  if (kind === "thread") trimThread(page, article);
  else trimArticle(page, article);
  return article;
}
