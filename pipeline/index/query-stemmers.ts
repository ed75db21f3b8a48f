/** Each stemmer but those for German and English is a download, so a search loads only those that its words can need. */
import { loadStemmer } from "../analysis/stemmers.ts";
import { FIELD, type Stemmers } from "../analysis/terms.ts";

const [CYRILLIC, DEVANAGARI] = [/\p{sc=Cyrillic}/u, /\p{sc=Devanagari}/u];

/** These stemmers change no word in another script. */
export const STEMMED_SCRIPTS: Record<string, RegExp> = {
  ar: /\p{sc=Arabic}/u,
  bg: CYRILLIC,
  el: /\p{sc=Greek}/u,
  hi: DEVANAGARI,
  hy: /\p{sc=Armenian}/u,
  ne: DEVANAGARI,
  ru: CYRILLIC,
  ta: /\p{sc=Tamil}/u,
  uk: CYRILLIC,
};

export type QueryStemmers = {
  /** One for each language of the index. Until it is loaded, it leaves words as they are. */
  stemmers: Stemmers;
  loadStemmers(text: string): Promise<void>;
};

export function createQueryStemmers(fields: string[]): QueryStemmers {
  const languages = fields.filter((field) => field !== FIELD.unstemmed);
  const stemmers: Stemmers = Object.fromEntries(languages.map((language) => [language, (word: string) => word]));
  async function load(language: string): Promise<void> {
    const stemmer = await loadStemmer(language);
    if (stemmer) stemmers[language] = stemmer;
  }
  return {
    stemmers,
    async loadStemmers(text) {
      await Promise.all(languages.filter((language) => STEMMED_SCRIPTS[language]?.test(text) ?? true).map(load));
    },
  };
}
