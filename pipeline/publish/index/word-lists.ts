import { encodeWords, type ListedWord, sortKey, type WordList } from "../../search/format.ts";
import type { CorpusWord } from "./corpus.ts";
import type { DataFolder } from "./data-folder.ts";
import { cutRanges, sortedOrder } from "./ranges.ts";

const LIST = { minWordsPerFile: 1000, files: 400, commonWords: 3000 };

function listedWords(words: CorpusWord[]): ListedWord[] {
  const merged = new Map<string, { pages: number; german: boolean }>();
  for (const { word, field, pages } of words) {
    const other = merged.get(word);
    merged.set(word, { pages: pages + (other?.pages ?? 0), german: field === "de" || Boolean(other?.german) });
  }
  return Array.from(merged, ([word, { pages, german }]) => ({ word, frequency: Math.round(Math.log2(pages)), german }));
}

/** Writes the words of all pages, sorted by beginning and by ending. Returns where each list's files start. */
export function writeWordLists(folder: DataFolder, corpusWords: CorpusWord[]): Record<WordList, string[]> {
  const unsorted = listedWords(corpusWords);
  // Ties keep this order, so that no list shows in which order a page had its words.
  const words = sortedOrder(unsorted.map(({ word }) => word)).map((index) => unsorted[index] as ListedWord);
  folder.write("common", encodeWords(words.toSorted((a, b) => b.frequency - a.frequency).slice(0, LIST.commonWords)));

  const write = (list: WordList, members: ListedWord[]): string[] => {
    const keys = members.map(({ word }) => sortKey(list, word));
    const order = sortedOrder(keys);
    const size = Math.max(LIST.minWordsPerFile, members.length / LIST.files);
    const sortedKeys = order.map((index) => keys[index] as string);
    return cutRanges(sortedKeys, size, () => 1).map(({ start, from, to }, file) => {
      folder.write(`${list}/${file}`, encodeWords(order.slice(from, to).map((index) => members[index] as ListedWord)));
      return start;
    });
  };
  const spelled = words.filter(({ word }) => !/\d/.test(word));
  return { beginnings: write("beginnings", words), endings: write("endings", spelled) };
}
