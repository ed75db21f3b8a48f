/** Finds the words of a query in a title or an excerpt. */
import { camelPieces, forEachWhole } from "../analysis/spellings.ts";
import { fold, foldUmlauts, type Stemmers, stemsOf } from "../analysis/terms.ts";
import { forEachWord, splitWords } from "../analysis/words.ts";
import type { TextPart } from "./types.ts";

/** The stems of a word in one field. With `asParts`, the page is known to have one of them, perhaps within a longer word. */
export type Marking = { field: string; stemmers: Stemmers; stems: Set<string>; asParts: boolean };

type Stretch = [start: number, end: number];

const MIN_REST_LENGTH = 3;

/** The browser has no dictionary to split a word with, so a stem counts wherever another word would fit beside it. */
export function hasPart(word: string, stem: string, field: string): boolean {
  if (/[^a-z0-9]/.test(stem)) return fold(word).includes(stem);
  if (field !== "de" || stem.length < MIN_REST_LENGTH) return false;
  const folded = foldUmlauts(word);
  return (
    (folded.startsWith(stem) && folded.length >= stem.length + MIN_REST_LENGTH) ||
    folded.includes(stem, MIN_REST_LENGTH)
  );
}

export function stretchesOf(text: string, { field, stemmers, stems, asParts }: Marking): Stretch[] {
  const isForm = (word: string): boolean => stemsOf(word, field, stemmers).some((stem) => stems.has(stem));
  const matches = (word: string): boolean =>
    isForm(word) || (asParts && [...stems].some((stem) => hasPart(word, stem, field)));
  const stretches: Stretch[] = [];
  forEachWord(text, (written, index) => {
    if (splitWords(written).some(matches) || camelPieces(written).some(isForm))
      stretches.push([index, index + written.length]);
  });
  forEachWhole(text, (whole, start, end) => {
    if (isForm(whole)) stretches.push([start, end]);
  });
  return stretches;
}

/** Cuts a text into marked and unmarked parts. The stretches may overlap. */
export function toParts(text: string, stretches: Stretch[]): TextPart[] {
  const parts: TextPart[] = [];
  let done = 0;
  for (const [start, end] of [...stretches].sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    parts.push({ text: text.slice(done, from), marked: false }, { text: text.slice(from, end), marked: true });
    done = end;
  }
  parts.push({ text: text.slice(done), marked: false });
  return parts.filter((part) => part.text !== "");
}
