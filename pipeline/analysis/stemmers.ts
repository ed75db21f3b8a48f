import { stemmer as german } from "@orama/stemmers/german";
// Orama's English stemmer is the older Porter algorithm.
import { stem as english } from "porter2";
import { type Stemmer, type Stemmers, stemOf } from "./terms.ts";

/** Part of the search engine itself. Vietnamese has no endings, but needs a field of its own for its tone marks. */
export const BUILT_IN_STEMMERS: Stemmers = { de: german, en: english, vi: (word) => word };

/** For what has no language of its own, such as a site's name. */
export const germanStemOf = (word: string): string => stemOf(word, "de", BUILT_IN_STEMMERS);

/** Stemmers that a search loads together, and only for a query with one of `letters`: they change no other word. */
export type StemmerGroup = { letters: RegExp; modules: Record<string, string> };

export const ANY_LETTER = /./;

const GROUPS: StemmerGroup[] = [
  {
    letters: ANY_LETTER,
    modules: {
      da: "danish",
      es: "spanish",
      fi: "finnish",
      fr: "french",
      ga: "irish",
      hu: "hungarian",
      id: "indonesian",
      it: "italian",
      lt: "lithuanian",
      nb: "norwegian",
      nl: "dutch",
      nn: "norwegian",
      no: "norwegian",
      pt: "portuguese",
      ro: "romanian",
      sr: "serbian",
      sv: "swedish",
      tr: "turkish",
    },
  },
  { letters: /\p{sc=Arabic}/u, modules: { ar: "arabic" } },
  { letters: /\p{sc=Armenian}/u, modules: { hy: "armenian" } },
  { letters: /\p{sc=Cyrillic}/u, modules: { bg: "bulgarian", ru: "russian", uk: "ukrainian" } },
  { letters: /\p{sc=Devanagari}/u, modules: { hi: "indian", ne: "nepali" } },
  { letters: /\p{sc=Greek}/u, modules: { el: "greek" } },
  { letters: /\p{sc=Tamil}/u, modules: { ta: "tamil" } },
];

/** The groups that these languages need, each with those languages alone. */
export function stemmerGroups(languages: string[]): StemmerGroup[] {
  return GROUPS.flatMap((group) => {
    const modules = Object.entries(group.modules).filter(([language]) => languages.includes(language));
    const specifiers = modules.map(([language, name]) => [language, `@orama/stemmers/${name}`]);
    return modules.length > 0 ? { ...group, modules: Object.fromEntries(specifiers) } : [];
  });
}

/** For Node, which finds them in their package. */
export async function importStemmers({ modules }: StemmerGroup): Promise<Stemmers> {
  const imported = Object.entries(modules).map(async ([language, specifier]): Promise<[string, Stemmer]> => {
    const { stemmer } = await import(/* @vite-ignore */ specifier);
    return [language, stemmer];
  });
  return Object.fromEntries(await Promise.all(imported));
}
