/** Writes the lists that complete, correct and split the words of a query. */
import { DICTIONARY_LANGUAGES } from "../analysis/dictionary.ts";
import { isWhole } from "../analysis/spellings.ts";
import type { DataFolder } from "./data-folder.ts";
import { loadDictionary } from "./dictionaries.ts";
import type { WordTally } from "./page-terms.ts";
import { cutRanges } from "./ranges.ts";
import {
  type AnalysisFacts,
  dictionaryFile,
  dictionaryFiles,
  dictionaryLine,
  encodeWords,
  type ListedWord,
  sortKey,
  type WordList,
} from "./word-list-format.ts";

/** Beyond `maxWords`, the rarest are left out. They are still found, but neither offered nor completed. */
const LIST = { minWordsPerFile: 1000, commonWords: 3000, maxWords: 600_000 };

/** A number, or a word with enough digits to be a telephone, account or case number. Nobody should come upon it by typing. */
const NUMBER = /^\p{N}+$|(?:\p{N}\P{N}*){4}/u;

const PAGE_STEPS = 8;

/** One more site outweighs any number of pages, until the sites are so many that one no longer matters. */
function frequencyOf(sites: number, pages: number): number {
  return Math.round(2 * Math.log2(sites)) * PAGE_STEPS + Math.min(Math.round(Math.log2(pages / sites)), PAGE_STEPS - 1);
}

/** The most frequent first. */
function listedWords(tallies: WordTally[]): ListedWord[] {
  const totals = new Map<string, { sites: number; pages: number; checkable: boolean }>();
  // With this many words, those on a single page would be left out anyway.
  const count = tallies.flat().reduce((sum, { words }) => sum + words.length, 0);
  const leastPages = count > 3 * LIST.maxWords ? 2 : 1;
  for (const { field, words, sites, pages } of tallies.flat()) {
    const checkable = DICTIONARY_LANGUAGES.some((language) => language === field);
    for (const [at, word] of words.entries()) {
      if ((pages[at] ?? 0) < leastPages || isWhole(word) || NUMBER.test(word)) continue;
      const total = totals.get(word) ?? { sites: 0, pages: 0, checkable };
      total.sites += sites[at] ?? 0;
      total.pages += pages[at] ?? 0;
      total.checkable ||= checkable;
      totals.set(word, total);
    }
  }
  const groups = Map.groupBy(totals, ([, { sites, pages }]) => frequencyOf(sites, pages));
  const listed: ListedWord[] = [];
  for (const [frequency, group] of [...groups].sort(([a], [b]) => b - a)) {
    // Sorted, so that the lists do not depend on which thread met a word first.
    for (const word of group.map(([word]) => word).sort()) {
      if (listed.length >= LIST.maxWords) return listed;
      listed.push({ word, frequency, checkable: totals.get(word)?.checkable ?? false });
    }
  }
  return listed;
}

/** Returns the key at which each file begins. */
function writeList(folder: DataFolder, list: WordList, words: ListedWord[], files: number): string[] {
  // Sorting plain strings is several times as fast as sorting with a function.
  const lines = words.map(({ word }, at) => [sortKey(list, word), at].join(" ")).sort();
  const keys = lines.map((line) => line.slice(0, line.indexOf(" ")));
  const ranges = cutRanges(keys, Math.max(LIST.minWordsPerFile, words.length / files));
  for (const [file, { from, to }] of ranges.entries()) {
    const ofFile = lines.slice(from, to).flatMap((line) => words[Number(line.slice(line.indexOf(" ")))] ?? []);
    folder.write(`${list}/${file}`, encodeWords(ofFile));
  }
  return ranges.map(({ start }) => start);
}

function writeDictionaries(folder: DataFolder): void {
  for (const language of DICTIONARY_LANGUAGES) {
    const files = new Map(dictionaryFiles(language).map((name): [string, string[]] => [name, []]));
    for (const [word, entry] of loadDictionary(language)) {
      files.get(dictionaryFile(language, word))?.push(dictionaryLine(word, entry));
    }
    for (const [name, lines] of files) folder.write(name, lines.sort().join("\n"));
  }
}

/** `files` is how many the two sorted lists may have together. */
export function writeWordLists(
  folder: DataFolder,
  tallies: WordTally[],
  files: number,
  synonyms: string[][],
): { starts: Record<WordList, string[]>; fields: string[]; facts: AnalysisFacts } {
  const listed = listedWords(tallies);
  folder.write("common", encodeWords(listed.slice(0, LIST.commonWords)));
  writeDictionaries(folder);
  const spelled = listed.filter(({ word }) => !/\d/.test(word));
  return {
    starts: {
      beginnings: writeList(folder, "beginnings", listed, files / 2),
      endings: writeList(folder, "endings", spelled, files / 2),
    },
    fields: [...new Set(tallies.flat().map(({ field }) => field))].sort(),
    facts: { synonyms },
  };
}
