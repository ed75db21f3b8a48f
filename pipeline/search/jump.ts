/** A text fragment matches whole words only, and the index knows only a word's stem and the kinds of its endings. */
import { formMark } from "../analysis/score.ts";
import { stemOf } from "../analysis/terms.ts";
import { splitWords } from "../analysis/words.ts";
import { longerWordsOf } from "./lexicon.ts";
import { hasPart, type Marking } from "./mark.ts";
import { countOf, type Planning, termsOf } from "./readings.ts";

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
