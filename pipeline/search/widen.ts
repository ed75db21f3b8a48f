/** The readings by which a word finds pages that do not have it as it stands. */
import { MARK, worthOf } from "../analysis/score.ts";
import { siteWordTerm } from "../analysis/terms.ts";
import { SHARE } from "../analysis/weights.ts";
import { levelOf } from "../index/impact.ts";
import { completionsOf } from "./lexicon.ts";
import type { QueryWord } from "./query.ts";
import { isIndexed, type Planning, readingOf, termsOf, type WordReading, writtenLike } from "./readings.ts";

const COMPLETIONS = { words: 40, files: 4 };

/** The most frequent completions, as far as they need only a few downloads. */
export async function completions(planning: Planning, { word, written }: QueryWord): Promise<WordReading[]> {
  const { index } = planning;
  const files = new Set<number>();
  const readings = (await completionsOf(index, word)).slice(0, COMPLETIONS.words).flatMap((completion) => {
    const terms = termsOf(planning, completion, { share: SHARE.completion });
    const needed = terms.map(({ term }) => index.partOf(term));
    if (completion === word || (files.size >= COMPLETIONS.files && needed.some((file) => !files.has(file)))) return [];
    for (const file of needed) files.add(file);
    return readingOf(index, terms, writtenLike(written, completion));
  });
  return Promise.all(readings);
}

/** A word of a site's name counts for all its pages. Alone, it has the lowest level, below any page's own mention. */
export async function siteName({ index, language }: Planning, word: string, isAlone: boolean): Promise<WordReading[]> {
  const [term, highest] = [siteWordTerm(word), isAlone ? 1 : Infinity];
  const worth = (impact: number): number =>
    worthOf(Math.min(levelOf(impact), highest), MARK.forms | MARK.shortness, MARK.forms, Boolean(language));
  return [await readingOf(index, [{ term, worth, wholeSite: true }])].filter(isIndexed);
}
