import { distance } from "fastest-levenshtein";
import { fold, foldUmlauts } from "../analysis/terms.ts";
import { fileOf, type ListedWord, sortKey, type WordList } from "../index/format.ts";
import type { Index } from "../index/reader.ts";

/** The index's own words, for completing, correcting and splitting those of a query. */

export const TYPO = { minLength: 4, twoEditsFrom: 8 } as const;

const FILES_PER_LIST = 3;
const LAST_CHARACTER = "\uffff";

/** The words whose key begins like `key` for `shared` letters. Of a long stretch, only the files nearest to `key`. */
async function wordsNear(index: Index, list: WordList, key: string, shared: number): Promise<ListedWord[]> {
  const starts = index.manifest.starts[list];
  const own = fileOf(starts, key);
  if (own < 0) return [];
  const prefix = key.slice(0, shared);
  const [first, last] = [fileOf(starts, prefix), fileOf(starts, prefix + LAST_CHARACTER)];
  const files = Array.from({ length: last - first + 1 }, (_, offset) => first + offset)
    .sort((a, b) => Math.abs(a - own) - Math.abs(b - own))
    .slice(0, FILES_PER_LIST);
  return (await Promise.all(files.map((file) => index.words(list, file)))).flat();
}

/** Words that begin or end like this one. A single typo leaves one half of a word whole, so its correction is here. */
export async function neighboursOf(index: Index, word: string): Promise<ListedWord[]> {
  const lists = (["beginnings", "endings"] as const).map((list) => {
    const key = sortKey(list, word);
    return wordsNear(index, list, key, Math.min(Math.max((key.length - 1) >> 1, 1), 4));
  });
  return (await Promise.all(lists)).flat();
}

/** Words that begin with the prefix, the most frequent first. */
export async function completionsOf(index: Index, prefix: string): Promise<string[]> {
  const key = sortKey("beginnings", prefix);
  const starts = index.manifest.starts.beginnings;
  const tooMany = fileOf(starts, key + LAST_CHARACTER) - fileOf(starts, key) >= FILES_PER_LIST;
  const words = await (tooMany ? index.commonWords() : wordsNear(index, "beginnings", key, key.length));
  const folded = fold(prefix);
  return words
    .filter(({ word }) => fold(word).startsWith(folded) || (folded === key && foldUmlauts(word).startsWith(key)))
    .sort((a, b) => b.frequency - a.frequency)
    .map(({ word }) => word);
}

/** Levenshtein distance, with two neighbouring letters swapped counting as one edit. */
function edits(typed: string, word: string): number {
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  const swapped = typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  return Math.min(distance(typed, word), 1 + distance(swapped, word));
}

export function mayBeTypo(word: string): boolean {
  return word.length >= TYPO.minLength && !/\d/.test(word);
}

/** The candidate with the fewest edits, and of those the most frequent. */
export function correctionOf(typed: string, candidates: ListedWord[]): { word: string; edits: number } | undefined {
  const allowed = typed.length >= TYPO.twoEditsFrom ? 2 : 1;
  const folded = fold(typed);
  return candidates
    .filter(({ word }) => Math.abs(word.length - typed.length) <= allowed + 1 && !/\d/.test(word))
    .map((listed) => ({ ...listed, edits: Math.min(edits(typed, listed.word), edits(folded, fold(listed.word))) }))
    .filter((candidate) => candidate.edits <= allowed)
    .sort((a, b) => a.edits - b.edits || b.frequency - a.frequency)[0];
}
