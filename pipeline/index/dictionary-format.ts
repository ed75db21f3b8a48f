/** The files of the German and the English word list, as the build writes them and the search reads them. */
import type { DictionaryEntry, DictionaryLanguage, WordDictionary } from "../analysis/dictionary.ts";
import { createByteReader, createByteWriter, readAscending, writeAscending } from "./bytes.ts";

export const DICTIONARY_FILES: Record<DictionaryLanguage, number> = { de: 127, en: 53 };

/** Words go by their first three letters, so that one file has all the words that a compound can begin with. */
export function dictionaryNumber(language: DictionaryLanguage, word: string): number {
  const letters = (word.charCodeAt(0) * 31 + (word.charCodeAt(1) || 0)) * 31 + (word.charCodeAt(2) || 0);
  return letters % DICTIONARY_FILES[language];
}

export const dictionaryFile = (language: DictionaryLanguage, number: number): string =>
  `dictionary/${language}${number}`;

/**
 * A word is published as 24 bits of its FNV-1a hash. The lists have many names, and one that was removed from the index
 * must not seem to be still there. A file has a few thousand words, so a word is very seldom mistaken for another.
 */
function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 24)) & 0xffffff;
}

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
