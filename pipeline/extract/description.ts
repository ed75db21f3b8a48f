/** Whether a page's description is its own, and fit to be quoted. */
import type { TextBlock } from "./layout.ts";
import { TEMPLATE_REMAINS } from "./main-text/phrases.ts";
import { lettersOf, wordsOf } from "./wording.ts";

/** A description that agrees with a teaser for this many letters was made from it. */
const COPIED_LETTERS = { lead: 24, title: 10 };
const COMPARED_LENGTH = { description: 2500, block: 600 };
const MIN_DESCRIPTION_WORDS = 3;
/** Words are compared by their first letters, which passes over inflection and most function words. */
const STEM_LENGTH = 5;
const MIN_SHARED_STEMS = 0.25;
/** A shorter text has too few words to show that a description is about something else. */
const MIN_TEXT_TO_COMPARE = 300;
const MAX_TEXT_TO_COMPARE = 20_000;

/** From each word on, so many words in one piece. */
function runsOf(words: string[], count: number): string[] {
  return words.map((_, index) => words.slice(index, index + count).join(""));
}

/** Many systems make a page's description from its first teaser, or from the titles that it lists. */
export function repeatsAny(description: string, presented: TextBlock[], ownText: string): boolean {
  if (!description || presented.length === 0) return false;
  const { lead, title } = COPIED_LETTERS;
  const words = wordsOf(description.slice(0, COMPARED_LENGTH.description));
  const texts = presented.flatMap(({ text }) =>
    text.includes(" ") ? lettersOf(text.slice(0, COMPARED_LENGTH.block)) : [],
  );
  const [wording, all] = [words.join(""), texts.join(" ")];
  const runs = runsOf(words, lead).filter((run) => run.length >= lead);
  const copied = [
    ...texts.filter((text) => text.length >= title && wording.includes(text)),
    ...runs.map((run) => run.slice(0, lead)).filter((run) => all.includes(run)),
  ];
  const own = copied.length > 0 ? lettersOf(ownText) : "";
  return copied.some((part) => !own.includes(part));
}

type Page = { title: string; text: string; blocks: TextBlock[] };

/** The description, if it says something about this page that the title does not. */
export function quotableDescription(description: string, { title, text, blocks }: Page): string {
  const words = wordsOf(description);
  const titleWords = new Set(wordsOf(title));
  const isUnspaced =
    words.length > 0 && description.length / words.length > 8 && /[^\p{sc=Latin}\P{L}]/u.test(description);
  if (
    words.every((word) => titleWords.has(word)) ||
    TEMPLATE_REMAINS.test(description) ||
    quotesNoSnippet(description, blocks)
  )
    return "";
  if (isUnspaced) return description;
  if (words.length < MIN_DESCRIPTION_WORDS) return "";
  if (text.length < MIN_TEXT_TO_COMPARE) return description;

  const page = `${title} ${text.slice(0, MAX_TEXT_TO_COMPARE)}`.toLowerCase();
  const stems = words.filter((word) => word.length >= STEM_LENGTH).map((word) => word.slice(0, STEM_LENGTH));
  return stems.filter((stem) => page.includes(stem)).length >= MIN_SHARED_STEMS * stems.length ? description : "";
}

/** Many systems make the description from the text, and copy what `data-nosnippet` protects. */
function quotesNoSnippet(description: string, blocks: TextBlock[]): boolean {
  const guarded = blocks.filter(({ text, quotable }) => text !== quotable);
  if (guarded.length === 0) return false;
  const [whole, allowed] = (["text", "quotable"] as const).map((field) =>
    lettersOf(guarded.map((block) => block[field]).join(" ")),
  );
  const words = wordsOf(description);
  const phrases = runsOf(words, 4).slice(0, Math.max(1, words.length - 3));
  return phrases.some((phrase) => whole?.includes(phrase) && !allowed?.includes(phrase));
}
