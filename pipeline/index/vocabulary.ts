import { loadStemmer } from "../analysis/stemmers.ts";
import { fieldOf, type Stemmers, termOf } from "../analysis/terms.ts";
import { splitWords } from "../analysis/words.ts";
import type { Analyser, NumberTerm } from "./analyser.ts";
import { toImpact } from "./impact.ts";
export type WordTally = { fields: string[] };
export function createAnalyser(numberTerm: NumberTerm): Analyser<WordTally> {
  const stemmers: Stemmers = {};
  const known = new Map<string, Map<string, number>>();
  return {
    async forSite(site) {
      for (const language of new Set(site.pages.map((page) => page.language))) {
        const stemmer = await loadStemmer(language);
        if (stemmer) stemmers[language] = stemmer;
      }
      return (page, add) => {
        const field = fieldOf(page.language, stemmers);
        const numbers = known.get(field) ?? new Map();
        known.set(field, numbers);
        const put = (word: string, impact: number) => {
          let number = numbers.get(word);
          if (number === undefined) numbers.set(word, (number = numberTerm(termOf(word, field, stemmers))));
          add(number, impact);
        };
        for (const [key, text] of Object.entries(page.words))
          for (const word of text.split(" ")) put(word, toImpact(Math.round(3 * Math.log2(1 + (Number(key) % 32))), 0));
        for (const word of splitWords(page.title)) put(word, toImpact(24, 2));
        for (const word of splitWords(page.excerpt)) put(word, toImpact(1, 1));
      };
    },
    tally: () => ({ fields: [...known.keys()] }),
  };
}
