/** Writes what else a word of a query finds: its synonyms, and the forms that the stemmer misses. Only words of the index are named. */

import { germanForms } from "../../analysis/dictionaries.ts";
import { germanStemOf } from "../../analysis/stemmers.ts";
import { foldUmlauts } from "../../analysis/terms.ts";
import { splitWords } from "../../analysis/words.ts";
import { countUpTo } from "../bytes.ts";
import { DATA_FILE } from "../files.ts";
import { type ListedWord, type RelatedWords, relatedNumber } from "../word-lists.ts";
import type { DataFolder } from "./data-folder.ts";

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
  const families = germanForms();
  /** From a stem that may be typed to other stems, each with its most frequent word. */
  const others = new Map<string, Map<string, string>>();
  for (const { word, checkable } of words) {
    const forms = checkable ? formsOf(word, families) : [];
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

/** `onlySynonyms` are on no page. They are listed, so that a slip in one is corrected too. */
export function relatedWords(
  words: ListedWord[],
  groups: string[][],
  hasGerman: boolean,
): RelatedWords & { onlySynonyms: ListedWord[] } {
  const synonyms = synonymRows(words, groups);
  const unlisted = new Set(synonyms.map(([text]) => text.toLowerCase()).filter((text) => /^\p{L}+$/u.test(text)));
  for (const { word } of words) unlisted.delete(word);
  const onlySynonyms = Array.from(unlisted, (word) => ({ word, frequency: 0, checkable: true, indirect: true }));
  return { forms: hasGerman ? formRows(words) : [], synonyms, onlySynonyms };
}

/** Returns the number of files. */
export function writeRelatedWords(folder: DataFolder, { forms, synonyms }: RelatedWords): number {
  const length = Math.min(Math.ceil((forms.length + synonyms.length) / RELATED_FILES.rowsEach), RELATED_FILES.most);
  const files = Array.from({ length }, (): RelatedWords => ({ forms: [], synonyms: [] }));
  for (const row of forms.sort()) files[relatedNumber(row[0], length)]?.forms.push(row);
  for (const row of synonyms) files[relatedNumber(splitWords(row[0]).join(""), length)]?.synonyms.push(row);
  for (const [number, file] of files.entries()) folder.write(DATA_FILE.related(number), JSON.stringify(file));
  return length;
}
