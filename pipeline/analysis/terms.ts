/** A term is what Pagefind indexes and is asked for: a stem and a field of two letters, as in "garten de". */

export type Stemmer = (word: string) => string;
/** By ISO 639-1 code. */
export type Stemmers = Record<string, Stemmer>;

/** It sorts before all letters, so that the terms of one stem lie together in the index. */
const SEPARATOR = " ";

/** The fields that are not languages. */
export const FIELD = {
  unstemmed: "xx",
  /** A site's whole name or host. */
  siteName: "xn",
  /** A word of its host, or of a name that the site itself bears. */
  siteWord: "xs",
  /** A part of such a word, or a word of a name that only the site's file gives. */
  nearSiteWord: "xt",
} as const;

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
  đ: "d",
  ς: "σ",
  // Persian and Arabic keyboards have different characters for kaf and yeh.
  "\u06a9": "\u0643",
  "\u06cc": "\u064a",
  "\u0649": "\u064a",
  "+": "plus",
  "#": "sharp",
};

const SPELLED = new RegExp(`[${Object.keys(SPELLED_OUT).join("")}]`, "g");
/** In these scripts marks are often left out. In the others they are vowels or tones, and tell words apart. */
const ACCENTS_AND_SIGNS =
  /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}\d])\p{M}+|[^\p{L}\p{N}\p{M}]/gu;

/** Spells a word without accents and joining signs, and umlauts the way they are typed on a keyboard that has none. */
export function fold(word: string): string {
  if (PLAIN.test(word)) return word;
  const spelled = word.replace(SPELLED, (letter) => SPELLED_OUT[letter] ?? letter);
  return PLAIN.test(spelled) ? spelled : spelled.normalize("NFD").replace(ACCENTS_AND_SIGNS, "").normalize("NFC");
}

/** Also drops the umlaut, as German inflection requires: "Gärten", "Gaerten" and "Garten" become one. */
export function foldUmlauts(word: string): string {
  return fold(word).replace(/([ao]|(?<![aeq])u)e/g, "$1");
}

/** Gives a folded piece of a word the umlauts back that it has there. Its last letters may be an ending of its own. */
export function spelledAsIn(word: string, piece: string): string {
  const [folded, padded] = [fold(word), word.replace(/[äöüß]/g, "$& ")];
  if (padded === word || padded.length !== folded.length) return piece;
  const shared = [piece, piece.slice(0, -1), piece.slice(0, -2)].find((text) => folded.includes(text)) ?? "";
  const start = folded.indexOf(shared);
  return padded.slice(start, start + shared.length).replaceAll(" ", "") + piece.slice(shared.length);
}

export function fieldOf(language: string, stemmers: Stemmers): string {
  return Object.hasOwn(stemmers, language) ? language : FIELD.unstemmed;
}

export function stemOf(word: string, field: string, stemmers: Stemmers): string {
  const stemmer = stemmers[field];
  if (!stemmer) return fold(word);
  if (field === "de") return germanStem(foldUmlauts(word), stemmer);
  if (field === "vi") return word.replace(/[^\p{L}\p{N}]/gu, "");
  return field === "en" ? stemmer(fold(word)) : fold(stemmer(word));
}

/**
 * The stems that a page's word is indexed under. Most stemmers treat "musée" and "musee" differently, so a word with
 * accents also gets the stem of its plain spelling.
 */
export function stemsOf(word: string, field: string, stemmers: Stemmers): string[] {
  const stem = stemOf(word, field, stemmers);
  const plain = field === "de" || field === "en" ? stem : stemOf(fold(word), field, stemmers);
  return plain === stem ? [stem] : [stem, plain];
}

/** The stems that a query's word asks for. Vietnamese tone marks, where they are typed, must match. */
export function wantedStems(word: string, field: string, stemmers: Stemmers): string[] {
  return field === "vi" ? [stemOf(word, field, stemmers)] : stemsOf(word, field, stemmers);
}

export function toTerm(stem: string, field: string): string {
  return stem + SEPARATOR + field;
}

/** The stem of a term, if it is one of that field. */
export function stemOfTerm(term: string, field: string): string | undefined {
  return term.endsWith(SEPARATOR + field) ? term.slice(0, term.lastIndexOf(SEPARATOR)) : undefined;
}

export function siteNameTerm(words: string[]): string {
  return toTerm(foldUmlauts(words.join("")), FIELD.siteName);
}

// What German needs beyond the Snowball stemmer, which keeps these forms of one word apart. Words have no umlauts here.

/** "Goethestr." and "Marktpl." */
const ABBREVIATED = /(?:^|...)str$|...pl$/;
/** "Lehrerinnen", "Ärztinnen", "Kartoffeln", "Busse" and "Ergebnisse". */
const PLURAL = /(?<=...er)in(?:nen)?$|(?<=..[tdgf]in)nen$|(?<=...el)n$|(?<=bus|...nis)se[ns]?$/;
/** The stemmer takes the "s" of these nouns for an ending, which would part "Kurs" from "Kurse" and join it to "Kur". */
const ENDS_IN_S = /(?:kurs|gans|hals|vers|krebs|fuchs|luchs|lachs|wachs|wuchs|puls|fels|zins|keks|sims)$/;
/** "Kitas", "Fotos", "Babys" and "Seen". */
const VOWEL_PLURAL = /(?<=...[aoy])s$|(?<=see)[ns]$/;

function germanStem(word: string, snowball: (word: string) => string): string {
  if (word === "st") return "sankt";
  if (ABBREVIATED.test(word)) return snowball(word + (word.endsWith("r") ? "asse" : "atz"));
  const singular = word.replace(PLURAL, "").replace(/(?<=muse|zentr|studi|gymnasi)(?:um|ums|en)$/, "um");
  return (ENDS_IN_S.test(singular) ? singular : snowball(singular)).replace(VOWEL_PLURAL, "");
}
