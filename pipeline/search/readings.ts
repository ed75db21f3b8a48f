/** A reading is one way in which a page can have a word of the query: as typed, in another form, as a synonym, and so on. */
import { withoutParticles } from "../analysis/east-asian-parts.ts";
import { formMark, MARK, rarity, worthOf } from "../analysis/score.ts";
import { germanStemOf } from "../analysis/stemmers.ts";
import { foldUmlauts, stemOf, toTerm, wantedStems } from "../analysis/terms.ts";
import { SENTENCE, SHARE } from "../analysis/weights.ts";
import { splitWords } from "../analysis/words.ts";
import { levelOf, marksOf } from "../index/postings.ts";
import type { Index } from "../index/reader.ts";
import { relatedTo } from "./lexicon.ts";
import type { CountPages, PlannedTerm, PlannedWord } from "./plan.ts";
import type { QueryWord } from "./query.ts";

/** What all steps of planning share. `language` is that of a query which is a sentence. */
export type Planning = { index: Index; countPages: CountPages; language?: string };

export type WordReading = {
  alternatives: PlannedWord["alternatives"];
  /** The word to name as being on a page that has this reading. The name of the page's site is not on it. */
  label?: string;
  /** How many pages of the whole index have it. */
  pages: number;
  /** A synonym does not tell how rare the word is. */
  isSynonym?: boolean;
  isCompletion?: boolean;
};

export type SoughtWord = QueryWord &
  Pick<PlannedWord, "need"> & {
    readings: WordReading[];
    /** Where there are few results: what a page may have in place of a compound, and each of those halves alone. */
    asHalves: PlannedWord["alternatives"];
    halves: WordReading[];
  };

type TermOptions = { share?: number; fields?: string[]; wholeWords?: boolean };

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

/** The terms of the alternatives, those in combinations included. */
export const termsIn = (alternatives: PlannedWord["alternatives"]): PlannedTerm[] =>
  alternatives.flatMap((alternative) => ("groups" in alternative ? alternative.groups.flat() : alternative));

/** The same alternatives at a share of their worth. */
export function scaled(alternatives: PlannedWord["alternatives"], share: number): PlannedWord["alternatives"] {
  const scale = (term: PlannedTerm): PlannedTerm => ({ ...term, worth: (impact) => share * term.worth(impact) });
  return alternatives.map((one) =>
    "groups" in one ? { groups: one.groups.map((group) => group.map(scale)) } : scale(one),
  );
}

export async function countOf(index: Index, terms: PlannedTerm[]): Promise<number> {
  const counts = await Promise.all(terms.map(({ term, prefix }) => index.count(term, prefix)));
  return counts.reduce((sum, count) => sum + count, 0);
}

export async function readingOf(index: Index, terms: PlannedTerm[], label?: string): Promise<WordReading> {
  return { alternatives: terms, label, pages: await countOf(index, terms) };
}

export const isIndexed = ({ pages }: WordReading): boolean => pages > 0;

export function pagesOf(readings: WordReading[]): number {
  return readings.reduce((most, { pages, isSynonym }) => (isSynonym ? most : Math.max(most, pages)), 0);
}

/** A word's rarity multiplies all its readings. This factor keeps a common one from gaining by it. */
export const ownRarity = ({ pageCount }: Index, pages: number, pagesOfWord: number): number =>
  Math.min(rarity(pages, pageCount) / rarity(pagesOfWord, pageCount), 1);

export const alternativesOf = (readings: WordReading[]): PlannedWord["alternatives"] =>
  readings.flatMap(({ alternatives }) => alternatives);

export const choosesSite = ({ readings }: SoughtWord): boolean =>
  termsIn(alternativesOf(readings)).some(({ overrides }) => overrides);

/** Another word, with the capital letter of the one that it stands for. */
export function writtenLike(written: string, word: string): string {
  return /^\p{Lu}/u.test(written) ? word.replace(/^./u, (letter) => letter.toUpperCase()) : word;
}

/** Lets a download run ahead of its use. If it fails, it is tried again, and reported, when it is really needed. */
export function preload(download: Promise<unknown>): void {
  download.catch(() => {});
}

/** A synonym of several words is found where a page has them all, or has them as one. */
async function synonymReading(planning: Planning, text: string): Promise<WordReading> {
  const words = splitWords(text);
  const [whole = [], ...groups] = [words.join(""), ...words].map((word) => termsOf(planning, word));
  const [asOne = 0, ...counts] = await Promise.all([whole, ...groups].map((terms) => countOf(planning.index, terms)));
  const alternatives = words.length > 1 ? [...whole, { groups }] : whole;
  return { alternatives, label: text, pages: Math.max(asOne, Math.min(...counts)), isSynonym: true };
}

/** The synonyms of these neighbouring words. "gelbe Säcke" is "Gelber Sack" word by word, and "wlan" is "W-LAN" as a whole. */
async function synonymsOf({ index }: Planning, run: string[]): Promise<string[]> {
  const isSameWord = (a: string, b = ""): boolean =>
    index.manifest.fields.some((field) => stemOf(a, field, index.stemmers) === stemOf(b, field, index.stemmers));
  const isRun = (words: string[]): boolean =>
    words.length === run.length
      ? words.every((word, at) => isSameWord(word, run[at]))
      : foldUmlauts(words.join("")) === foldUmlauts(run.join(""));
  const { synonyms } = await relatedTo(index, run.join(""));
  return synonyms.flatMap(([text, ...others]) => (isRun(splitWords(text)) ? others : []));
}

/** A word such as "type", which far more pages in other languages have, is not worth downloading its German forms. */
const FOREIGN = { pages: 200, perGermanPage: 5 };

/**
 * The word as it stands, its other forms and its synonyms. `runs` are the stretches of the query that it is a part of.
 * The first reading is always there, the others only if some page has them.
 */
export async function readingsOf(
  planning: Planning,
  word: string,
  written: string,
  runs: string[][] = [[word]],
  options: TermOptions = {},
): Promise<WordReading[]> {
  const { index } = planning;
  async function otherForms(): Promise<WordReading[]> {
    const [, ...forms] = (await relatedTo(index, word)).forms.find(([stem]) => stem === germanStemOf(word)) ?? [];
    if (forms.length === 0) return [];
    const [anywhere, inGerman] = await Promise.all([
      countOf(index, termsOf(planning, word)),
      countOf(index, termsOf(planning, word, { fields: ["de"] })),
    ]);
    if (planning.language === "en" || anywhere > FOREIGN.pages + FOREIGN.perGermanPage * inGerman) return [];
    const asForm = { ...options, fields: ["de"], share: SHARE.otherForm };
    return Promise.all(
      forms.map((form) => readingOf(index, termsOf(planning, form, asForm), writtenLike(written, form))),
    );
  }
  async function synonyms(): Promise<WordReading[]> {
    const texts = new Set((await Promise.all(runs.map((run) => synonymsOf(planning, run)))).flat());
    return Promise.all(Array.from(texts, (text) => synonymReading(planning, text)));
  }
  const [own, forms, others] = await Promise.all([
    readingOf(index, termsOf(planning, word, options), written),
    otherForms(),
    synonyms(),
  ]);
  const lesser = others.map((other) => {
    const share = SHARE.synonym * ownRarity(index, other.pages, pagesOf([own, ...forms]));
    return { ...other, alternatives: scaled(other.alternatives, share) };
  });
  return [own, ...[...forms, ...lesser].filter(isIndexed)];
}
