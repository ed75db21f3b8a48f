import type { ContentKind } from "./declarations.ts";

/** A run of text that a browser sets apart: a paragraph, a heading, a list item, a cell. */
export type TextBlock = {
  text: string;
  /** The text without what stands inside `data-nosnippet`. */
  quotable: string;
  /** The share of the text that is linked to other pages, from 0 to 1. */
  linked: number;
  /** The links between its line breaks, if it has any link. */
  lines: readonly Link[][];
  /** The text with its line breaks, where it stands in `pre` and all of it may be quoted. */
  preformatted: string | undefined;
  /** 1 to 6 for a heading, else 0. */
  level: number;
  /** The `datetime` of the first `<time>` in the text. */
  datetime: string | undefined;
  /** The innermost box around all of the text. */
  box: Box;
};

/** `before` and `after` are the unlinked text up to the next link or the end of the line. */
export type Link = { href: string; attribs: Record<string, string>; text: string; before: string; after: string };

/** An image, or a link without text. It stands in the block with this index, or else before it. */
export type Picture = { alt: string; href: string | undefined; index: number; box: Box };

/** The blocks from `start` up to, but not including, `end`. */
export type Range = { start: number; end: number };

/** An element with text in it. */
export type Box = Range & {
  tag: string;
  attribs: Record<string, string>;
  /** In source code, where highlighting uses classes such as `comment` and `meta`. */
  inCode: boolean;
  /** In a `nav`, which is no place to look for teasers. */
  inMenu: boolean;
  /** In the title of a tab or of a section of an accordion. */
  opensPanel: boolean;
  parent?: Box;
  children: Box[];
};

/** The page as a reader meets it. `boxes` is in the order of the source, so a box comes before those inside it. */
export type Layout = {
  blocks: TextBlock[];
  boxes: Box[];
  root: Box;
  pictures: Picture[];
  /** The boxes around password fields. */
  passwords: Box[];
};

export type Measure = (range: Range) => number;

const SENTENCE_LENGTH = 60;

export function holds(range: Range, index: number): boolean {
  return range.start <= index && index < range.end;
}

export function size({ start, end }: Range): number {
  return end - start;
}

/** Whether a box is an item of a list or a cell of a table. */
export function isItem({ tag }: Box): boolean {
  return /^(?:li|dt|dd|td|th)$/.test(tag);
}

/** The smallest box that holds a block together with something that follows it. */
export function sectionOf({ box }: TextBlock, index: number): Box {
  return closest(box, ({ end }) => end > index + 1) ?? box;
}

/** The box itself or the nearest one around it that passes the test. */
export function closest(box: Box | undefined, test: (box: Box) => boolean): Box | undefined {
  let current = box;
  while (current && !test(current)) current = current.parent;
  return current;
}

/** Sums a measure over the blocks of any box, in constant time. */
export function totals(blocks: TextBlock[], measure: (block: TextBlock, index: number) => number): Measure {
  const before = [0];
  let sum = 0;
  blocks.forEach((block, index) => {
    sum += measure(block, index);
    before.push(sum);
  });
  return ({ start, end }) => (before[end] ?? 0) - (before[start] ?? 0);
}

export function isLink({ linked }: TextBlock): boolean {
  return linked > 0.8;
}

export function firstLink({ lines }: TextBlock): Link | undefined {
  return lines.find((line) => line.length > 0)?.[0];
}

/** The last link of the last line. */
export function lastLink({ lines }: TextBlock): Link | undefined {
  return lines.at(-1)?.at(-1);
}

/** How much a block speaks for being main text: its unlinked characters, which count less in a short block. */
export function substance(block: TextBlock): number {
  if (isLink(block)) return 0;
  const length = block.text.length * (1 - block.linked);
  return length * Math.min(1, 0.3 + (0.7 * length) / SENTENCE_LENGTH);
}

/** Whether a block is running text, as opposed to a heading, a label or a link. */
export function isProse(block: TextBlock): boolean {
  return block.level === 0 && substance(block) >= SENTENCE_LENGTH;
}

/** Whether a block says something, as a label, a link or a heading does not. */
export function isStatement(block: TextBlock): boolean {
  return !block.level && !isLink(block) && (block.text.length > 25 || /[.!?]$/.test(block.text));
}

/** Equal for boxes that come from one template: the tag and the first class, without a running number. */
export function likeness({ tag, attribs }: Box): string {
  return `${tag}.${/[^\s\d]+/.exec(attribs.class ?? "")?.[0] ?? ""}`;
}

/** A page's layout, with the measures that the rules take of its boxes. */
export type MeasuredLayout = Layout & {
  /** The index of the block that shows the page's title, or -1. */
  headline: number;
  kind: ContentKind;
  /** Characters. */
  length: Measure;
  /** Characters of running text. */
  prose: Measure;
  /** Blocks that are a link and little else. */
  links: Measure;
};

export function measureLayout(layout: Layout, headline: number, kind: ContentKind): MeasuredLayout {
  const { blocks } = layout;
  return {
    ...layout,
    headline,
    kind,
    length: totals(blocks, ({ text }) => text.length),
    prose: totals(blocks, (block) => (isProse(block) ? block.text.length : 0)),
    links: totals(blocks, (block) => Number(isLink(block))),
  };
}
