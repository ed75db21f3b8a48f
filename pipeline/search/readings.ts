/** A reading is one way in which a page can have a word of the query: as typed, as a synonym, corrected, and so on. */
import { withoutParticles } from "../analysis/east-asian-parts.ts";
import { formMark, MARK, worthOf } from "../analysis/score.ts";
import { forEachWhole } from "../analysis/spellings.ts";
import { fold, siteWordTerm, stemOf, toTerm, wantedStems } from "../analysis/terms.ts";
import { SCORE, SENTENCE, SHARE } from "../analysis/weights.ts";
import { splitWords } from "../analysis/words.ts";
import { levelOf, marksOf } from "../index/postings.ts";
import type { Index } from "../index/reader.ts";
import { completionsOf } from "./lexicon.ts";
import type { CountPages, PlannedTerm, PlannedWord } from "./plan.ts";
import type { Query, QueryWord } from "./query.ts";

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

/** Lets a download run ahead of its use. If it fails, it is tried again, and reported, when it is really needed. */
export function preload(download: Promise<unknown>): void {
  download.catch(() => {});
}

// The readings by which a word finds pages that do not have it as it stands.

const COMPLETIONS = { words: 40, files: 4 };

/** The most frequent completions, as far as they need only a few downloads. */
export async function completions(planning: Planning, { word, written }: QueryWord): Promise<WordReading[]> {
  const { index } = planning;
  const files = new Set<number>();
  const readings = (await completionsOf(index, word)).slice(0, COMPLETIONS.words).flatMap((completion) => {
    const terms = termsOf(planning, completion, { share: SHARE.completion });
    const needed = terms.map(({ term }) => index.partOf(term));
    if (completion === word || (files.size >= COMPLETIONS.files && needed.some((file) => !files.has(file)))) return [];
    for (const file of needed) files.add(file);
    return readingOf(index, terms, writtenLike(written, completion));
  });
  return Promise.all(readings);
}

/** A word of a site's name counts for all its pages. Alone, it has the lowest level, below any page's own mention. */
export async function siteName({ index, language }: Planning, word: string, isAlone: boolean): Promise<WordReading[]> {
  const [term, highest] = [siteWordTerm(word), isAlone ? 1 : Infinity];
  const worth = (impact: number): number =>
    worthOf(Math.min(levelOf(impact), highest), MARK.forms | MARK.shortness, MARK.forms, Boolean(language));
  return [await readingOf(index, [{ term, worth, wholeSite: true }])].filter(isIndexed);
}

// Applies the operator's groups of synonyms to a query.

/** How many words of a query can stand for one member of a group. */
const MAX_RUN = 4;

/** For each word of the query, the other members of the groups that it belongs to, alone or with its neighbours. */
export function synonymsOf({ index }: Planning, words: QueryWord[]): Map<QueryWord, string[]> {
  const { fields, analysis } = index.manifest;
  const isSameWord = (a: string, b: string): boolean =>
    a[0] === b[0] && fields.some((field) => stemOf(a, field, index.stemmers) === stemOf(b, field, index.stemmers));
  // "gelbe Säcke" is "Gelber Sack" word by word, and "wlan" is "W-LAN" as a whole.
  const isSame = (a: string[], b: string[]): boolean =>
    a.length === b.length ? a.every((word, at) => isSameWord(word, b[at] ?? "")) : a.join("") === b.join("");
  const runs = words
    .flatMap((_, from) => words.slice(from, from + MAX_RUN).map((_, more) => words.slice(from, from + more + 1)))
    .map((run) => ({ run, texts: run.map(({ word }) => fold(word)) }));

  const synonyms = new Map<QueryWord, string[]>();
  for (const group of analysis.synonyms) {
    for (const member of group) {
      const sought = splitWords(member).map(fold);
      const others = group.filter((other) => other !== member);
      for (const word of runs.flatMap(({ run, texts }) => (isSame(sought, texts) ? run : []))) {
        synonyms.set(word, [...new Set([...(synonyms.get(word) ?? []), ...others])]);
      }
    }
  }
  return synonyms;
}

/** A synonym of several words is found where a page has them all, or has them as one. */
export async function synonym(planning: Planning, text: string): Promise<WordReading> {
  const words = splitWords(text);
  const [whole = [], ...groups] = [words.join(""), ...words].map((word) =>
    termsOf(planning, word, { share: SHARE.synonym }),
  );
  const [asOne = 0, ...counts] = await Promise.all([whole, ...groups].map((terms) => countOf(planning.index, terms)));
  const alternatives = words.length > 1 ? [...whole, { groups }] : whole;
  return { alternatives, labels: [text], pages: Math.max(asOne, Math.min(...counts)) };
}

// Neighbouring words of a query that a page may write as one: "Wi-Fi" and "wifi", "B 27" and "B27".

/** `factor` is what the joined word adds to the score of its pieces. */
export type Join = { pieces: QueryWord[]; reading: WordReading; factor: number };

const endOf = ({ index, written }: QueryWord): number => index + written.length;
const isNumber = ({ word }: QueryWord): boolean => /^\d/.test(word);

function mayJoin(text: string, first: QueryWord, second: QueryWord): boolean {
  if (first.quoted || isNumber(first) || !/^[ .-]?$/.test(text.slice(endOf(first), second.index))) return false;
  return isNumber(second) || !(first.stop || second.stop);
}

/** The joins that some page has. Their terms mostly lie in the same file as that of the first piece. */
export async function joinsOf(planning: Planning, { text, words }: Query): Promise<Join[]> {
  const runs: Omit<Join, "reading">[] = [];
  forEachWhole(text, (whole, start) => {
    const pieces = words.filter(({ index }) => index >= start && index < start + whole.length);
    if (pieces.length > 1) runs.push({ pieces, factor: SCORE.whole });
  });
  for (const [at, first] of words.entries()) {
    const second = words[at + 1];
    if (!second || planning.language || !mayJoin(text, first, second)) continue;
    if (runs.some(({ pieces }) => pieces.includes(first) && pieces.includes(second))) continue;
    runs.push({ pieces: [first, second], factor: SCORE.joined });
  }

  const joins = runs.map(async ({ pieces, factor }) => {
    const label = text.slice(pieces[0]?.index, Math.max(...pieces.map(endOf)));
    const terms = termsOf(planning, pieces.map(({ word }) => word).join(""), { share: SHARE.otherForm });
    return { pieces, factor: factor / SHARE.otherForm, reading: await readingOf(planning.index, terms, label) };
  });
  return (await Promise.all(joins)).filter(({ reading }) => isIndexed(reading));
}
