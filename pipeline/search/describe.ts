/** Shows why a page matched: marks in its title and excerpt, the words that it lacks, and those that it has elsewhere. */

import { formMark, MARK } from "../analysis/score.ts";
import { camelPieces, forEachWhole } from "../analysis/spellings.ts";
import { fieldOf, fold, foldUmlauts, type Stemmers, stemOf, stemOfTerm, stemsOf } from "../analysis/terms.ts";
import { forEachWord, splitWords } from "../analysis/words.ts";
import type { StoredPage } from "../index/stored-pages.ts";
import type { WordScores } from "./judge.ts";
import { longerWordsOf } from "./lexicon.ts";
import type { PlannedWord } from "./plan.ts";
import {
  alternativesOf,
  countOf,
  type Planning,
  type SoughtWord,
  termsIn,
  termsOf,
  type WordReading,
  writtenLike,
} from "./readings.ts";
import type { SearchResult, TextPart } from "./types.ts";

// Finds the words of a query in a title or an excerpt.

/** The stems of a word in one field. With `asParts`, the page is known to have one of them, perhaps within a longer word. */
type Marking = { field: string; stemmers: Stemmers; stems: Set<string>; asParts: boolean };

type Stretch = [start: number, end: number];

const MIN_REST_LENGTH = 3;

/** The browser has no dictionary to split a word with, so a stem counts wherever another word would fit beside it. */
function hasPart(word: string, stem: string, field: string): boolean {
  if (/[^a-z0-9]/.test(stem)) return fold(word).includes(stem);
  if (field !== "de" || stem.length < MIN_REST_LENGTH) return false;
  const folded = foldUmlauts(word);
  return (
    (folded.startsWith(stem) && folded.length >= stem.length + MIN_REST_LENGTH) ||
    folded.includes(stem, MIN_REST_LENGTH)
  );
}

function stretchesOf(text: string, { field, stemmers, stems, asParts }: Marking): Stretch[] {
  const isForm = (word: string): boolean => stemsOf(word, field, stemmers).some((stem) => stems.has(stem));
  const matches = (word: string): boolean =>
    isForm(word) || (asParts && [...stems].some((stem) => hasPart(word, stem, field)));
  const stretches: Stretch[] = [];
  forEachWord(text, (written, index) => {
    if (splitWords(written).some(matches) || camelPieces(written).some(isForm))
      stretches.push([index, index + written.length]);
  });
  forEachWhole(text, (whole, start, end) => {
    if (isForm(whole)) stretches.push([start, end]);
  });
  return stretches;
}

/** Cuts a text into marked and unmarked parts. The stretches may overlap. */
function toParts(text: string, stretches: Stretch[]): TextPart[] {
  const parts: TextPart[] = [];
  let done = 0;
  for (const [start, end] of [...stretches].sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    parts.push({ text: text.slice(done, from), marked: false }, { text: text.slice(from, end), marked: true });
    done = end;
  }
  parts.push({ text: text.slice(done), marked: false });
  return parts.filter((part) => part.text !== "");
}

type Description = Pick<
  SearchResult,
  "title" | "excerpt" | "missing" | "onlyParts" | "alsoOnPage" | "jumpTo" | "isCompleted"
>;

/** `known` tells of each word of the plan whether and how the page has it. */
export type Describe = (page: Promise<StoredPage>, known: WordScores) => Promise<Description>;

/** Of a word's many completions and synonyms, only the first are named. */
const MAX_PROBES = 12;
const MAX_TARGETS = 6;
const MAX_SPELLINGS = 60;
/** Up to this many pages, the files of the word lists are small. */
const SMALL_INDEX = 20_000;
const ENDINGS: Record<string, string[]> = {
  de: ["", "e", "en", "er", "es", "s", "n", "ern", "em", "ung"],
  en: ["", "e", "s", "es", "ed", "ing", "y", "ies"],
};

