import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import { isDateLine } from "./dates.ts";
import { quotableDescription } from "./description.ts";
import { type Box, closest, isLink, isProse, isStatement, type TextBlock } from "./layout.ts";
import type { MainText } from "./main-text/find.ts";
import { stockPhrase, TEMPLATE_REMAINS } from "./main-text/phrases.ts";
import type { ParsedPage, Passage } from "./types.ts";
import { lettersOf } from "./wording.ts";

/** Twice the longest excerpt, so that cutting it again never meets this cut. */
const QUOTABLE_LENGTH = 2 * SHOW.ownerExcerptLength;
/** How many blocks are passed over in search of a first sentence. */
const MAX_PREAMBLE = 12;
/** Enough to get past a letterhead. A passage counts as no longer than an excerpt. */
const MAX_PASSAGES = 24;
const MAX_PASSAGES_LENGTH = 800;

const TAGLINE = /(?:site|blog)[-_](?:description|subtitle)|tagline|slogan/i;
const BYLINE =
  /^(?:[Bb]y|[Vv]on|Text|Autor(?:in)?|Author):? (?:\p{Lu}\S*(?: |$)){1,4}(?:$|[,|·•–-]|(?:on|am|und|and) )/u;
const BREADCRUMB = /^[^.!?]{1,40} [>»›→/] [^.!?]{1,60} [>»›→/] |^(?:Home|Start(?:seite)?) [>»›→/] /;

export type QuotableSources = {
  description: string;
  title: string;
  statedTitle: string;
  headline: TextBlock | undefined;
  text: string;
  blocks: TextBlock[];
  main: MainText;
};

export function quotableOf(sources: QuotableSources): ParsedPage["quotable"] {
  const { description, title, statedTitle, headline, text, blocks, main } = sources;
  const passages = passagesIn(main, title, headline);
  const tagline = main.isOverview && passages.every(({ kind }) => kind === "preamble") && taglineOf(blocks);
  // The description of a page of teasers is about the site, and need not match its text.
  const compared = main.isOverview ? { title, text: "" } : { title: `${title} ${statedTitle}`, text };
  return {
    description: quotableDescription(cutExcerpt(description, QUOTABLE_LENGTH), { ...compared, blocks }),
    passages: tagline ? [{ text: tagline, kind: "line" }] : passages,
  };
}

/** The line below a blog's name. */
function taglineOf(blocks: TextBlock[]): string {
  const isTagline = ({ attribs, start, end }: Box): boolean => end - start === 1 && TAGLINE.test(attribs.class ?? "");
  const text = blocks.slice(0, MAX_PREAMBLE).find(({ box }) => closest(box, isTagline))?.quotable ?? "";
  return TEMPLATE_REMAINS.test(text) ? "" : cutExcerpt(text, QUOTABLE_LENGTH);
}

/** The first blocks of the main text, without title and breadcrumb. */
function passagesIn(
  { blocks, isFallback, isOverview }: MainText,
  title: string,
  headline: TextBlock | undefined,
): Passage[] {
  const titleKey = lettersOf(title);
  const isLeftOut = (block: TextBlock): boolean =>
    block.quotable === "" ||
    (isFallback && Boolean(stockPhrase(block, ""))) ||
    (block.text.length <= SHOW.titleLength && (lettersOf(block.text) === titleKey || BREADCRUMB.test(block.text)));

  function kindOf(block: TextBlock): Passage["kind"] {
    const { text, level, box } = block;
    const isSigned = isDateLine(text) || (text.length <= SHOW.titleLength && BYLINE.test(text));
    if (block === headline || isSigned || (isOverview && !isStatement(block))) return "preamble";
    if (level) return "heading";
    const isSentence = isProse(block) || /[^\d][.!?。]\W?$/.test(text.slice(-4));
    return isSentence && !box.inCode && !isLink(block) ? "sentence" : "line";
  }

  const passages: Passage[] = [];
  let length = 0;
  for (const block of blocks) {
    if (passages.length >= MAX_PASSAGES || length >= MAX_PASSAGES_LENGTH) break;
    if (isLeftOut(block)) continue;
    const text = cutExcerpt(block.quotable.slice(0, 2 * QUOTABLE_LENGTH), QUOTABLE_LENGTH);
    passages.push({ text, kind: kindOf(block) });
    length += Math.min(text.length, SHOW.excerptLength);
  }
  return passages;
}

/** The passages from the first sentence on, without the preamble. */
export function openingOf(passages: Passage[]): string {
  const body = passages.filter(({ kind }) => kind !== "preamble");
  const first = body.slice(0, MAX_PREAMBLE).findIndex(({ kind }) => kind === "sentence");
  // Between sentences a heading would read as the start of the next one.
  const kept = first < 0 ? body : body.slice(first).filter(({ kind }) => kind !== "heading");
  return cutExcerpt(kept.map(({ text }) => text).join(" "), QUOTABLE_LENGTH);
}
