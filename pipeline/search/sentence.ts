/** Rules for a query that is a sentence. Its words were chosen to be understood, not to be found on a page. */
import { rarity } from "../analysis/score.ts";
import { stemOf } from "../analysis/terms.ts";
import { SENTENCE } from "../analysis/weights.ts";
import type { Query, QueryWord } from "./query.ts";
import { countOf, type Planning, pagesOf, type SoughtWord, termsOf, type WordReading } from "./readings.ts";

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

const RELATED = { minLetters: 5, freeLetters: 4 };

/** Stemmers keep "demonstrieren" and "Demonstration" apart. Such a word adds to a page's score, but is still missing. */
export async function relatedWords(planning: Planning, word: SoughtWord): Promise<WordReading[]> {
  const { index, language } = planning;
  if (!language || !index.stemmers[language]) return [];
  const stem = stemOf(word.word, language, index.stemmers);
  if (stem.length < RELATED.minLetters) return [];
  const prefix = stem.slice(0, Math.max(RELATED.minLetters, stem.length - RELATED.freeLetters));
  const termsWith = (share: number) =>
    termsOf(planning, word.word, { fields: [language], share }).map((term) => ({ ...term, prefix, scoreOnly: true }));
  // Common relatives of a rare word must not borrow its rarity.
  const ownRarity =
    rarity(await countOf(index, termsWith(1)), index.pageCount) / rarity(pagesOf(word), index.pageCount);
  return [{ alternatives: termsWith(SENTENCE.related * Math.min(ownRarity, 1)), labels: [], pages: 0 }];
}
