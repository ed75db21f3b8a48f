/** The files that list words, as the build writes them and the search reads them. See docs/index-format.md. */
import { foldUmlauts } from "../analysis/terms.ts";
import { parseJson } from "./bytes.ts";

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

export function decodeWords(bytes: Uint8Array): ListedWord[] {
  const [words, facts]: [string[], number[]] = parseJson(bytes);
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
