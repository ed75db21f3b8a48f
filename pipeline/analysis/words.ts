import { shortenedWords } from "./shortened.ts";
import { camelPieces, forEachWhole, plainText } from "./spellings.ts";
import { WORD_WEIGHT } from "./weights.ts";

/**
 * Words by weight: each value holds the words of that weight, sorted and separated by spaces. `IN_HEADING` is added to
 * the weight of a word that a heading or the description has.
 */
export type WordSet = Record<string, string>;

export const IN_HEADING = WORD_WEIGHT.cap + 1;

/** `minor` is text such as captions and alt texts. A word that stands only there counts once. */
export type PageText = { description: string; headings: string[]; text: string; minor?: string };

export const WORD_LIMIT = { perPage: 5000, length: 48 } as const;

/** With the signs of "C++" and "C#", which would otherwise be one word. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad\u200b-\u200f\u2060\ufeff]*(?:(?=[+#])(?<=\b[cCfF])(?:\+\+|#))?/gu;
/** Thai, Lao, Myanmar, Khmer, kana and Han: a run of such letters is a sentence, and must not be stored as one word. */
const UNSPACED =
  /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\ud840-\ud888]/;
/** The segmenter's time grows faster than its input. */
const SEGMENTER_INPUT = /.{1,200}/gu;

/** Firefox before version 125 has no segmenter. Most Chinese and Japanese words, or their parts, are such pieces. */
const PIECE = /\p{sc=Han}{1,2}|\p{scx=Katakana}+|[^\p{sc=Han}\p{scx=Katakana}]+/gu;

type Segmenter = { segment(text: string): Iterable<{ segment: string; index: number }> };

let segmenter: Segmenter | undefined;

function segmentsOf(text: string): ReturnType<Segmenter["segment"]> {
  const { Segmenter } = Intl as { Segmenter?: new (locale: string, options: { granularity: "word" }) => Segmenter };
  segmenter ??= Segmenter && new Segmenter("und", { granularity: "word" });
  return segmenter?.segment(text) ?? Array.from(text.matchAll(PIECE), ({ 0: segment, index }) => ({ segment, index }));
}

/** Calls `visit` with each word as it is written, and its place in the text. */
export function forEachWord(text: string, visit: (written: string, index: number) => void): void {
  const unspaced = UNSPACED.test(text);
  for (const { 0: run, index } of text.matchAll(WORD)) {
    if (!unspaced || !UNSPACED.test(run)) {
      visit(run, index);
      continue;
    }
    for (const piece of run.matchAll(SEGMENTER_INPUT)) {
      for (const word of segmentsOf(piece[0])) visit(word.segment, index + piece.index + word.index);
    }
  }
}

export function splitWords(text: string): string[] {
  return splitPlain(plainText(text));
}

function splitPlain(plain: string): string[] {
  const lower = plain.toLowerCase();
  if (!UNSPACED.test(lower)) return lower.match(WORD) ?? [];
  const words: string[] = [];
  forEachWord(lower, (word) => words.push(word));
  return words;
}

/** A plain text's words and, after them, those that are written in pieces or shortened, as a whole. */
export function wordsAndWholes(plain: string): string[] {
  const words = splitPlain(plain);
  forEachWhole(plain, (whole) => words.push(whole));
  return words.concat(shortenedWords(plain));
}

/**
 * A name that has a line to itself or opens one with brackets behind it, as a setting or a function does where it is
 * explained: "work_mem (integer)", "class Path(…)". A capitalised word is more often a label or a sentence.
 */
const DEFINED =
  /^(?!\p{Lu}\p{Ll}+(?![\p{L}\p{N}_(]|\.\p{L})|\P{L}{4})(?:[^\s(]{1,80}(?= ?\(|$)|[^\s(]{1,20} [^\s(]{1,80}(?=\())/gmu;

/** Reduces running text to the only form in which it is stored: no order, no positions, no pairs. */
export function toWordSet({ description, headings, text, minor = "" }: PageText): WordSet {
  const weights = new Map<string, number>();
  const add = (words: Iterable<string>, weight: number): void => {
    for (const word of words) weights.set(word, (weights.get(word) ?? 0) + weight);
  };
  const [headingText, mainText] = [plainText([description, ...headings].join("\n")), plainText(text)];
  const inHeadings = new Set(wordsAndWholes(headingText));
  add(inHeadings, WORD_WEIGHT.heading);
  add(wordsAndWholes(mainText), 1);
  add(new Set(wordsAndWholes(mainText.match(DEFINED)?.join("\n") ?? "")), WORD_WEIGHT.defined);
  add(new Set([headingText, mainText].flatMap(camelPieces)), 1);
  for (const word of wordsAndWholes(plainText(minor))) if (!weights.has(word)) weights.set(word, 1);

  const groups: string[][] = [];
  for (const [word, weight] of weights) {
    const key = Math.min(weight, WORD_WEIGHT.cap) + (inHeadings.has(word) ? IN_HEADING : 0);
    if (word.length > WORD_LIMIT.length) continue;
    groups[key] ??= [];
    groups[key].push(word);
  }

  const set: WordSet = {};
  let room: number = WORD_LIMIT.perPage;
  for (let key = groups.length - 1; key > 0 && room > 0; key--) {
    // Sorted before the cut, so that what is kept does not tell what came first.
    const kept = groups[key]?.sort().slice(0, room) ?? [];
    if (kept.length > 0) set[key] = kept.join(" ");
    room -= kept.length;
  }
  return set;
}

export function wordsOf(set: WordSet): string[] {
  return Object.values(set).flatMap((words) => words.split(" "));
}

export function withoutWords(set: WordSet, isUnwanted: (word: string) => boolean): WordSet {
  const kept = (words: string): string =>
    words
      .split(" ")
      .filter((word) => !isUnwanted(word))
      .join(" ");
  const groups = Object.entries(set).map(([weight, words]) => [weight, kept(words)]);
  return Object.fromEntries(groups.filter(([, words]) => words !== ""));
}

export function hasWord(set: WordSet, word: string): boolean {
  return Object.values(set).some((group) => ` ${group} `.includes(` ${word} `));
}
