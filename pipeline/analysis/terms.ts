/**
 * A term is what Pagefind indexes and is asked for: a stem, a mark, and a two-letter field. Since no term begins with
 * another one, Pagefind's prefix matching and its fallback to a shorter word never apply.
 */

export type Stemmer = (word: string) => string;
/** By ISO 639-1 code. */
export type Stemmers = Record<string, Stemmer>;

/** A letter, so that Pagefind keeps it, and one of Latin-1, so that V8 needs a byte for it. `fold` spells it out. */
const MARK = "þ";

/** The fields that are not languages. */
export const FIELD = { unstemmed: "xx", compoundPart: "xc", siteName: "xn", folder: "xf" } as const;

const PLAIN = /^[a-z0-9]*$/;
const SPELLED_OUT: Record<string, string> = {
  ä: "ae",
  ö: "oe",
  ü: "ue",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  ı: "i",
  þ: "th",
  "+": "plus",
  "#": "sharp",
};

/** Spells a word without accents, and umlauts the way they are typed on a keyboard that has none. */
export function fold(word: string): string {
  if (PLAIN.test(word)) return word;
  return word
    .replace(/[äöüßæœøłıþ+#]/g, (letter) => SPELLED_OUT[letter] ?? letter)
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .normalize("NFC");
}

/** Also drops the umlaut, as German inflection requires: "Gärten", "Gaerten" and "Garten" become one. */
export function foldUmlauts(word: string): string {
  return fold(word).replace(/([ao]|(?<![aeq])u)e/g, "$1");
}

export function fieldOf(language: string, stemmers: Stemmers): string {
  return Object.hasOwn(stemmers, language) ? language : FIELD.unstemmed;
}

export function stemOf(word: string, field: string, stemmers: Stemmers): string {
  const stemmer = stemmers[field];
  if (!stemmer) return fold(word);
  if (field === "de") return stemmer(foldUmlauts(word));
  return field === "en" ? stemmer(fold(word)) : fold(stemmer(word));
}

export function toTerm(stem: string, field: string): string {
  return stem + MARK + field;
}

export function termOf(word: string, field: string, stemmers: Stemmers): string {
  return toTerm(stemOf(word, field, stemmers), field);
}

export function siteNameTerm(words: string[]): string {
  return toTerm(foldUmlauts(words.join("")), FIELD.siteName);
}

/** Stands for the pages in a folder of a site, given as the segments of its path. */
export function folderTerm(segments: string[]): string {
  return toTerm(fold(segments.join("0").toLowerCase()).slice(0, 100), FIELD.folder);
}
