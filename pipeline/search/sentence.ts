import { stemOf, toTerm } from "../analysis/terms.ts";
import { RANKING } from "../analysis/weights.ts";
import { FOUND, scoreOf } from "../index/format.ts";
import type { Index } from "../index/reader.ts";
import { type Match, rarity, record } from "./match.ts";
import type { Query, QueryWord } from "./query.ts";

/** Rules for a query that is a sentence. Its words were chosen to be understood, not to be found on a page. */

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
  return index > 0 && /^[\p{Lu}\d]/u.test(written) ? RANKING.capitalised : 1;
}

const RELATED = { minLetters: 5, freeLetters: 4 };

/** Stemmers keep "demonstrieren" and "Demonstration" apart. Such a word adds to a page's score, but is still missing. */
export async function addRelatedWords(index: Index, match: Match, word: string, language: string): Promise<void> {
  const stem = stemOf(word, language, index.stemmers);
  if (stem.length < RELATED.minLetters) return;
  const prefix = stem.slice(0, Math.max(RELATED.minLetters, stem.length - RELATED.freeLetters));
  const { pages, impacts } = await index.postingsNear(prefix, toTerm(stem, language));
  // Common relatives of a rare word must not borrow its rarity.
  const share = RANKING.related * Math.min(rarity(index, pages.length) / rarity(index, match.pageCount), 1);
  for (const [at, page] of pages.entries()) record(match, page, scoreOf(impacts[at] ?? 0) * share, FOUND.no);
}

/** A sentence often has sound words that are on no page. A correction has to share a page with half of the others. */
export function fitsSentence(correction: Match, words: Match[]): boolean {
  const known = words.filter(({ pageCount }) => pageCount > 0);
  return correction.found.some(
    (found, page) => found && known.filter((other) => other.found[page]).length >= known.length / 2,
  );
}
