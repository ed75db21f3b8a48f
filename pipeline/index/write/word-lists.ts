/** Writes the lists that complete, correct and split the words of a query. */

import { setImmediate } from "node:timers/promises";
import { germanForms, loadDictionary } from "../../analysis/dictionaries.ts";
import { DICTIONARY_LANGUAGES } from "../../analysis/dictionary.ts";
import { isWhole } from "../../analysis/spellings.ts";
import { germanStemOf } from "../../analysis/stemmers.ts";
import { foldUmlauts } from "../../analysis/terms.ts";
import { splitWords, WORD_LIMIT } from "../../analysis/words.ts";
import { countUpTo, sharedLength } from "../bytes.ts";
import { DATA_FILE } from "../files.ts";
import {
  DICTIONARY_FILES,
  dictionaryNumber,
  dictionaryRecord,
  encodeDictionary,
  encodeWords,
  type ListedWord,
  type RelatedWords,
  relatedNumber,
  sortKey,
  type WordList,
} from "../word-lists.ts";
import { type DataFolder, openDataFolder } from "./data-folder.ts";
import { createWordTable, type FieldTally } from "./vocabulary.ts";

// Writes what else a word of a query finds: its synonyms, and the forms that the stemmer misses. Only words of the index are named.

/** Every word of a query downloads one of these files. */
export const RELATED_FILES = { most: 128, rowsEach: 40 };
/** A compound has the forms of its last part. */
const MIN_LENGTH = { first: 3, last: 4 };
const LONGEST_ENDING = 3;

function formsOf(word: string, families: Map<string, string[]>): string[] {
  for (let at = 0; at <= word.length - MIN_LENGTH.last; at += at === 0 ? MIN_LENGTH.first : 1) {
    const last = word.slice(at);
    const forms = families.get(last) ?? families.get(last.replace(/(?:e?s|n)$/, ""));
    if (forms) return forms.map((form) => word.slice(0, at) + form);
  }
  return [];
}

function formRows(words: ListedWord[]): RelatedWords["forms"] {
  /** From a stem that may be typed to other stems, each with its most frequent word. */
  const others = new Map<string, Map<string, string>>();
  for (const { word } of words) {
    const forms = formsOf(word, germanForms());
    const own = forms.length > 0 ? germanStemOf(word) : "";
    for (const stem of [...new Set(forms)].map(germanStemOf)) {
      const found = others.get(stem) ?? new Map();
      if (stem !== own && !found.has(own)) others.set(stem, found.set(own, word));
    }
  }
  return Array.from(others, ([stem, found]) => [stem, ...found.values()]);
}

function synonymRows(words: ListedWord[], groups: string[][]): RelatedWords["synonyms"] {
  const sorted = groups.length > 0 ? words.map(({ word }) => foldUmlauts(word)).sort() : [];
  /** It errs towards yes, since it does not know the word's language. Numbers are not listed. */
  function mayBeFound(word: string): boolean {
    const beginning = foldUmlauts(word).slice(0, Math.max(word.length - LONGEST_ENDING, MIN_LENGTH.last));
    const at = countUpTo(sorted, beginning);
    return (
      /[^a-z]/.test(beginning) ||
      /\d/.test(word) ||
      sorted.slice(at && at - 1, at + 1).some((other) => other.startsWith(beginning))
    );
  }
  return groups.flatMap((group) => {
    const found = group.filter((text) => splitWords(text).every(mayBeFound) || mayBeFound(splitWords(text).join("")));
    return group.flatMap((text): RelatedWords["synonyms"] => {
      const others = found.filter((other) => other !== text);
      return others.length > 0 ? [[text, ...others]] : [];
    });
  });
}

/** A synonym that is on no page is listed too, so that a slip in it is corrected. */
function unlistedSynonyms(words: ListedWord[], rows: RelatedWords["synonyms"]): ListedWord[] {
  const unlisted = new Set(rows.map(([text]) => text.toLowerCase()).filter((text) => /^\p{L}+$/u.test(text)));
  for (const { word } of words) unlisted.delete(word);
  return Array.from(unlisted, (word) => ({ word, frequency: 0, checkable: true, indirect: true }));
}

/** Returns the number of files. */
function writeRelatedWords(folder: DataFolder, { forms, synonyms }: RelatedWords): number {
  const length = Math.min(Math.ceil((forms.length + synonyms.length) / RELATED_FILES.rowsEach), RELATED_FILES.most);
  const files = Array.from({ length }, (): RelatedWords => ({ forms: [], synonyms: [] }));
  for (const row of forms.sort()) files[relatedNumber(row[0], length)]?.forms.push(row);
  for (const row of synonyms) files[relatedNumber(splitWords(row[0]).join(""), length)]?.synonyms.push(row);
  for (const [number, file] of files.entries()) folder.write(DATA_FILE.related(number), JSON.stringify(file));
  return length;
}

/** A stretch of sorted keys that goes into one file. `start` is the shortest text that tells it from the one before. */
type KeyRange = { start: string; from: number; to: number };

/** How far from the wanted size a range may end. */
const LEEWAY = 0.3;

/** Cuts sorted keys into ranges of about `size`, each where the next start is shortest. Equal keys stay together. */
function cutRanges(keys: string[], size: number): KeyRange[] {
  const shared = (at: number): number => sharedLength(keys[at - 1] ?? "", keys[at] ?? "");
  const ranges: KeyRange[] = [];
  for (let from = 0, to = 0; from < keys.length; from = to) {
    const last = from + Math.ceil(size * (1 + LEEWAY));
    to = Math.min(last, keys.length);
    for (let at = last; to < keys.length && at > from + size * (1 - LEEWAY); at--) if (shared(at) < shared(to)) to = at;
    while (to < keys.length && keys[to] === keys[to - 1]) to++;
    ranges.push({ start: from === 0 ? "" : (keys[from] ?? "").slice(0, shared(from) + 1), from, to });
  }
  return ranges;
}