/**
 * The German words of the index that begin or end with this one, where they are cheap to load. They load beside
 * the results' own files. Without them a link only jumps less often, so a failure is passed over.
 */
export async function spellingsAround(planning: Planning, word: string): Promise<string[]> {
  const { index } = planning;
  if (!index.stemmers.de || planning.language || index.pageCount > SMALL_INDEX) return [];
  try {
    const isGerman = (await countOf(index, termsOf(planning, word, { fields: ["de"] }))) > 0;
    return isGerman ? (await longerWordsOf(index, word)).slice(0, MAX_SPELLINGS) : [];
  } catch {
    return [];
  }
}

/** How a page writes a word. `name` is missing where the index cannot tell, and `targets` are all that it may be. */
type Spelling = { name?: string; targets: string[] };

/** The index knows a word's stem and the kinds of its endings. `forms` are the page's marks for those. */
function wholeWord(word: string, forms: number, { field, stemmers }: Marking, spellings: string[]): Spelling {
  const stem = stemOf(word, field, stemmers);
  const wanted = forms & formMark(word, stem) || forms;
  const agrees = (other: string): boolean =>
    stemOf(other, field, stemmers) === stem && (wanted & formMark(other, stem)) !== 0;
  const known = [...new Set([...spellings.filter((other) => other === word), ...spellings])].filter(agrees);
  // Of "anmelden" and "Anmeldung" the page may have either. "Kalender" is there even if it has "Kalendern".
  const shared = known.find((start) => known.every((other) => other.startsWith(start)));
  if (known.length > 0) return { name: shared, targets: known };
  if (agrees(word)) return { name: word, targets: [word] };
  // A text fragment ignores accents, so a guessed "hauser" finds "Häuser".
  const bases = [0, 1, 2, 3].map((cut) => word.slice(0, word.length - cut));
  const targets = [...new Set(bases.flatMap((base) => ENDINGS[field]?.map((ending) => base + ending) ?? []))].filter(
    agrees,
  );
  return { name: targets.find((target) => word.startsWith(target) && target === fold(target)), targets };
}

/** Compounds around a word. Where none has it as it was typed, its stem will do: "Kirschkuchen" for "Kirsche". */
function withinCompound(word: string, { field, stemmers }: Marking, spellings: string[]): Spelling {
  const stem = stemOf(word, field, stemmers);
  const compounds = spellings.filter((other) => hasPart(other, stem, field) && stemOf(other, field, stemmers) !== stem);
  const asTyped = compounds.filter((other) => other.includes(word));
  const isInAll = foldUmlauts(word) === stem || (asTyped.length > 0 && asTyped.length === compounds.length);
  const name = compounds.length === 1 ? compounds[0] : isInAll ? word : undefined;
  return { name, targets: asTyped.length > 0 ? asTyped : compounds };
}

function spellingOf(
  label: string,
  forms: number,
  marking: Marking,
  spellings: string[],
): Spelling & { isWhole?: boolean } {
  const words = splitWords(label);
  const [word] = words;
  if (!word || words.length > 1) return { name: label, targets: [label, words.join("")] };
  const { name, targets } = forms
    ? wholeWord(word, forms, marking, spellings)
    : withinCompound(word, marking, spellings);
  const asLabel = (text: string): string => (text === word ? label : text);
  return {
    isWhole: forms > 0,
    name: name && writtenLike(label, asLabel(name)),
    targets: targets.length > 0 ? targets.slice(0, MAX_TARGETS).map(asLabel) : [label],
  };
}

/** Whether the visitor sees the word in the result, or it stands only in the address or the site's name, which set no mark of a form. */
function isInSight(page: StoredPage, label: string, forms: number, marking: Marking): boolean {
  const stems = new Set(splitWords(label).map((word) => stemOf(word, marking.field, marking.stemmers)));
  if (stretchesOf(`${page.title}\n${page.excerpt}`, { ...marking, stems }).length > 0) return true;
  const place = foldUmlauts(`${page.url} ${page.site.name}`.toLowerCase());
  return !forms && [...stems].every((stem) => place.includes(stem));
}

