/** Every different word costs time and room in the build, so one site may bring only so many. */
import { type WordSet, wordsOf } from "../../analysis/words.ts";
import type { PublishedPage } from "../../catalog/types.ts";

/** More than a German spelling dictionary has, with all its inflected forms. */
export const WORDS_PER_SITE = 400_000;

function isOverBudget(pages: PublishedPage[], budget: number): boolean {
  // A word takes at least a letter and a space, and most sites are too short to need counting.
  const characters = pages.flatMap(({ words }) => Object.values(words)).reduce((sum, text) => sum + text.length + 1, 0);
  if (characters <= 2 * budget) return false;
  const different = new Set<string>();
  return pages.some((page) => {
    for (const word of wordsOf(page.words)) different.add(word);
    return different.size > budget;
  });
}

/**
 * The same array where the site keeps to the budget. Otherwise each page gets an equal share of it for words that are
 * new to the site, and spends that on its weightiest ones, so that every page can still be found.
 */
export function withinWordBudget(pages: PublishedPage[], budget: number = WORDS_PER_SITE): PublishedPage[] {
  if (!isOverBudget(pages, budget)) return pages;
  const admitted = new Set<string>();
  return pages.map((page, at) => {
    const limit = (budget * (at + 1)) / pages.length;
    const admit = (word: string): boolean =>
      admitted.has(word) || (admitted.size < limit && Boolean(admitted.add(word)));
    const words: WordSet = {};
    for (const [weight, text] of Object.entries(page.words).sort(([a], [b]) => Number(b) - Number(a))) {
      const kept = text.split(" ").filter(admit);
      if (kept.length > 0) words[weight] = kept.join(" ");
    }
    return { ...page, words };
  });
}
