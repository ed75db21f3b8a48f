/**
 * Tells whether a page resembles one whose words are no longer stored. Each word is reduced to one of a few thousand
 * numbers, so that many words share a number and the text cannot be read back.
 */
import { hashText } from "./hash.ts";
import { splitWords, type WordSet, wordsOf } from "./words.ts";

/** A page's title and distinct words, the title's included. */
export type PageWords = { title: string; words: Set<string> };

export type Sketch = {
  /** The number of distinct words. */
  size: number;
  /** The numbers of some of them, chosen by their hash. */
  sample: number[];
  /** The number of the whole title. */
  title?: number;
};

const SAMPLE_SIZE = 48;
const TITLE_NUMBERS = 2 ** 20;

export function pageWordsOf({ title, words }: { title: string; words: WordSet }): PageWords {
  return { title, words: new Set([...splitWords(title), ...wordsOf(words)]) };
}

export function titleNumber(title: string): number {
  return hashText(splitWords(title).join(" ")) % TITLE_NUMBERS;
}

/** How many numbers there are for a page's words: enough that few words of another page match by chance. */
function rangeFor(size: number): number {
  let range = 4096;
  while (range < 32 * size) range *= 2;
  return range;
}

/** The numbers of up to `limit` words of a page with `size` words. */
export function numbersOf(words: Iterable<string>, size: number, limit = Infinity): number[] {
  const hashes = Array.from(words, hashText).sort((a, b) => a - b);
  return [...new Set(hashes.slice(0, limit).map((hash) => hash % rangeFor(size)))].sort((a, b) => a - b);
}

export function sketchOf({ title, words }: PageWords): Sketch {
  return { size: words.size, sample: numbersOf(words, words.size, SAMPLE_SIZE), title: titleNumber(title) };
}

export type Comparison = {
  hasSameTitle: boolean;
  /** The shared words as a share of the longer page's words. */
  overlap: number;
  /** The same, of the geometric mean of both lengths, which forgives an added passage. */
  cosine: number;
  /** The share of these numbers of the sketched page that the other page has. */
  holds: (numbers: number[]) => number;
};

/** Prepares a page for comparison with any number of sketches. */
export function comparer({ title, words }: PageWords): (sketch: Sketch) => Comparison {
  const [hashes, ownTitle] = [Array.from(words, hashText), titleNumber(title)];
  const byRange = new Map<number, Uint8Array>();
  function numbersIn(range: number): Uint8Array {
    const held = new Uint8Array(range);
    for (const hash of hashes) held[hash % range] = 1;
    byRange.set(range, held);
    return held;
  }
  return ({ size, sample, title: sketchedTitle }) => {
    const held = byRange.get(rangeFor(size)) ?? numbersIn(rangeFor(size));
    function holds(numbers: number[]): number {
      let count = 0;
      for (const number of numbers) count += held[number] ?? 0;
      return count / Math.max(1, numbers.length);
    }
    const shared = Math.min(holds(sample) * size, words.size);
    return {
      hasSameTitle: sketchedTitle === ownTitle,
      overlap: shared / Math.max(1, size, words.size),
      cosine: shared / Math.max(1, Math.sqrt(size * words.size)),
      holds,
    };
  };
}

export { hashText };
