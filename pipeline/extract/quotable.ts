import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import { isDateLine } from "./dates.ts";
import { type Box, closest, isLink, isProse, isStatement, type TextBlock } from "./layout.ts";
import type { MainText } from "./main-text/find.ts";
import { stockPhrase } from "./main-text/phrases.ts";
import type { ParsedPage, Passage } from "./types.ts";
import { lettersOf, wordsOf } from "./wording.ts";

/** Twice the longest excerpt, so that cutting it again never meets this cut. */
const QUOTABLE_LENGTH = 2 * SHOW.ownerExcerptLength;
/** How many blocks are passed over in search of a first sentence. */
const MAX_PREAMBLE = 12;
/** Enough to get past a letterhead. A passage counts as no longer than an excerpt. */
const MAX_PASSAGES = 24;
const MAX_PASSAGES_LENGTH = 800;
const MIN_DESCRIPTION_WORDS = 3;
/** Words are compared by their first letters, which passes over inflection and most function words. */
const STEM_LENGTH = 5;
const MIN_SHARED_STEMS = 0.25;
/** A shorter text has too few words to show that a description is about something else. */
const MIN_TEXT_TO_COMPARE = 300;
const MAX_TEXT_TO_COMPARE = 20_000;

const TAGLINE = /(?:site|blog)[-_](?:description|subtitle)|tagline|slogan/i;
const BYLINE =
  /^(?:[Bb]y|[Vv]on|Text|Autor(?:in)?|Author):? (?:\p{Lu}\S*(?: |$)){1,4}(?:$|[,|·•–-]|(?:on|am|und|and) )/u;
const BREADCRUMB = /^[^.!?]{1,40} [>»›→/] [^.!?]{1,60} [>»›→/] |^(?:Home|Start(?:seite)?) [>»›→/] /;
const TEMPLATE_REMAINS =
  /\{\{|%%|\[\/?(?:vc|et_pb|caption)|<\/?[a-z]+[ >]|^lorem ipsum|^just another \w+ (?:site|blog)|^eine weitere wordpress/i;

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
    description: quotableDescription(description, { ...compared, blocks }),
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

type Page = { title: string; text: string; blocks: TextBlock[] };

/** The description, if it says something about this page that the title does not. */
function quotableDescription(description: string, { title, text, blocks }: Page): string {
  const cut = cutExcerpt(description, QUOTABLE_LENGTH);
  const words = wordsOf(cut);
  const titleWords = new Set(wordsOf(title));
  const isUnspaced = words.length > 0 && cut.length / words.length > 8 && /[^\p{sc=Latin}\P{L}]/u.test(cut);
  if (words.every((word) => titleWords.has(word)) || TEMPLATE_REMAINS.test(cut) || quotesNoSnippet(cut, blocks))
    return "";
  if (isUnspaced) return cut;
  if (words.length < MIN_DESCRIPTION_WORDS) return "";
  if (text.length < MIN_TEXT_TO_COMPARE) return cut;

  const page = `${title} ${text.slice(0, MAX_TEXT_TO_COMPARE)}`.toLowerCase();
  const stems = words.filter((word) => word.length >= STEM_LENGTH).map((word) => word.slice(0, STEM_LENGTH));
  return stems.filter((stem) => page.includes(stem)).length >= MIN_SHARED_STEMS * stems.length ? cut : "";
}

/** Many systems make the description from the text, and copy what `data-nosnippet` protects. */
function quotesNoSnippet(description: string, blocks: TextBlock[]): boolean {
  const guarded = blocks.filter(({ text, quotable }) => text !== quotable);
  if (guarded.length === 0) return false;
  const [whole, allowed] = (["text", "quotable"] as const).map((field) =>
    lettersOf(guarded.map((block) => block[field]).join(" ")),
  );
  const words = wordsOf(description);
  const phrases = words
    .map((_, index) => words.slice(index, index + 4).join(""))
    .slice(0, Math.max(1, words.length - 3));
  return phrases.some((phrase) => whole?.includes(phrase) && !allowed?.includes(phrase));
}
