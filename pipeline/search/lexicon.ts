/** Reads the lists of the index's own words and the dictionaries, only as far as one word needs them. */
import type { DictionaryLanguage, WordDictionary } from "../analysis/dictionary.ts";
import { germanStemOf } from "../analysis/stemmers.ts";
import { fold, foldUmlauts } from "../analysis/terms.ts";
import { parseJson } from "../index/bytes.ts";
import { DATA_FILE } from "../index/files.ts";
import { fileOf } from "../index/manifest.ts";
import type { Index } from "../index/reader.ts";
import {
  decodeDictionary,
  decodeWords,
  dictionaryNumber,
  type ListedWord,
  type RelatedWords,
  relatedNumber,
  sortKey,
  type WordList,
} from "../index/word-lists.ts";

const FILES_PER_LIST = 3;
const LAST_CHARACTER = "\uffff";

/** The words whose key begins like `key` for `shared` letters. Of a long stretch, only the files nearest to `key`. */
async function wordsNear(index: Index, list: WordList, key: string, shared: number): Promise<ListedWord[]> {
  const starts = index.manifest.starts[list] ?? [];
  const own = fileOf(starts, key);
  if (own < 0) return [];
  const prefix = key.slice(0, shared);
  const [first, last] = [fileOf(starts, prefix), fileOf(starts, prefix + LAST_CHARACTER)];
  const files = Array.from({ length: last - first + 1 }, (_, offset) => first + offset)
    .sort((a, b) => Math.abs(a - own) - Math.abs(b - own))
    .slice(0, FILES_PER_LIST);
  return (await Promise.all(files.map((file) => index.file(DATA_FILE.wordList(list, file), decodeWords)))).flat();
}

async function wordsAround(index: Index, word: string, sharedOf: (key: string) => number): Promise<ListedWord[]> {
  const lists = (["beginnings", "endings"] as const).map((list) => {
    const key = sortKey(list, word);
    return wordsNear(index, list, key, sharedOf(key));
  });
  return (await Promise.all(lists)).flat();
}

/** Words that begin or end like this one. A single typo leaves one half of a word whole, so its correction is here. */
export function neighboursOf(index: Index, word: string): Promise<ListedWord[]> {
  return wordsAround(index, word, ({ length }) => Math.min(Math.max((length - 1) >> 1, 1), 4));
}

/** The words of pages that begin or end with a form of this one: first those with this very form, and the most frequent. */
export async function longerWordsOf(index: Index, word: string): Promise<string[]> {
  const core = [...sortKey("endings", word)].reverse().join("");
  const words = await wordsAround(index, core, ({ length }) => length);
  const isForm = (other: string): boolean => other[0] === word[0] && germanStemOf(other) === germanStemOf(word);
  const longer = words.filter(
    ({ word: other, indirect }) => !indirect && (foldUmlauts(other).includes(core) || isForm(other)),
  );
  const isWhole = (listed: ListedWord): number => Number(listed.word.includes(word));
  longer.sort((a, b) => isWhole(b) - isWhole(a) || b.frequency - a.frequency);
  return [...new Set(longer.map((listed) => listed.word))];
}

/** Words that begin with the prefix: the most frequent first, and of equals the shortest. */
export async function completionsOf(index: Index, prefix: string): Promise<string[]> {
  const key = sortKey("beginnings", prefix);
  const starts = index.manifest.starts.beginnings ?? [];
  const tooMany = fileOf(starts, key + LAST_CHARACTER) - fileOf(starts, key) >= FILES_PER_LIST;
  const lists = [wordsNear(index, "beginnings", key, tooMany ? Infinity : key.length)];
  if (tooMany) lists.push(index.file(DATA_FILE.commonWords, decodeWords));
  const folded = fold(prefix);
  const words = (await Promise.all(lists))
    .flat()
    .filter(({ word }) => fold(word).startsWith(folded) || (folded === key && foldUmlauts(word).startsWith(key)))
    .sort((a, b) => b.frequency - a.frequency || a.word.length - b.word.length);
  return [...new Set(words.map(({ word }) => word))];
}

/** The related words of all words that begin like this one. */
export async function relatedTo(index: Index, word: string): Promise<RelatedWords> {
  const { relatedFiles } = index.manifest;
  if (relatedFiles === 0) return { forms: [], synonyms: [] };
  return index.file(DATA_FILE.related(relatedNumber(word, relatedFiles)), parseJson<RelatedWords>);
}

/** A dictionary that has the words which begin with the same three letters as one of these folded words. */
export async function dictionaryFor(
  index: Index,
  language: DictionaryLanguage,
  words: string[],
): Promise<WordDictionary> {
  const numbers = words.map((word) => dictionaryNumber(language, word));
  const files = await Promise.all(
    numbers.map((at) => index.file(DATA_FILE.dictionary(language, at), decodeDictionary)),
  );
  return { get: (word) => files[numbers.indexOf(dictionaryNumber(language, word))]?.get(word) };
}
