/** The words of one field that a build has met, each with its terms and with how widely it is used. */
import { germanParts } from "../analysis/compounds.ts";
import { eastAsianParts } from "../analysis/east-asian-parts.ts";
import { formMark } from "../analysis/score.ts";
import { isWhole } from "../analysis/spellings.ts";
import { fold, type Stemmers, stemOf, stemsOf, toTerm } from "../analysis/terms.ts";
import { WORD_LIMIT } from "../analysis/words.ts";
import type { NumberTerm } from "./analyser.ts";
import { loadDictionary } from "./dictionaries.ts";
import { createWordTable } from "./word-table.ts";

/** The words, separated by spaces, and for each the number of sites and of pages that have it. */
export type FieldTally = { field: string; words: string; sites: Uint32Array; pages: Uint32Array };

export type Vocabulary = {
  /** Calls `visit` with the number of each word of a text in which spaces separate them. A new word is analysed first. */
  forEach(text: string, visit: (word: number) => void): void;
  /** A word's terms lie in `terms` from `firstTerm` of its number up to that of the next number. */
  firstTerm: number[];
  terms: number[];
  /** For each of `terms`, the mark of the word's form, or 0 where the term is only a part of the word. */
  forms: number[];
  /** Counts a page for a word. The pages of a site come one after another. */
  count(word: number, site: number): void;
  tally(): FieldTally;
};

function partsOf(word: string, field: string): string[] {
  // The pieces of "Fußball-Training" are stored as words of their own.
  if (isWhole(word)) return [];
  if (word.charCodeAt(0) > 0x2e00) return eastAsianParts(word);
  return field === "de" ? germanParts(fold(word), loadDictionary("de")) : [];
}

export function createVocabulary(field: string, stemmers: Stemmers, numberTerm: NumberTerm): Vocabulary {
  const [firstTerm, terms, forms]: [number[], number[], number[]] = [[0], [], []];
  const [lastSite, sites, pages]: [number[], number[], number[]] = [[], [], []];
  const words: string[] = [];

  function analyse(word: string): void {
    const stems = stemsOf(word, field, stemmers);
    for (const stem of new Set([...stems, ...partsOf(word, field).map((part) => stemOf(part, field, stemmers))])) {
      terms.push(numberTerm(toTerm(stem, field)));
      forms.push(stems.includes(stem) ? formMark(word, stem) : 0);
    }
    firstTerm.push(terms.length);
    lastSite.push(-1);
    sites.push(0);
    pages.push(0);
    words.push(word);
  }

  return {
    forEach: createWordTable(WORD_LIMIT.length, analyse).forEach,
    firstTerm,
    terms,
    forms,
    count(word, site) {
      pages[word] = (pages[word] ?? 0) + 1;
      if (lastSite[word] === site) return;
      lastSite[word] = site;
      sites[word] = (sites[word] ?? 0) + 1;
    },
    tally: () => ({ field, words: words.join(" "), sites: Uint32Array.from(sites), pages: Uint32Array.from(pages) }),
  };
}
