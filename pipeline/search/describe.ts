/** Shows why a page matched: marks in its title and excerpt, the words that it lacks, and those that it has elsewhere. */

import { formMark, MARK } from "../analysis/score.ts";
import { camelPieces, forEachWhole } from "../analysis/spellings.ts";
import { fieldOf, fold, foldUmlauts, type Stemmers, stemOf, stemOfTerm, stemsOf } from "../analysis/terms.ts";
import { forEachWord, splitWords } from "../analysis/words.ts";
import type { StoredPage } from "../index/stored-pages.ts";
import { longerWordsOf } from "./lexicon.ts";
import type { PlannedWord } from "./plan.ts";
import { countOf, type Planning, type SoughtWord, termsOf, toPlannedWord, type WordReading } from "./readings.ts";
import type { SearchResult, TextPart } from "./types.ts";

// Finds the words of a query in a title or an excerpt.

/** The stems of a word in one field. With `asParts`, the page is known to have one of them, perhaps within a longer word. */
export type Marking = { field: string; stemmers: Stemmers; stems: Set<string>; asParts: boolean };

export type Stretch = [start: number, end: number];

const MIN_REST_LENGTH = 3;

/** The browser has no dictionary to split a word with, so a stem counts wherever another word would fit beside it. */
export function hasPart(word: string, stem: string, field: string): boolean {
  if (/[^a-z0-9]/.test(stem)) return fold(word).includes(stem);
  if (field !== "de" || stem.length < MIN_REST_LENGTH) return false;
  const folded = foldUmlauts(word);
  return (
    (folded.startsWith(stem) && folded.length >= stem.length + MIN_REST_LENGTH) ||
    folded.includes(stem, MIN_REST_LENGTH)
  );
}

export function stretchesOf(text: string, { field, stemmers, stems, asParts }: Marking): Stretch[] {
  const isForm = (word: string): boolean => stemsOf(word, field, stemmers).some((stem) => stems.has(stem));
  const matches = (word: string): boolean =>
    isForm(word) || (asParts && [...stems].some((stem) => hasPart(word, stem, field)));
  const stretches: Stretch[] = [];
  forEachWord(text, (written, index) => {
    if (splitWords(written).some(matches) || camelPieces(written).some(isForm))
      stretches.push([index, index + written.length]);
  });
  forEachWhole(text, (whole, index) => {
    if (isForm(whole)) stretches.push([index, index + whole.length]);
  });
  return stretches;
}

