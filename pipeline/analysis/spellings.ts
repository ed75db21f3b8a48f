/** One word can be written in several ways. These functions give the forms that its letters alone would not. */

/** Most texts have only characters that are plain already: those of ASCII, Latin-1's letters, dashes and quotes. */
const UNUSUAL = /[^\n -~À-ÿ–—‘-„]+/g;
/** Persian writes a zero-width non-joiner where other scripts write a hyphen. */
const ARABIC_NON_JOINER = /(?<=\p{scx=Arabic})\u200c(?=\p{scx=Arabic})/gu;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u0640]/gu;
/** Normalising would turn these into letters and digits of the word before them. A unit, as in "km²", keeps its power. */
const APPENDED = /[™℠¼-¾⅐-⅞①-⑳]|[¹²³⁰⁴-⁹](?<=(?:\p{L}{3}|\d).)/gu;
const HYPHENS = /[\u2010\u2011]/g;

/** The text without invisible characters and ligatures, and with footnote marks and trademark signs set apart. */
export function plainText(text: string): string {
  const unusual = text.match(UNUSUAL)?.join("");
  if (!unusual) return text;
  let plain = text;
  if (unusual.search(INVISIBLE) >= 0) plain = plain.replace(ARABIC_NON_JOINER, "-").replace(INVISIBLE, "");
  plain = plain.replace(APPENDED, (sign) => ("™℠".includes(sign) ? " " : ` ${sign}`));
  return plain.normalize("NFKC").replace(HYPHENS, "-");
}

// The next two patterns start at a sign or a digit, which is quick to find, and capture what stands before it.

/** Words with nothing but a joining sign between them. */
const CHAIN =
  /[-.,'’_](?! )(?<=([\p{L}\p{N}\p{M}]{1,49}).)_?[\p{L}\p{N}\p{M}]+(?:[-.,'’_]_?[\p{L}\p{N}\p{M}]+){0,49}/gu;
/** A road, a line or a standard, as in "B 27" and "DIN 5008", and a round number with spaces, as in "10 000". */
const SPACED =
  /\d(?:(?<=(?<![\p{L}\p{N}.,-])([A-Z]{1,3} )[1-9])\d{0,4}|(?<=(?<![\p{L}\p{N}.,-]|\d )[1-9])\d{0,2}(?: \d{3})? \d00)(?![\p{L}\p{N}]|[.,:/ -]\d)/gu;
const THOUSANDS = /^[1-9]\d{0,2}([.,'’])\d{3}(?:\1\d{3}){0,2}(?=$|[.,]\d{1,2}$|-\p{L})/u;
const IDENTIFIER = /^[^-.,'’_]+(?:_+[^-.,'’_]+){1,6}$/;
/** A full stop between longer words, or before a capitalised one, is the end of a sentence that lacks its space. */
const DOTTED = /^(?:\p{L}[\p{L}\p{N}]*\.(?:\p{Ll}{1,4}|\p{Lu}{2,4})|\p{L}(?:\.\p{L}){1,5})$/u;
const HYPHENATED = /^[^-.,'’_]+-[^-.,'’_]+$/;
/** Three words and more would be a phrase, unless they are as short as in "Kfz-E-Mail" or "SARS-CoV-2". */
const SHORT_HYPHENATED = /^(?=.{0,12}$)[^-.,'’_]+(?:-[^-.,'’_]+){2}$/;
const LETTER_WITH_HYPHEN = /^\p{L}-[^-.,'’_]+/u;

function wholesOfChain(chain: string): string[] {
  if (!/\p{L}/u.test(chain) || THOUSANDS.test(chain)) return THOUSANDS.exec(chain)?.slice(0, 1) ?? [];
  if ([IDENTIFIER, HYPHENATED, DOTTED].some((form) => form.test(chain))) return [chain];
  if (/[_.,'’]/.test(chain)) {
    // "table.column_name" and "Node.js-Kurs" hold a whole word each.
    const pieces = chain.split(chain.includes("_") ? /[-.,'’]/ : /[-,'’]/);
    return pieces.length > 1 ? pieces.flatMap(wholesOfChain) : [];
  }
  return [SHORT_HYPHENATED, LETTER_WITH_HYPHEN].flatMap((form) => form.exec(chain)?.[0] ?? []);
}

/** "Expert*innen", "Kolleg:in" and "Lehrer/-innen". "array_in" and "sign/in" are something else. */
const GENDERED =
  /(?:[*:·]|\/-|[_/](?=innen)|\/(?<=er.))(?<=(\p{L}{3,40})\P{L}{1,2})(in(?:nen\p{Ll}{0,30})?)(?!\p{L})/gu;

export const withoutGenderSigns = (text: string): string => text.replace(GENDERED, "$2");

/** A telephone number in groups, with a leading zero or the code of a country. */
const TELEPHONE = /[0+](?<![\p{L}\p{N}.,:/-].|\d .)(?:[ ()/–-]{0,3}\d){6,14}(?![.,:]?\d)/gu;
const GERMAN_SPEAKING_COUNTRY = /^(?:\+|00)4[139] ?(?:\(0\))?/;

/**
 * Calls `visit` with each word of a plain text that is written in pieces, such as "Wi-Fi", "10.000" or "max_wal_size",
 * and with where it begins and ends. These keep their signs, and get a hyphen for a space. A gendered word and a
 * telephone number lose theirs.
 */
export function forEachWhole(text: string, visit: (whole: string, start: number, end: number) => void): void {
  const found = (whole: string, start: number, written = whole): void =>
    visit(whole.toLowerCase(), start, start + written.length);
  for (const { 0: rest, 1: first = "", index } of text.matchAll(CHAIN)) {
    const chain = first + rest;
    for (const whole of wholesOfChain(chain)) found(whole, index - first.length + chain.indexOf(whole));
  }
  for (const { 0: number, 1: letters = "", index } of text.matchAll(SPACED)) {
    found((letters + number).replaceAll(" ", "-"), index - letters.length);
  }
  for (const { 0: rest, 1: first = "", 2: ending, index } of text.matchAll(GENDERED)) {
    found(first + ending, index - first.length, first + rest);
  }
  for (const { 0: number, index } of text.matchAll(TELEPHONE)) {
    if (/\D/.test(number)) found(number.replace(GERMAN_SPEAKING_COUNTRY, "0").replace(/\D/g, ""), index, number);
  }
}

/** Whether a stored word has the signs that `forEachWhole` leaves in it. Its pieces are stored as well. */
export function isWhole(word: string): boolean {
  return /[-.,'’_]/.test(word);
}

/** It starts at a capital, which is rare enough to be found quickly, and looks back for the word's beginning. */
const CAMEL_CASE = /[A-Z](?:(?<=[a-z].)|(?<=[A-Z]{2})(?=[a-z]{2}))(?<=(\p{L}{1,48}).)\p{L}{0,48}/gu;
const HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const MIN_PIECE_LENGTH = 3;

/** The words within a plain text's words in camel case: "getElementById" has "get" and "element". */
export function camelPieces(text: string): string[] {
  const words = new Set(Array.from(text.matchAll(CAMEL_CASE), ([rest, beginning]) => beginning + rest));
  return [...words]
    .flatMap((word) => word.split(HUMP))
    .filter((piece) => piece.length >= MIN_PIECE_LENGTH)
    .map((piece) => piece.toLowerCase());
}
