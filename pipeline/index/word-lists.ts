/** The files that list words, as the build writes them and the search reads them. See docs/index-format.md. */

import type { DictionaryEntry, DictionaryLanguage, WordDictionary } from "../analysis/dictionary.ts";
import { foldUmlauts } from "../analysis/terms.ts";
import { hashText } from "../policy/fnv.ts";
import { createByteReader, createByteWriter, parseJson, readAscending, writeAscending } from "./bytes.ts";

export type WordList = "beginnings" | "endings";

/**
 * A word as pages spell it. `frequency` grows with the number of sites that have it, and only among equals with their
 * pages. `checkable` says that a page in a language with a dictionary has it. An `indirect` word stands on no page,
 * but finds some: as a part of a compound, a site's name or a synonym.
 */
export type ListedWord = { word: string; frequency: number; checkable: boolean; indirect: boolean };

export function encodeWords(words: ListedWord[]): string {
  const facts = words.map(
    ({ frequency, checkable, indirect }) => frequency * 4 + Number(indirect) * 2 + Number(checkable),
  );
  return JSON.stringify([words.map(({ word }) => word), facts]);
}

export function decodeWords(bytes: Uint8Array): ListedWord[] {
  const [words, facts]: [string[], number[]] = parseJson(bytes);
  return words.map((word, index) => {
    const fact = facts[index] ?? 0;
    return { word, frequency: fact >> 2, indirect: (fact & 2) > 0, checkable: (fact & 1) > 0 };
  });
}

/** What a word list is sorted by. Endings go without inflection, so that all forms of a compound lie together. */
export function sortKey(list: WordList, word: string): string {
  const folded = foldUmlauts(word);
  if (list === "beginnings") return folded;
  return [...folded.replace(/(?<=...)[emnrs]+$/, "")].reverse().join("");
}

/** Words go into a file by their first three letters, so that it has their other forms and all their first parts. */
const fileOfWord = (word: string, files: number): number => hashText(word.slice(0, 3)) % files;

/**
 * Each row has what a visitor may type, and then what else to look for. A row of `forms` begins with a German stem, and
 * has the words that the stemmer keeps apart from it.
 */
export type RelatedWords = Record<"forms" | "synonyms", [string, ...string[]][]>;

export const relatedNumber = (word: string, files: number): number => fileOfWord(foldUmlauts(word), files);

export const DICTIONARY_FILES: Record<DictionaryLanguage, number> = { de: 127, en: 53 };

export const dictionaryNumber = (language: DictionaryLanguage, word: string): number =>
  fileOfWord(word, DICTIONARY_FILES[language]);

/**
 * A word is published as 22 bits of its hash. The lists have many names, and one that was removed from the index
 * must not seem to be still there. A file has a few thousand words, so a word is very seldom mistaken for another.
 */
const hashOf = (word: string): number => hashText(word) >>> 10;

/** A word's hash and, in the lowest byte, its entry. */
export function dictionaryRecord(word: string, { rarity, noun }: DictionaryEntry): number {
  return hashOf(word) * 256 + rarity * 2 + Number(noun);
}

/** The gaps between the sorted hashes, and their entries. */
export function encodeDictionary(records: number[]): Uint8Array[] {
  const sorted = Uint32Array.from(records).sort();
  const gaps = createByteWriter();
  const hashes = sorted.map((record) => record >>> 8);
  writeAscending(gaps, hashes);
  return [gaps.bytes(), new Uint8Array(sorted)];
}

export function decodeDictionary(bytes: Uint8Array): WordDictionary {
  const reader = createByteReader(bytes);
  const hashes = readAscending(reader);
  const entries = reader.take(hashes.length);
  return {
    get(word) {
      const entry = entries[hashes.lastIndexOf(hashOf(word))];
      return entry === undefined ? undefined : { rarity: entry >> 1, noun: entry % 2 === 1 };
    },
  };
}
