import { type Corpus, WORD_SHIFT } from "./corpus.ts";
import type { DataFolder } from "./data-folder.ts";
import { encodeWords, type ListedWord, sortKey, type WordList } from "./format.ts";
import { cutRanges } from "./ranges.ts";

const LIST = { minWordsPerFile: 1000, files: 400, commonWords: 3000 };

function listedWords({ pages, words }: Corpus): Map<string, ListedWord> {
  const counts = new Uint32Array(words.length);
  for (const page of pages) {
    for (const entry of page.words) counts[entry >>> WORD_SHIFT] = (counts[entry >>> WORD_SHIFT] ?? 0) + 1;
  }
  const listed = new Map<string, ListedWord>();
  for (const [number, { word, field }] of words.entries()) {
    const other = listed.get(word);
    const frequency = Math.max(Math.round(Math.log2(counts[number] ?? 1)), other?.frequency ?? 0);
    listed.set(word, { word, frequency, german: field === "de" || Boolean(other?.german) });
  }
  return listed;
}

/** Writes the words of all pages, sorted by beginning and by ending. Returns where each list's files start. */
export async function writeWordLists(folder: DataFolder, corpus: Corpus): Promise<Record<WordList, string[]>> {
  const listed = listedWords(corpus);
  const encode = (words: string[]): string => encodeWords(words.flatMap((word) => listed.get(word) ?? []));

  const writeList = async (list: WordList, words: string[]): Promise<string[]> => {
    // Sorting plain strings is several times as fast as sorting with a function.
    const lines = words.map((word) => [sortKey(list, word), word].join(" ")).sort();
    const keys = lines.map((line) => line.slice(0, line.indexOf(" ")));
    const size = Math.max(LIST.minWordsPerFile, words.length / LIST.files);
    const ranges = cutRanges(keys, size, () => 1);
    const wordsOf = (from: number, to: number): string[] =>
      lines.slice(from, to).map((line) => line.slice(line.indexOf(" ") + 1));
    await folder.writeAll(ranges.values().map(({ from, to }, file) => [`${list}/${file}`, encode(wordsOf(from, to))]));
    return ranges.map(({ start }) => start);
  };

  const words = [...listed.keys()];
  const byFrequency = [...Map.groupBy(listed.values(), ({ frequency }) => frequency)].sort(([a], [b]) => b - a);
  const common = byFrequency.values().flatMap(([, group]) => group.map(({ word }) => word).sort());
  await folder.writeAll([["common", encode([...common.take(LIST.commonWords)])]]);
  const spelled = words.filter((word) => !/\d/.test(word));
  return { beginnings: await writeList("beginnings", words), endings: await writeList("endings", spelled) };
}
