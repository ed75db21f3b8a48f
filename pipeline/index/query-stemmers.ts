/** A stemmer that is not at hand is a download, so a search loads only those that its words can need. */
import { BUILT_IN_STEMMERS, type StemmerGroup, stemmerGroups } from "../analysis/stemmers.ts";
import { FIELD, type Stemmers } from "../analysis/terms.ts";

export type StemmerSource = { atHand: Stemmers; load(group: StemmerGroup): Promise<Stemmers> };

export type QueryStemmers = {
  /** One for each language of the index. Until it is loaded, it leaves words as they are. */
  stemmers: Stemmers;
  /** `meanwhile` is called if there is something to wait for. */
  loadStemmers(text: string, meanwhile: () => void): Promise<void>;
};

export function createQueryStemmers(fields: string[], source: StemmerSource): QueryStemmers {
  const languages = fields.filter((field) => field !== FIELD.unstemmed);
  const atHand = { ...BUILT_IN_STEMMERS, ...source.atHand };
  const stemmers: Stemmers = Object.fromEntries(
    languages.map((language) => [language, atHand[language] ?? ((word: string) => word)]),
  );
  const missing = new Set(
    stemmerGroups(languages).filter(({ modules }) => Object.keys(modules).some((language) => !atHand[language])),
  );

  async function load(group: StemmerGroup): Promise<void> {
    Object.assign(stemmers, await source.load(group));
    missing.delete(group);
  }

  return {
    stemmers,
    async loadStemmers(text, meanwhile) {
      const loading = [...missing].filter(({ letters }) => letters.test(text)).map(load);
      if (loading.length > 0) meanwhile();
      await Promise.all(loading);
    },
  };
}
