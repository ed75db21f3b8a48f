import { closest, type TextBlock } from "../layout.ts";
import { type ListedPost, SENDER } from "./posts.ts";

/** The text of a page that lists posts. */
export type ListParts = {
  /** The blocks of the main text that are no part of a post. */
  own: TextBlock[];
  /** Those, and the titles of the posts. */
  kept: TextBlock[];
  /** All that is shown of the posts. */
  quoted: TextBlock[];
};

/** Beside a linked line, text up to this length tells when and where, and is no preview. */
const MAX_DETAIL_LENGTH = 80;

/** The title of a post, with the details beside it if it has no preview, as in a table of events. */
function keptOf({ start, end, lead }: ListedPost, blocks: TextBlock[], inMain: Set<TextBlock>): TextBlock[] {
  const [shown, link] = [blocks.slice(start, end), blocks[lead]];
  if (!link || link.level) return link ? [link] : [];
  const isRow = closest(link.box, (box) => box.tag === "tr" && box.start === start && box.end === end) !== undefined;
  if (!isRow && shown.some(({ text }) => text.length > MAX_DETAIL_LENGTH))
    return [shown.find(({ level }) => level > 0) ?? link];
  return shown.filter((block) => block === link || (inMain.has(block) && !SENDER.test(block.text)));
}

export function divide(blocks: TextBlock[], main: TextBlock[], posts: ListedPost[]): ListParts {
  const quoted = new Set(posts.flatMap(({ start, end }) => blocks.slice(start, end)));
  const inMain = new Set(main);
  const titles = new Set(posts.flatMap((post) => keptOf(post, blocks, inMain)));
  return {
    own: main.filter((block) => !quoted.has(block)),
    kept: blocks.filter((block) => (quoted.has(block) ? titles.has(block) : inMain.has(block))),
    quoted: [...quoted],
  };
}
