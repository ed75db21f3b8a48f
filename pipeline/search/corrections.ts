/** Finds what a mistyped word was meant to be. A real word is never replaced: another one is at most offered. */
import { distance } from "fastest-levenshtein";
import { germanHalves, isCommonLastPart } from "../analysis/compounds.ts";
import { DICTIONARY_LANGUAGES, type DictionaryLanguage, inflectedEntry } from "../analysis/dictionary.ts";
import { stopLanguages } from "../analysis/stop-words.ts";
import { fold } from "../analysis/terms.ts";
import type { Index } from "../index/reader.ts";
import type { ListedWord } from "../index/word-lists.ts";
import { dictionaryFor, neighboursOf } from "./lexicon.ts";
import type { PlannedWord } from "./plan.ts";
import {
  alternativesOf,
  countOf,
  type Planning,
  readingsOf,
  type SoughtWord,
  termsOf,
  writtenLike,
} from "./readings.ts";
import { siteReadings } from "./site-words.ts";

const TYPO = { minLength: 4, twoEditsFrom: 8 };
/** A word that was left unfinished counts as this many edits. */
const UNFINISHED = 1.5;
/** Each costs a round trip. The later ones are tried only where a filter rules out the first. */
const MAX_CANDIDATES = 5;
const MAX_RIVALS = 3;
/** A word that one page has is taken for a typo only of a real word, or of a long one that this many pages have. */
const MANY_PAGES = 5;
/** Very short, or with a capital inside. A page that has such a word means it. */
const NAME_OR_ABBREVIATION = /^.{0,4}$|.\p{Lu}/u;

/** Without `isSure`, it is only offered. With `isOnOnePage`, the typed word is still searched. */
export type Correction = { word: string; isSure: boolean; isOnOnePage: boolean };

/** Levenshtein distance, with two neighbouring letters swapped counting as one edit. */
function edits(typed: string, word: string): number {
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  const swapped = typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  return Math.min(distance(typed, word), 1 + distance(swapped, word));
}

type NearWord = ListedWord & { edits: number };

/** Those with the fewest edits first, and of those the most frequent. */
function nearest(typed: string, words: ListedWord[], allowed: number, mayBeUnfinished: boolean): NearWord[] {
  const folded = fold(typed);
  function editsTo(word: string): number {
    const isClose = Math.abs(word.length - typed.length) <= allowed + 1;
    const count = isClose ? Math.min(edits(typed, word), edits(folded, fold(word))) : Infinity;
    return Math.min(
      count <= allowed ? count : Infinity,
      mayBeUnfinished && fold(word).startsWith(folded) ? UNFINISHED : Infinity,
    );
  }
  const near = words
    .filter(({ word }) => word.length >= TYPO.minLength && !/\d/.test(word))
    .map((listed) => ({ ...listed, edits: editsTo(listed.word) }))
    .filter(({ word, edits }) => edits > 0 && edits < Infinity && stopLanguages(word).length === 0)
    .sort((a, b) => a.edits - b.edits || b.frequency - a.frequency || a.word.length - b.word.length);
  return [...new Map(near.map((listed) => [listed.word, listed])).values()];
}

async function isWordOf(index: Index, language: DictionaryLanguage, word: string): Promise<boolean> {
  const folded = fold(word);
  const dictionary = await dictionaryFor(index, language, [folded]);
  if (inflectedEntry(folded, language, dictionary)) return true;
  const ends = language === "de" ? germanHalves(folded, dictionary).map(([, end]) => end) : [];
  const withEnds = await dictionaryFor(index, language, ends);
  return ends.some((end) => isCommonLastPart(end, withEnds));
}

async function isRealWord(index: Index, word: string, fields: string[] | undefined): Promise<boolean> {
  const languages = DICTIONARY_LANGUAGES.filter((language) => fields?.includes(language) ?? true);
  return (await Promise.all(languages.map((language) => isWordOf(index, language, word)))).includes(true);
}

/**
 * The first of the words that more pages pass the filters with than with the typed one. Of equally near words, one that
 * stands on a page with the `others` of the query comes first.
 */
async function bestOf(
  planning: Planning,
  near: NearWord[],
  typedPages: number,
  others: PlannedWord[],
): Promise<(ListedWord & { pages: number }) | undefined> {
  async function pagesWith({ word }: ListedWord, beside: PlannedWord[]): Promise<number> {
    const readings = await Promise.all([readingsOf(planning, word, word), siteReadings(planning, word, "one")]);
    return planning.countPages(
      [{ alternatives: alternativesOf(readings.flat()), need: "wanted" }, ...beside],
      MANY_PAGES,
    );
  }
  const words = near.slice(0, typedPages === 0 ? MAX_CANDIDATES : 1);
  const rivals = others.length > 0 ? words.filter(({ edits }) => edits === words[0]?.edits).slice(0, MAX_RIVALS) : [];
  const together = rivals.length > 1 ? await Promise.all(rivals.map((rival) => pagesWith(rival, others))) : [];
  for (const listed of new Set([...rivals.filter((_, at) => together[at]), ...words])) {
    const pages = await pagesWith(listed, []);
    if (pages > typedPages) return { ...listed, pages };
  }
  return undefined;
}

/**
 * The correction of a word that at most one page has, among the pages that pass the filters. `fields` are those of the
 * languages that the filters allow: with "lang:de", the English "Diagram" is a typo.
 */
export async function correctionOf(
  planning: Planning,
  sought: SoughtWord,
  others: PlannedWord[],
  fields?: string[],
): Promise<Correction | undefined> {
  const { index, countPages } = planning;
  const { word, written } = sought;
  if (word.length < TYPO.minLength || !/^\p{L}+$/u.test(word)) return undefined;
  const [passing, anywhere] = await Promise.all([
    countPages([{ alternatives: alternativesOf(sought.readings), need: "wanted" }], 2),
    countOf(index, termsOf(planning, word, { fields })),
  ]);
  const isOnOnePage = passing === 1 && anywhere === 1 && !NAME_OR_ABBREVIATION.test(written);
  if (passing > 0 && !isOnOnePage) return undefined;

  const [isReal, neighbours] = await Promise.all([isRealWord(index, word, fields), neighboursOf(index, word)]);
  if (isOnOnePage && isReal) return undefined;
  const allowed = word.length >= TYPO.twoEditsFrom && !isOnOnePage && !isReal ? 2 : 1;
  const best = await bestOf(planning, nearest(word, neighbours, allowed, !isOnOnePage && !isReal), passing, others);
  if (!best) return undefined;
  const isWellKnown = best.pages >= MANY_PAGES && word.length >= TYPO.twoEditsFrom;
  if (isOnOnePage && !isWellKnown && !(await isRealWord(index, best.word, fields))) return undefined;
  // Without a dictionary of the correction's language, the typed word may be a real one of that language.
  const isSure = !isReal && anywhere <= 1 && best.checkable;
  return { word: writtenLike(written, best.word), isSure, isOnOnePage };
}