/** Beyond `maxWords`, the rarest are left out. They are still found, but neither offered nor completed. */
const LIST = { minWordsPerFile: 600, commonWords: 3000, maxWords: 350_000 };

/** A number, or a word with enough digits to be a telephone, account or case number. Nobody should come upon it by typing. */
const NUMBER = /^\p{N}+$|(?:\p{N}\P{N}*){4}/u;

/** The languages that have a dictionary. */
const LANGUAGE_BIT: Record<string, number> = { de: 1, en: 2 };

const PAGE_STEPS = 8;

/** One more site outweighs any number of pages, until the sites are so many that one no longer matters. */
function frequencyOf(sites: number, pages: number): number {
  return Math.round(2 * Math.log2(sites)) * PAGE_STEPS + Math.min(Math.round(Math.log2(pages / sites)), PAGE_STEPS - 1);
}

/** Sums up the tallies of all threads and fields. The most frequent word comes first. */
function listedWords(tallies: FieldTally[]): (ListedWord & { isGerman: boolean })[] {
  const most = tallies.reduce((sum, { pages, indirect }) => sum + pages.length + indirect.split(" ").length, 0);
  const [allSites, allPages, languages] = [new Uint32Array(most), new Uint32Array(most), new Uint8Array(most)];
  const all: string[] = [];
  const table = createWordTable(WORD_LIMIT.length, (word) => all.push(word));
  // With this many words, those on a single page would be left out anyway.
  const leastPages = most > 3 * LIST.maxWords ? 2 : 1;
  for (const { field, words, sites, pages, indirect } of tallies) {
    function add(number: number, at: number): void {
      allSites[number] = (allSites[number] ?? 0) + (sites[at] ?? 0);
      allPages[number] = (allPages[number] ?? 0) + (pages[at] ?? 0);
      languages[number] = (languages[number] ?? 0) | (LANGUAGE_BIT[field] ?? 0);
    }
    table.forEach(indirect, (number) => add(number, -1));
    for (const [at, word] of words.split(" ").entries()) {
      if ((pages[at] ?? 0) >= leastPages) table.forEach(word, (number) => add(number, at));
    }
  }
  const listed = all.flatMap((word, at) => {
    if (isWhole(word) || NUMBER.test(word)) return [];
    const [frequency, bits = 0] = [frequencyOf(allSites[at] || 1, allPages[at] || 1), languages[at]];
    return { word, frequency, checkable: bits > 0, indirect: allPages[at] === 0, isGerman: bits % 2 === 1 };
  });
  // Equally frequent words are sorted too, so that the lists do not depend on which thread met a word first.
  return listed.sort((a, b) => b.frequency - a.frequency || (a.word < b.word ? -1 : 1)).slice(0, LIST.maxWords);
}

/** Gives way to another step of this thread, which can then keep Pagefind's process busy. */
async function write(folder: DataFolder, name: string, content: string | Uint8Array[]): Promise<void> {
  folder.write(name, content);
  await setImmediate();
}

/** Resolves to the key at which each file begins. */
async function writeList(folder: DataFolder, list: WordList, words: ListedWord[], files: number): Promise<string[]> {
  // Sorting plain strings is several times as fast as sorting with a function.
  const lines = words.map(({ word }, at) => [sortKey(list, word), at].join(" ")).sort();
  const keys = lines.map((line) => line.slice(0, line.indexOf(" ")));
  const ranges = cutRanges(keys, Math.max(LIST.minWordsPerFile, words.length / files));
  for (const [file, { from, to }] of ranges.entries()) {
    const ofFile = lines.slice(from, to).flatMap((line) => words[Number(line.slice(line.indexOf(" ")))] ?? []);
    await write(folder, DATA_FILE.wordList(list, file), encodeWords(ofFile));
  }
  return ranges.map(({ start }) => start);
}

async function writeDictionaries(folder: DataFolder): Promise<void> {
  for (const language of DICTIONARY_LANGUAGES) {
    const files = Array.from({ length: DICTIONARY_FILES[language] }, (): number[] => []);
    for (const [word, entry] of loadDictionary(language)) {
      files[dictionaryNumber(language, word)]?.push(dictionaryRecord(word, entry));
    }
    for (const [number, records] of files.entries()) {
      await write(folder, DATA_FILE.dictionary(language, number), encodeDictionary(records));
    }
  }
}

/** `files` is how many the two sorted lists may have together. */
type WordListsTask = { tallies: FieldTally[]; synonyms: string[][]; files: number; dataDir: string };
type WrittenWordLists = { starts: Record<WordList, string[]>; relatedFiles: number; digests: string[] };

export async function writeWordLists({ tallies, synonyms, files, dataDir }: WordListsTask): Promise<WrittenWordLists> {
  const folder = openDataFolder(dataDir);
  const ofPages = listedWords(tallies);
  const related = {
    forms: formRows(ofPages.filter(({ isGerman }) => isGerman)),
    synonyms: synonymRows(ofPages, synonyms),
  };
  const listed = [...ofPages, ...unlistedSynonyms(ofPages, related.synonyms)];
  await write(folder, DATA_FILE.commonWords, encodeWords(listed.slice(0, LIST.commonWords)));
  await writeDictionaries(folder);
  const spelled = listed.filter(({ word }) => !/\d/.test(word));
  return {
    starts: {
      beginnings: await writeList(folder, "beginnings", listed, files / 2),
      endings: await writeList(folder, "endings", spelled, files / 2),
    },
    relatedFiles: writeRelatedWords(folder, related),
    digests: folder.digests,
  };
}
