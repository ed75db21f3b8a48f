/** Rules for a query that is a sentence. Its words were chosen to be understood, not to be found on a page. */
import { HOMOGRAPHS, stopLanguages, TELLING } from "../analysis/stop-words.ts";
import { fold, stemOf } from "../analysis/terms.ts";
import { SENTENCE } from "../analysis/weights.ts";
import type { Query, QueryWord } from "./query.ts";
import { countOf, ownRarity, type Planning, pagesOf, type SoughtWord, scaled, termsOf } from "./readings.ts";

/** Wordings that say what sort of answer is wanted. Elsewhere, as in "sort a list", their words are the topic. */
const FRAMING: Record<string, RegExp> = {
  de: /\b(welche[mnrs]?|eine) (arten|art|begriff|namen?)\b|\b(lautete?( der name)?|heißen|heißt|hieß|nennt|genannt)(?!\p{L})/giu,
  en: /\b(what|which|is|was|are|were)( an?| the| one| another)? (kind|name|sort|term|type)s? (of|for)\b|\b(called|named)\b/gi,
};

/** Makes stop words of those that only frame a question, as in "What kind of cloud is this?" */
export function withoutFraming({ text, words }: Query, language: string): QueryWord[] {
  const pattern = FRAMING[language];
  const frames = pattern ? [...text.matchAll(pattern)] : [];
  const isFraming = ({ index, quoted }: QueryWord): boolean =>
    !quoted && frames.some((frame) => index >= frame.index && index < frame.index + frame[0].length);
  return words.map((word) => (isFraming(word) ? { ...word, stop: true } : word));
}

/** Names, numbers and German nouns carry a sentence's topic. */
export function emphasisOf({ written, index }: QueryWord): number {
  return index > 0 && /^[\p{Lu}\d]/u.test(written) ? SENTENCE.capitalised : 1;
}

/** In a sentence, most stop words would be the largest downloads and change little. In "for loop" they matter. */
export function stopWordFields({ index, language }: Planning, word: string): string[] {
  const [{ fields }, stopIn] = [index.manifest, stopLanguages(word)];
  if (language && (stopIn.includes(language) || stopIn.length === 0)) {
    return fields.filter((field) => field === language && TELLING.has(fold(word)));
  }
  return HOMOGRAPHS.has(word) ? fields.filter((field) => !stopIn.includes(field)) : fields;
}

const SIMILAR = { minLetters: 5, freeLetters: 4 };

/** Stemmers keep "demonstrieren" and "Demonstration" apart. Such a word adds to a page's score, but is still missing. */
export async function addSimilarWords(planning: Planning, word: SoughtWord): Promise<void> {
  const { index, language } = planning;
  if (!language || !index.stemmers[language]) return;
  const stem = stemOf(word.word, language, index.stemmers);
  if (stem.length < SIMILAR.minLetters) return;
  const prefix = stem.slice(0, Math.max(SIMILAR.minLetters, stem.length - SIMILAR.freeLetters));
  const terms = termsOf(planning, word.word, { fields: [language] }).map((term) => ({
    ...term,
    prefix,
    scoreOnly: true,
  }));
  const share = SENTENCE.similar * ownRarity(index, await countOf(index, terms), pagesOf(word.readings));
  word.readings.push({ alternatives: scaled(terms, share), pages: 0 });
}
