/** The words of a language, whatever the index holds. They split compounds, and tell a real word from a typo. */

/** `rarity` is the binary logarithm of the word's rank by frequency. */
export type DictionaryEntry = { rarity: number; noun: boolean };

/** By folded word. A noun is there in the singular and the plural, without the endings of the cases. */
export type WordDictionary = { get(word: string): DictionaryEntry | undefined };

export const DICTIONARY_LANGUAGES = ["de", "en"] as const;
export type DictionaryLanguage = (typeof DICTIONARY_LANGUAGES)[number];

/** That of a word which no list by frequency has. */
export const UNRANKED = 17;

/** The dictionary lacks many a noun that is made from a verb, as "Abholung" is. */
function nounOfVerb(word: string, dictionary: WordDictionary): DictionaryEntry | undefined {
  const root = /^(.{4,})ung(?:en|s)?$/.exec(word)?.[1];
  return root && dictionary.get(`${root}en`) ? { rarity: UNRANKED, noun: true } : undefined;
}

/** The word or, without the ending of its case, the noun: "Vereins", "Hauses", "Kindern". "Imkerin" counts as "Imker". */
export function germanEntry(word: string, dictionary: WordDictionary): DictionaryEntry | undefined {
  const own = dictionary.get(word);
  if (own?.noun) return own;
  let base: DictionaryEntry | undefined;
  if (word.endsWith("s")) {
    base = dictionary.get(word.slice(0, -1));
    if (!base?.noun && word.endsWith("es")) base = dictionary.get(word.slice(0, -2));
  } else if (/erin(?:nen)?$/.test(word)) base = dictionary.get(word.slice(0, word.lastIndexOf("erin") + 2));
  else if (/(?:e|el|er)n$/.test(word)) base = dictionary.get(word.slice(0, -1));
  return base && (base.noun || word.includes("erin"))
    ? { rarity: Math.min(base.rarity + 1, own?.rarity ?? UNRANKED), noun: true }
    : (own ?? nounOfVerb(word, dictionary));
}

const ENDINGS: Record<DictionaryLanguage, string[]> = {
  de: ["", "e", "em", "en", "er", "es", "n", "s"],
  en: ["", "s", "es"],
};
const MIN_BASE_LENGTH = 4;

/** The entry of a folded word, with or without any ending of the language. */
export function inflectedEntry(
  word: string,
  language: DictionaryLanguage,
  dictionary: WordDictionary,
): DictionaryEntry | undefined {
  for (const ending of ENDINGS[language]) {
    const length = word.length - ending.length;
    const entry =
      word.endsWith(ending) && (!ending || length >= MIN_BASE_LENGTH) && dictionary.get(word.slice(0, length));
    if (entry) return entry;
  }
  return language === "de" ? nounOfVerb(word, dictionary) : undefined;
}
