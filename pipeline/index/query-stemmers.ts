/** Each stemmer but those for German and English is a download, so a search loads only those that its words can need. */
import { loadStemmer } from "../analysis/stemmers.ts";
import { FIELD, type Stemmers } from "../analysis/terms.ts";

const BUNDLED = ["de", "en"];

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
  /** `meanwhile` is called if there is something to wait for. The German and English stemmers are ready by then. */
  loadStemmers(text: string, meanwhile: () => void): Promise<void>;
};

export function createQueryStemmers(fields: string[]): QueryStemmers {
  const languages = fields.filter((field) => field !== FIELD.unstemmed);
  const stemmers: Stemmers = Object.fromEntries(languages.map((language) => [language, (word: string) => word]));
  const missing = new Set(languages);

  async function load(language: string): Promise<void> {
    const stemmer = await loadStemmer(language);
    if (stemmer) stemmers[language] = stemmer;
    missing.delete(language);
  }

  return {
    stemmers,
    async loadStemmers(text, meanwhile) {
      await Promise.all(BUNDLED.filter((language) => missing.has(language)).map(load));
      const needed = [...missing].filter((language) => STEMMED_SCRIPTS[language]?.test(text) ?? true);
      const loading = Promise.all(needed.map(load));
      if (needed.length > 0) meanwhile();
      await loading;
    },
  };
}
