/** A text fragment matches whole words only, and the index knows only a word's stem and the kinds of its endings. */
import { formMark } from "../analysis/score.ts";
import { stemOf } from "../analysis/terms.ts";
import { splitWords } from "../analysis/words.ts";
import { hasPart, type Marking } from "./mark.ts";

const MAX_TARGETS = 6;
const MAX_LISTED = 60;
const ENDINGS: Record<string, string[]> = {
  de: ["", "e", "en", "er", "es", "s", "n", "ern", "em", "ung"],
  en: ["", "e", "s", "es", "ed", "ing", "y", "ies"],
};

/** The spellings that a page may have for a word. `forms` are the page's marks for it, and `longer` the index's words around it. */
export async function jumpTargets(
  label: string,
  forms: number,
  { field, stemmers }: Marking,
  longer: Promise<string[]> | undefined,
): Promise<string[]> {
  const words = splitWords(label);
  const [word] = words;
  if (!word || words.length > 1) return label.includes(" + ") ? label.split(" + ") : [label, words.join("")];
  const stem = stemOf(word, field, stemmers);
  const isPossible = (other: string): boolean =>
    forms
      ? stemOf(other, field, stemmers) === stem && (forms & formMark(other, stem)) !== 0
      : hasPart(other, stem, field);
  if (forms && isPossible(word) && word.length <= stem.length) return [label];

  const listed = (await longer)?.slice(0, MAX_LISTED).filter(isPossible) ?? [];
  const guesses = [stem, stem.slice(0, -1)].flatMap((base) => ENDINGS[field]?.map((ending) => base + ending) ?? []);
  const others = listed.length > 0 ? listed : guesses.filter(isPossible);
  const typed = isPossible(word) || others.length === 0 ? [label] : [];
  return [...typed, ...new Set(others.filter((other) => other !== word))].slice(0, MAX_TARGETS);
}
