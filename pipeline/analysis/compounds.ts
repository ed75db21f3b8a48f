import { foldUmlauts, type Stemmer } from "./terms.ts";
import { WORD_LIMIT } from "./words.ts";

/** German compounds are split with the index's own words, so that no dictionary is needed. */

type IsKnown = (stem: string) => boolean;
type Cut = { head?: string; tail?: string; headText: string; tailText: string };

export const MIN_PART_LENGTH = 3;
/** Short words turn up inside others by chance. Beside an unknown rest, a part counts from this length. */
const SURE_LENGTH = 5;
export const MIN_REST_LENGTH = 4;
const MIN_COMPOUND_LENGTH = 7;
/** Bounds the work on a word that can be cut almost anywhere. */
const MAX_RESTS = 6;

export function mayBeCompound(word: string): boolean {
  return word.length >= MIN_COMPOUND_LENGTH && word.length <= WORD_LIMIT.length && /^[a-z]+$/.test(foldUmlauts(word));
}

function* cuts(text: string, stem: Stemmer, isKnown: IsKnown): Generator<Cut> {
  for (let at = MIN_PART_LENGTH; at <= text.length - MIN_PART_LENGTH; at++) {
    const [headText, tailText] = [text.slice(0, at), text.slice(at)];
    // An "s" may join the parts, as in "Arbeitsamt".
    const heads = headText.endsWith("s") && at > MIN_REST_LENGTH ? [headText, headText.slice(0, -1)] : [headText];
    yield { head: heads.map(stem).find(isKnown), tail: [stem(tailText)].find(isKnown), headText, tailText };
  }
}

/** The stems of the known words that a word is made of, begins with or ends in. */
export function partsOf(word: string, stem: Stemmer, isKnown: IsKnown): Set<string> {
  const parts = new Set<string>();
  if (!mayBeCompound(word)) return parts;
  // Iterating a set also visits what is added on the way: the rest behind a known head is split in turn.
  const texts = new Set([foldUmlauts(word)]);
  for (const text of texts) {
    for (const { head, tail, headText, tailText } of cuts(text, stem, isKnown)) {
      if (head && (tail || headText.length > SURE_LENGTH)) parts.add(head);
      if (tail && (head || (tailText.length >= SURE_LENGTH && headText.length >= MIN_REST_LENGTH))) parts.add(tail);
      if (head && parts.has(head) && tailText.length >= MIN_COMPOUND_LENGTH && texts.size <= MAX_RESTS)
        texts.add(tailText);
    }
  }
  parts.delete(stem(foldUmlauts(word)));
  return parts;
}

/** The ways to write a word as two known ones, as pairs of stems; the most even cut comes first. */
export function halvesOf(word: string, stem: Stemmer, isKnown: IsKnown): [string, string][] {
  if (!mayBeCompound(word)) return [];
  const halves = new Map<string, [string, string]>();
  const unevenness = (cut: Cut): number => Math.abs(cut.headText.length - cut.tailText.length);
  for (const { head, tail } of [...cuts(foldUmlauts(word), stem, isKnown)].sort(
    (a, b) => unevenness(a) - unevenness(b),
  )) {
    if (head && tail) halves.set(`${head} ${tail}`, [head, tail]);
  }
  return [...halves.values()];
}
