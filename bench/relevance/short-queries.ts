/** Short queries for pages of real sites, drawn by a rule and the same in every run. */
import { hash } from "node:crypto";
import { stopLanguages } from "../../pipeline/analysis/stop-words.ts";
import { splitWords } from "../../pipeline/analysis/words.ts";
import type { BenchQuery, BenchSite } from "./pages.ts";

const PAGES_PER_SITE = 200;

/** A number between 0 and 1 that depends on the text alone. */
const lot = (text: string): number => (hash("sha256", text, "buffer").readUInt32BE() + 1) / (2 ** 32 + 1);

const contentWords = (text: string): string[] =>
  splitWords(text).filter((word) => /^\p{L}{3,}$/u.test(word) && stopLanguages(word).length === 0);

/**
 * For each drawn page, two or three words of its title, and two or three of its text. A word is the likelier the more
 * often the page has it and the fewer other pages do, which is how people remember a page.
 */
export function shortQueries({ pages }: BenchSite): BenchQuery[] {
  const pagesWith = new Map<string, number>();
  for (const { title, text } of pages) {
    for (const word of new Set(contentWords(`${title} ${text}`))) pagesWith.set(word, (pagesWith.get(word) ?? 0) + 1);
  }

  const draw = (text: string, seed: string): string[] =>
    [...Map.groupBy(contentWords(text), (word) => word)]
      .map(([word, { length }]) => {
        const weight = length * Math.log(1 + pages.length / (pagesWith.get(word) ?? 1));
        return { word, key: -Math.log(lot(seed + word)) / weight };
      })
      .sort((a, b) => a.key - b.key)
      .slice(0, lot(seed) < 0.5 ? 2 : 3)
      .map(({ word }) => word);

  const drawn = pages.toSorted((a, b) => lot(a.url) - lot(b.url)).slice(0, PAGES_PER_SITE);
  return drawn.flatMap(({ url, title, text, language }) =>
    Object.entries({ title, text }).flatMap(([source, from]) => {
      const words = draw(from, source + url);
      return words.length < 2
        ? []
        : [{ group: `Words of the ${source}`, query: words.join(" "), urls: [url], language }];
    }),
  );
}
