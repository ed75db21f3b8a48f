import type { Stemmer } from "./terms.ts";

const ORAMA_NAMES: Record<string, string> = {
  ar: "arabic",
  bg: "bulgarian",
  da: "danish",
  de: "german",
  el: "greek",
  es: "spanish",
  fi: "finnish",
  fr: "french",
  ga: "irish",
  hi: "indian",
  hu: "hungarian",
  hy: "armenian",
  id: "indonesian",
  it: "italian",
  lt: "lithuanian",
  nb: "norwegian",
  ne: "nepali",
  nl: "dutch",
  nn: "norwegian",
  no: "norwegian",
  pt: "portuguese",
  ro: "romanian",
  ru: "russian",
  sr: "serbian",
  sv: "swedish",
  ta: "tamil",
  tr: "turkish",
  uk: "ukrainian",
};

/** Where a language's stemmer comes from, if it has one. */
export function stemmerSource(language: string): { module: string; name: string } | undefined {
  // Orama's English stemmer is the older Porter algorithm.
  if (language === "en") return { module: "porter2", name: "stem" };
  if (!Object.hasOwn(ORAMA_NAMES, language)) return undefined;
  return { module: `@orama/stemmers/${ORAMA_NAMES[language]}`, name: "stemmer" };
}

export async function loadStemmer(language: string): Promise<Stemmer | undefined> {
  const source = stemmerSource(language);
  return source && (await import(source.module))[source.name];
}
