/** The parts of a page that present another page: a link that stands by itself, and the text that goes with it. */
import { isStatement, sectionOf, type TextBlock } from "./layout.ts";
import type { Resolver } from "./resolve.ts";
import { gist, tidy } from "./wording.ts";

export type Teaser = { url: string; blocks: TextBlock[] };

const MAX_BLOCKS = 200;
/** A shorter link before a capital letter is often the start of a German sentence. */
const MIN_TITLE_WORDS = 3;
const AFTER_TITLE = /^ ?[:–—|·-] /;

/** A link within a sentence is part of what the page itself says. */
function startsTeaser({ text, linkText, linked }: TextBlock): boolean {
  if (linked > 0.5) return true;
  const title = tidy(linkText);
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
  const starts = new Set(main.filter((block) => block.href && !block.href.startsWith("#") && startsTeaser(block)));
  if (starts.size === 0) return [];
  const ownTitle = gist(title);
  return blocks.flatMap((block, index) => {
    const url = starts.has(block) && resolve(block.href);
    if (!url || (block.level && ownTitle.includes(gist(block.text)))) return [];
    return { url, blocks: block.level ? withTextBelow(block, index, blocks) : [block] };
  });
}

/** Many systems make a start page's description from its first teaser. */
export function repeatsAny(description: string, blocks: TextBlock[]): boolean {
  const wording = gist(description);
  return blocks.some((block) => isStatement(block) && wording.includes(gist(block.text).slice(0, 40)));
}
