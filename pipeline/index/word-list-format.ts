/** The files that list words, as the build writes them and the search reads them. See docs/index-format.md. */
import type { DictionaryEntry, DictionaryLanguage, WordDictionary } from "../analysis/dictionary.ts";
import { foldUmlauts } from "../analysis/terms.ts";

/** What the manifest holds for understanding a query. */
export type AnalysisFacts = { synonyms: string[][] };

export type WordList = "beginnings" | "endings";

/**
 * A word as pages spell it. `frequency` grows with the number of sites that have it, and only among equals with their
 * pages. `checkable` says that a page in a language with a dictionary has it.
 */
export type ListedWord = { word: string; frequency: number; checkable: boolean };

export function encodeWords(words: ListedWord[]): string {
  const facts = words.map(({ frequency, checkable }) => frequency * 2 + Number(checkable));
  return JSON.stringify([words.map(({ word }) => word), facts]);
}

export function decodeWords(text: string): ListedWord[] {
  const [words, facts]: [string[], number[]] = JSON.parse(text);
  return words.map((word, index) => {
    const fact = facts[index] ?? 0;
    return { word, frequency: fact >> 1, checkable: fact % 2 === 1 };
  });
}

/** What a word list is sorted by. Endings go without inflection, so that all forms of a compound lie together. */
export function sortKey(list: WordList, word: string): string {
  const folded = foldUmlauts(word);
  if (list === "beginnings") return folded;
  return [...folded.replace(/(?<=...)[emnrs]+$/, "")].reverse().join("");
}

const DICTIONARY_FILES: Record<DictionaryLanguage, number> = { de: 61, en: 29 };

/** Words go by their first three letters, so that one file has all the words that a compound can begin with. */
export function dictionaryFile(language: DictionaryLanguage, word: string): string {
  const letters = (word.charCodeAt(0) * 31 + (word.charCodeAt(1) || 0)) * 31 + (word.charCodeAt(2) || 0);
  return `dictionary/${language}${letters % DICTIONARY_FILES[language]}`;
}

export function dictionaryFiles(language: DictionaryLanguage): string[] {
  return Array.from({ length: DICTIONARY_FILES[language] }, (_, number) => `dictionary/${language}${number}`);
}

const FIRST_CODE = "0".charCodeAt(0);

/**
 * A word is published as 24 bits of its FNV-1a hash. The lists have many names, and one that was removed from the index
 * must not seem to be still there. A file has a few thousand words, so a word is very seldom mistaken for another.
 */
function hashOf(word: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return ((hash ^ (hash >>> 24)) & 0xffffff).toString(16);
}

/** A line is a word's hash and, last, one character for its entry. */
export function dictionaryLine(word: string, { rarity, noun }: DictionaryEntry): string {
  return hashOf(word) + String.fromCharCode(FIRST_CODE + rarity * 2 + Number(noun));
}

export function decodeDictionary(text: string): WordDictionary {
  const codes = new Map(
    text.split("\n").map((line) => [line.slice(0, -1), line.charCodeAt(line.length - 1) - FIRST_CODE]),
  );
  return {
    get(word) {
      const code = codes.get(hashOf(word));
      return code === undefined ? undefined : { rarity: code >> 1, noun: code % 2 === 1 };
    },
  };
}
