import { WORD_WEIGHT } from "./weights.ts";

/** Words by weight: each value holds the words of that weight, sorted and separated by spaces. */
export type WordSet = Record<string, string>;

export type PageText = { description: string; headings: string[]; text: string };

export const WORD_LIMIT = { perPage: 5000, length: 48 } as const;

/** With the signs of "C++" and "C#", which would otherwise be one word. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad]*(?:(?=[+#])(?<=\b[cCfF])(?:\+\+|#))?/gu;
/** "E-Mail" and "W-LAN" are single words, and often typed without the hyphen. */
const LETTER_WITH_HYPHEN = /-(?<=(?:^|[\s(„"])([a-zA-Z])-)(\p{L}{3,})/gu;
const BEYOND_ASCII = /[^ -~]/;
/** Thai, Lao, Myanmar, Khmer, kana and Han: a run of such letters is a sentence, and must not be stored as one word. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f]/;
/** The segmenter's time grows faster than its input. */
const SEGMENTER_INPUT = /.{1,200}/gu;

let segmenter: Intl.Segmenter | undefined;

/** Calls `visit` with each word as it is written, and its place in the text. */
export function forEachWord(text: string, visit: (written: string, index: number) => void): void {
  const unspaced = UNSPACED.test(text);
  for (const { 0: run, index } of text.matchAll(WORD)) {
    if (!unspaced || !UNSPACED.test(run)) {
      visit(run, index);
      continue;
    }
    segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
    for (const piece of run.matchAll(SEGMENTER_INPUT)) {
      for (const word of segmenter.segment(piece[0])) visit(word.segment, index + piece.index + word.index);
    }
  }
}

export function splitWords(text: string): string[] {
  const plain = (BEYOND_ASCII.test(text) ? text.normalize("NFKC").replaceAll("\u00ad", "") : text).toLowerCase();
  if (!UNSPACED.test(plain)) return plain.match(WORD) ?? [];
  const words: string[] = [];
  forEachWord(plain, (word) => words.push(word));
  return words;
}

/** Reduces running text to the only form in which it is stored: no order, no positions, no pairs. */
export function toWordSet({ description, headings, text }: PageText): WordSet {
  const weights = new Map<string, number>();
  for (const word of new Set(splitWords([description, ...headings].join(" ")))) weights.set(word, WORD_WEIGHT.heading);
  for (const word of splitWords(text)) weights.set(word, (weights.get(word) ?? 0) + 1);
  for (const [, letter = "", rest = ""] of text.matchAll(LETTER_WITH_HYPHEN)) {
    for (const word of splitWords(letter + rest)) weights.set(word, (weights.get(word) ?? 0) + 1);
  }

  const groups: string[][] = Array.from({ length: WORD_WEIGHT.cap + 1 }, () => []);
  for (const [word, weight] of weights) {
    if (word.length <= WORD_LIMIT.length) groups[Math.min(weight, WORD_WEIGHT.cap)]?.push(word);
  }

  const set: WordSet = {};
  let room: number = WORD_LIMIT.perPage;
  for (let weight: number = WORD_WEIGHT.cap; weight > 0 && room > 0; weight--) {
    const kept = groups[weight]?.slice(0, room) ?? [];
    if (kept.length > 0) set[weight] = kept.sort().join(" ");
    room -= kept.length;
  }
  return set;
}

export function wordsOf(set: WordSet): string[] {
  return Object.values(set).flatMap((words) => words.split(" "));
}