/**
 * `words` come first in the plan, and the probes go into it from `firstProbe` on. A probe adds nothing to the score. It
 * tells whether a page has one of a word's readings.
 */
export function describer(
  planning: Planning,
  words: SoughtWord[],
  firstProbe: number,
): { probes: PlannedWord[]; describe: Describe } {
  const { stemmers } = planning.index;
  const probes: PlannedWord[] = [];
  const probeFor = (readings: WordReading[]): number =>
    firstProbe + probes.push({ alternatives: alternativesOf(readings), need: "optional" }) - 1;
  const probed = (readings: WordReading[]) =>
    readings
      .flatMap((reading) => (reading.label ? { label: reading.label, reading } : []))
      .slice(0, MAX_PROBES)
      .map(({ label, reading }) => ({ label, at: probeFor([reading]) }));
  const described = words.flatMap((word, at) => {
    if (word.need === "optional") return [];
    const { readings, halves } = word;
    const isPlain = readings.length === 1 && halves.length === 0;
    const finished = readings.filter(({ isCompletion }) => !isCompletion);
    return {
      word,
      at,
      atWhole: isPlain ? at : probeFor(readings),
      atFinished: finished.length < readings.length ? probeFor(finished) : at,
      wholes: isPlain ? [{ label: word.written, at }] : probed(readings),
      halves: probed(halves),
      terms: termsIn(alternativesOf([...readings, ...halves])).filter(({ scoreOnly }) => !scoreOnly),
    };
  });

  const describe: Describe = async (loading, { has, marks }) => {
    const isShown = (at: number): boolean => ((marks[at] ?? 0) & MARK.shown) !== 0;
    const matching = described.map(async ({ at, atWhole, wholes, halves, terms }) => {
      const present = (has[atWhole] ? wholes : halves).filter((probe) => has[probe.at]);
      const found = has[atWhole] ? present.slice(0, isShown(at) ? 0 : 1) : present;
      // The word lists load beside the page.
      const [listed, second] = has[atWhole] && found[0] ? splitWords(found[0].label) : [];
      const [page, spellings] = await Promise.all([
        loading,
        listed && !second ? spellingsAround(planning, listed) : [],
      ]);
      const field = fieldOf(page.language, stemmers);
      const stems = new Set(terms.flatMap(({ term }) => stemOfTerm(term, field) ?? []));
      const marking = { field, stemmers, stems, asParts: isShown(at) || present.some((probe) => isShown(probe.at)) };
      const unseen = found.flatMap(({ label, at }) => {
        const forms = (marks[at] ?? 0) & MARK.forms;
        return isShown(at) || isInSight(page, label, forms, marking)
          ? []
          : spellingOf(label, forms, marking, spellings);
      });
      return { marking, unseen, parts: has[at] ? [] : found.map(({ label }) => label) };
    });
    const [page, ...matches] = await Promise.all([loading, ...matching]);
    const marked = (text: string) =>
      toParts(
        text,
        matches.flatMap(({ marking }) => stretchesOf(text, marking)),
      );
    const unseen = matches.flatMap(({ unseen }) => unseen);
    return {
      title: marked(page.title),
      excerpt: marked(page.excerpt),
      missing: described.filter(({ at }) => !has[at]).map(({ word }) => word.written),
      onlyParts: [...new Set(matches.flatMap(({ parts }) => parts))],
      alsoOnPage: [
        ...new Set(
          matches.flatMap(({ unseen, parts }) => (parts.length > 0 ? [] : unseen.flatMap(({ name }) => name ?? []))),
        ),
      ],
      // The spelling of a whole word is surer than that of a compound around it.
      jumpTo: (unseen.find(({ isWhole }) => isWhole) ?? unseen[0])?.targets ?? [],
      isCompleted: described.some(({ at, atFinished }) => has[at] && !has[atFinished]),
    };
  };
  return { probes, describe };
}
