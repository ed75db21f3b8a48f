import { type Hints, isLink, type Layout, substance, type TextBlock, totals } from "../layout.ts";
import { trimArticle } from "./article.ts";
import { type Boilerplate, findBoilerplate } from "./boilerplate.ts";
import { type MeasuredLayout, measureLayout } from "./measured.ts";
import { ARTICLE, OVERVIEW, read } from "./reading.ts";
import type { BlockExclusions, Rule } from "./rules.ts";
import { trimThread } from "./thread.ts";

export type MainText = {
  blocks: TextBlock[];
  excluded: BlockExclusions;
  /** No block passed the rules, and `blocks` holds the least unlikely ones. */
  isFallback: boolean;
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
  ["consent", "notice", "control", "dialog", "overlay"],
];

export function findMainText(layout: Layout, hints: Hints): MainText {
  const page = measureLayout(layout, hints);
  const excluded = judgeBlocks(page, findBoilerplate(page));
  const kept = page.blocks.filter((_, index) => !excluded[index]);
  if (kept.length > 0) return { blocks: kept, excluded, isFallback: false };

  const ranks = excluded.map((rule) => LAST_RESORTS.findIndex((rules) => rules.includes(rule)));
  const best = ranks.reduce((a, b) => Math.min(a, b), LAST_RESORTS.length);
  return { blocks: page.blocks.filter((_, index) => ranks[index] === best), excluded, isFallback: true };
}

function judgeBlocks(page: MeasuredLayout, boilerplate: Boilerplate): BlockExclusions {
  const { blocks, root, kind } = page;
  const article = read(page, boilerplate, ARTICLE);
  const prose = totals(blocks, (block, index) => (article[index] ? 0 : substance(block)))(root);

  if (prose < OVERVIEW_IF[kind].maxProse) {
    const overview = read(page, boilerplate, OVERVIEW);
    const gained = totals(blocks, (block, index) =>
      !overview[index] && (article[index] || isLink(block)) ? block.text.length : 0,
    );
    if (gained(root) > OVERVIEW_IF[kind].ratio * prose) return overview;
  }

  if (kind === "thread") trimThread(page, article);
  else trimArticle(page, article);
  return article;
}
