import { MIN_PART_LENGTH, partsOf } from "../analysis/compounds.ts";
import { stopLanguages } from "../analysis/stop-words.ts";
import { FIELD, siteNameTerm, stemOf, toTerm } from "../analysis/terms.ts";
import type { Corpus } from "./corpus.ts";

/** The terms of the index, by number. */
export type Vocabulary = {
  terms: string[];
  /** The numbers, in the order of their terms. */
  order: number[];
  /** For each word of the corpus, its term and, for a German compound, the terms of its parts. */
  termOfWord: Uint32Array;
  partsOfWord: (number[] | undefined)[];
  /** For each page, the terms of its folders and, on a start page, of its site's names. */
  labelsOfPage: number[][];
};

export function toVocabulary({ words, pages, stemmers }: Corpus): Vocabulary {
  const numbers = new Map<string, number>();
  const numberOf = (term: string): number => {
    const number = numbers.get(term) ?? numbers.size;
    if (number === numbers.size) numbers.set(term, number);
    return number;
  };

  const germanStems = new Set<string>();
  const termOfWord = Uint32Array.from(words, ({ word, field }) => {
    const stem = stemOf(word, field, stemmers);
    if (field === "de" && word.length >= MIN_PART_LENGTH && stopLanguages(word).length === 0) germanStems.add(stem);
    return numberOf(toTerm(stem, field));
  });

  const partsOfWord = words.map(({ word, field }) => {
    if (field !== "de" || !stemmers.de) return undefined;
    const parts = [...partsOf(word, stemmers.de, (stem) => germanStems.has(stem))];
    return parts.map((stem) => numberOf(toTerm(stem, FIELD.compoundPart)));
  });

  const labelsOfPage = pages.map(({ siteNames, folders }) =>
    [...siteNames.map(siteNameTerm), ...folders].map(numberOf),
  );
  const terms = [...numbers.keys()];
  return { terms, order: terms.toSorted().map(numberOf), termOfWord, partsOfWord, labelsOfPage };
}