/** Cuts a text into marked and unmarked parts. The stretches may overlap. */
export function toParts(text: string, stretches: Stretch[]): TextPart[] {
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

// A text fragment matches whole words only, and the index knows only a word's stem and the kinds of its endings.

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

/** Compounds around a word. Where none has it as it was typed, its stem will do: "Kirschkuchen" for "Kirsche". */
function compoundsOf(word: string, { field, stemmers }: Marking, spellings: string[]): string[] {
  const stem = stemOf(word, field, stemmers);
  const compounds = spellings.filter((other) => hasPart(other, stem, field));
  const asTyped = compounds.filter((other) => other.includes(word));
  return asTyped.length > 0 ? asTyped : compounds;
}

/** The forms of a word that agree with a page's marks, taken from the index's words or else guessed. */
function formsOf(word: string, forms: number, { field, stemmers }: Marking, spellings: string[]): string[] {
  const stem = stemOf(word, field, stemmers);
  const wanted = forms & formMark(word, stem) || forms;
  const agrees = (other: string): boolean =>
    stemOf(other, field, stemmers) === stem && (wanted & formMark(other, stem)) !== 0;
  const known = [word, ...spellings].filter(agrees);
  if (known.length > 0) return known;
  // Fragments ignore accents, so "hauser" finds "Häuser".
  const bases = [0, 1, 2, 3].map((cut) => word.slice(0, word.length - cut));
  return bases.flatMap((base) => ENDINGS[field]?.map((ending) => base + ending) ?? []).filter(agrees);
}

/** The spellings that a page may have for a word. `forms` are the page's marks for it. */
export function jumpTargets(label: string, forms: number, marking: Marking, spellings: string[]): string[] {
  const words = splitWords(label);
  const [word] = words;
  if (!word || words.length > 1) return [label, words.join("")];
  const targets = new Set(forms ? formsOf(word, forms, marking, spellings) : compoundsOf(word, marking, spellings));
  if (targets.size === 0) return [label];
  return [...targets].slice(0, MAX_TARGETS).map((target) => (target === word ? label : target));
}

/** `has` and `marks` tell of each word of the plan whether and how the page has it. */
export type Describe = (
  page: StoredPage,
  has: boolean[],
  marks: number[],
) => Promise<Pick<SearchResult, "title" | "excerpt" | "missing" | "alsoOnPage" | "jumpTo">>;

/** Of a word's many completions, only the first are named. */
const MAX_PROBES = 5;

const isCombination = ({ alternatives }: WordReading): boolean =>
  alternatives.some((alternative) => "groups" in alternative);

function stemsIn(readings: WordReading[], field: string): Set<string> {
  const terms = readings
    .flatMap(({ alternatives }) => alternatives)
    .flatMap((alternative) => ("groups" in alternative ? alternative.groups.flat() : [alternative]));
  return new Set(terms.flatMap(({ term, scoreOnly }) => (scoreOnly ? [] : (stemOfTerm(term, field) ?? []))));
}

/** The words of a reading that a page has, but that the visitor does not see in the result. */
function unseenLabels(page: StoredPage, reading: WordReading, forms: number, marking: Marking): string[] {
  const { field, stemmers } = marking;
  const place = foldUmlauts(`${page.url} ${page.site.name}`.toLowerCase());
  return reading.labels.filter((label) => {
    // The address and the site's name set no mark of a form, and their words are not on the page.
    if (!forms && !isCombination(reading) && place.includes(foldUmlauts(label.toLowerCase()))) return false;
    const stems = new Set(splitWords(label).map((word) => stemOf(word, field, stemmers)));
    return stretchesOf(`${page.title}\n${page.excerpt}`, { ...marking, stems }).length === 0;
  });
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
  const probeFor = (reading: WordReading): number =>
    firstProbe + probes.push(toPlannedWord({ readings: [reading], need: "optional" })) - 1;
  const described = words.flatMap((word, at) => {
    if (word.need === "optional") return [];
    const named = word.readings.filter(({ labels }) => labels.length > 0).slice(0, MAX_PROBES);
    const places = named.map((reading) => ({ reading, at: word.readings.length === 1 ? at : probeFor(reading) }));
    return { word, at, places, spellings: spellingsAround(planning, word.word) };
  });

  const describe: Describe = async (page, has, marks) => {
    const field = fieldOf(page.language, stemmers);
    const matches = described.map(({ word, at, places, spellings }) => {
      const found = places.find((place) => has[place.at]);
      const isShown = ((marks[at] ?? 0) & MARK.shown) !== 0;
      const asParts = isShown || (found !== undefined && isCombination(found.reading));
      const marking: Marking = { field, stemmers, stems: stemsIn(word.readings, field), asParts };
      const forms = found ? (marks[found.at] ?? 0) & MARK.forms : 0;
      const unseen = found && !isShown ? unseenLabels(page, found.reading, forms, marking) : [];
      return { marking, forms, unseen, spellings };
    });
    const marked = (text: string) =>
      toParts(
        text,
        matches.flatMap(({ marking }) => stretchesOf(text, marking)),
      );
    const elsewhere = matches.filter(({ unseen }) => unseen.length > 0);
    // The spelling of a whole word is surer than that of a compound around it.
    const first = elsewhere.find(({ forms }) => forms) ?? elsewhere[0];
    return {
      title: marked(page.title),
      excerpt: marked(page.excerpt),
      missing: described.filter(({ at }) => !has[at]).map(({ word }) => word.correction ?? word.written),
      alsoOnPage: [...new Set(matches.flatMap(({ unseen }) => unseen))],
      jumpTo: first?.unseen[0] ? jumpTargets(first.unseen[0], first.forms, first.marking, await first.spellings) : [],
    };
  };
  return { probes, describe };
}
