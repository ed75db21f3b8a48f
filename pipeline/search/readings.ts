/** A reading is one way in which a page can have a word of the query: as typed, as a synonym, corrected, and so on. */
import { withoutParticles } from "../analysis/east-asian-parts.ts";
import { formMark, MARK, worthOf } from "../analysis/score.ts";
import { toTerm, wantedStems } from "../analysis/terms.ts";
import { SENTENCE, SHARE } from "../analysis/weights.ts";
import { levelOf, marksOf } from "../index/impact.ts";
import type { Index } from "../index/reader.ts";
import type { CountPages, PlannedTerm, PlannedWord } from "./plan.ts";
import type { QueryWord } from "./query.ts";

/** What all steps of planning share. `language` is that of a query which is a sentence. */
export type Planning = { index: Index; countPages: CountPages; language?: string };

export type WordReading = {
  alternatives: PlannedWord["alternatives"];
  /** The words to name as being on a page that has this reading. The name of the page's site is not on it. */
  labels: string[];
  /** How many pages of the whole index have it, as far as that tells how rare the word is. */
  pages: number;
};

export type SoughtWord = QueryWord & Pick<PlannedWord, "need"> & { readings: WordReading[]; correction?: string };

export type TermOptions = { share?: number; fields?: string[]; wholeWords?: boolean };

/** The word as each language of the index would have stemmed it. */
export function termsOf({ index, language }: Planning, word: string, options: TermOptions = {}): PlannedTerm[] {
  const { share = 1, fields = index.manifest.fields, wholeWords } = options;
  const noun = withoutParticles(word);
  return fields.flatMap((field) => {
    const factor = language && field !== language ? share * SENTENCE.otherLanguage : share;
    const toPlanned = (stem: string, form: number, share: number): PlannedTerm => ({
      term: toTerm(stem, field),
      worth: (impact) => worthOf(levelOf(impact), marksOf(impact), form, language !== undefined) * factor * share,
      needsMarks: wholeWords ? MARK.forms : undefined,
    });
    const terms = wantedStems(word, field, index.stemmers).map((stem) => toPlanned(stem, formMark(word, stem), 1));
    return noun === word || wholeWords ? terms : [...terms, toPlanned(noun, formMark(noun, noun), SHARE.otherForm)];
  });
}

export async function countOf(index: Index, terms: PlannedTerm[]): Promise<number> {
  const counts = await Promise.all(terms.map(({ term, prefix }) => index.count(term, prefix)));
  return counts.reduce((sum, count) => sum + count, 0);
}

export async function readingOf(index: Index, terms: PlannedTerm[], ...labels: string[]): Promise<WordReading> {
  return { alternatives: terms, labels, pages: await countOf(index, terms) };
}

export const isIndexed = ({ pages }: WordReading): boolean => pages > 0;

export function pagesOf({ readings }: Pick<SoughtWord, "readings">): number {
  return readings.reduce((most, { pages }) => Math.max(most, pages), 0);
}

export function toPlannedWord({ readings, need }: Pick<SoughtWord, "readings" | "need">): PlannedWord {
  return { alternatives: readings.flatMap(({ alternatives }) => alternatives), need };
}

/** Another word, with the capital letter of the one that it stands for. */
export function writtenLike(written: string, word: string): string {
  return /^\p{Lu}/u.test(written) ? word.replace(/^./u, (letter) => letter.toUpperCase()) : word;
}
