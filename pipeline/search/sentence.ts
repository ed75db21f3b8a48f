import { FOUND, scoreOf } from "./format.ts";
import { type Match, rarity, record } from "./match.ts";
import type { QueryWord } from "./query.ts";
import type { Index } from "./reader.ts";
import { stemOf, toTerm } from "./terms.ts";
import { RANKING } from "./weights.ts";

/** Rules for a query that is a sentence. Its words were chosen to be understood, not to be found on a page. */

/** Words that say what sort of answer is wanted, as in "What is this kind of cloud called?" */
const FRAMING: Record<string, string[]> = {
  de: "art arten begriff bezeichnet genannt heißen heißt hieß lautet lautete name namen nennt".split(" "),
  en: "another called kind kinds name named one sort term type types".split(" "),
};

/** Names, numbers and German nouns carry a sentence's topic. */
export function emphasisOf({ word, written, index }: QueryWord, language: string): number {
  if (FRAMING[language]?.includes(word)) return RANKING.framing;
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
