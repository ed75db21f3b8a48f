import { partsOf } from "../analysis/compounds.ts";
import { FIELD, fieldOf, type Stemmers, termOf, toTerm } from "../analysis/terms.ts";
import { forEachWord, splitWords } from "../analysis/words.ts";
import type { TextPart } from "./types.ts";

/** Cuts a title or an excerpt into parts, and marks the words that are indexed under one of the terms. */
export function markMatches(text: string, language: string, terms: Set<string>, stemmers: Stemmers): TextPart[] {
  const field = fieldOf(language, stemmers);
  const german = field === "de" ? stemmers.de : undefined;
  const isWantedPart = (stem: string): boolean => terms.has(toTerm(stem, FIELD.compoundPart));
  const matches = (word: string): boolean =>
    terms.has(termOf(word, field, stemmers)) || (german !== undefined && partsOf(word, german, isWantedPart).size > 0);

  const parts: TextPart[] = [];
  let end = 0;
  forEachWord(text, (written, index) => {
    if (!splitWords(written).some(matches)) return;
    parts.push({ text: text.slice(end, index), marked: false }, { text: written, marked: true });
    end = index + written.length;
  });
  parts.push({ text: text.slice(end), marked: false });
  return parts.filter((part) => part.text !== "");
}
