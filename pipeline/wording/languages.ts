/** The interface languages. */
import { INTERFACE_LANGUAGES } from "../registry/schemas.ts";

/** The shipped language that fills the gaps of another: `de` for `de-ch`, and English for any unrelated one. */
export function shippedLanguageFor(language: string): string {
  return INTERFACE_LANGUAGES.find((shipped) => shipped === primaryOf(language)) ?? "en";
}

/** The language without its region or script. */
export function primaryOf(language: string): string {
  return new Intl.Locale(language).language;
}

/** The path of the search page in a language. The first language is at the root. */
export function homePath({ url, languages }: { url: string; languages: string[] }, language: string): string {
  return new URL(url).pathname + (language === languages[0] ? "" : `${language}/`);
}

export function languageName(code: string, language: string): string {
  return new Intl.DisplayNames(language, { type: "language" }).of(code) ?? code;
}
