/** The parts of a page that present another page: a link that stands by itself, and the text that goes with it. */
import { AFTER_TITLE } from "../analysis/quotations.ts";
import { isStatement, sectionOf, type TextBlock } from "./layout.ts";
import { COPIED_LENGTH } from "./quotable.ts";
import type { Resolver } from "./resolve.ts";
import { gist, tidy } from "./wording.ts";

/** With `linkText`, the block has links to other pages too, and only that text is the teaser. */
export type Teaser = { url: string; blocks: TextBlock[]; linkText?: string };

const MAX_BLOCKS = 200;
/** A shorter link before a capital letter is often the start of a German sentence. */
const MIN_TITLE_WORDS = 3;

/** A link within a sentence is part of what the page itself says. */
function startsTeaser({ text, links, linked }: TextBlock): boolean {
  if (linked > 0.5) return true;
  const title = tidy(links[0]?.text ?? "");
  if (!text.startsWith(title)) return false;
  const rest = text.slice(title.length);
  return AFTER_TITLE.test(rest) || (title.split(" ").length >= MIN_TITLE_WORDS && /^ \p{Lu}/u.test(rest));
}

/** A heading that shares its box with other headings keeps only its first paragraph, since the page's own text may follow. */
function withTextBelow(heading: TextBlock, index: number, blocks: TextBlock[]): TextBlock[] {
  const { start, end } = sectionOf(heading, index);
  const below = blocks.slice(index + 1, Math.min(end, index + MAX_BLOCKS));
  const next = below.findIndex(({ level }) => level > 0 && level <= heading.level);
  const section = next < 0 ? below : below.slice(0, next);
  const above = blocks.slice(Math.max(start, index - MAX_BLOCKS), index);
  const hasOwnBox = next < 0 && !above.some(({ level }) => level > 0);
  return [heading, ...(hasOwnBox ? section : section.slice(0, section.findIndex(isStatement) + 1))];
}

/** The teasers that start in the main text. A page's own title is none, wherever it links to. */
export function findTeasers(blocks: TextBlock[], main: TextBlock[], title: string, resolve: Resolver): Teaser[] {
  const starts = new Set(main.filter((block) => block.href && startsTeaser(block)));
  if (starts.size === 0) return [];
  const ownTitle = gist(title);
  return blocks.flatMap((block, index): Teaser | Teaser[] => {
    if (!starts.has(block) || (block.level && ownTitle.includes(gist(block.text)))) return [];
    const links = block.links.filter(({ href }) => !href.startsWith("#"));
    if (!block.level && links.some(({ href }) => href !== block.href)) {
      return links.flatMap(({ href, text }) => {
        const url = resolve(href);
        return url ? { url, blocks: [block], linkText: tidy(text) } : [];
      });
    }
    const url = links.length > 0 && resolve(block.href);
    return url ? { url, blocks: block.level ? withTextBelow(block, index, blocks) : [block] } : [];
  });
}

/** `parts` are in the order in which they stand in the text. */
function withoutParts(text: string, parts: string[]): string {
  let [kept, position] = ["", 0];
  for (const part of parts) {
    const start = text.indexOf(part, position);
    if (start < 0) continue;
    kept += text.slice(position, start);
    position = start + part.length;
  }
  return tidy(kept + text.slice(position));
}

export function withoutTeasers(blocks: TextBlock[], teasers: Teaser[]): TextBlock[] {
  if (teasers.length === 0) return blocks;
  const { whole = [], partial = [] } = Object.groupBy(teasers, ({ linkText }) =>
    linkText === undefined ? "whole" : "partial",
  );
  const leftOut = new Set(whole.flatMap((teaser) => teaser.blocks));
  const linksIn = Map.groupBy(partial, (teaser) => teaser.blocks[0]);
  return blocks
    .filter((block) => !leftOut.has(block))
    .map((block) => {
      const parts = linksIn.get(block)?.flatMap(({ linkText }) => linkText ?? []);
      return parts
        ? { ...block, text: withoutParts(block.text, parts), quotable: withoutParts(block.quotable, parts) }
        : block;
    });
}

/** Many systems make a start page's description from its first teaser. */
export function repeatsAny(description: string, teasers: Teaser[]): boolean {
  const isRepeated = (block: TextBlock): boolean =>
    isStatement(block) && gist(description).includes(gist(block.text).slice(0, COPIED_LENGTH));
  return new Set(teasers.flatMap(({ blocks }) => blocks)).values().some(isRepeated);
}
