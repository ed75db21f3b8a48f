/** The interface languages, and what the site says in each. */
import { INTERFACE_LANGUAGES } from "../registry/schemas.ts";
import type { MessageTree } from "./translate.ts";

/** The pages that are written in Markdown, and that an operator can replace. */
export const TEXT_PAGES = ["help", "ranking", "bot", "embed", "imprint", "contact", "privacy"] as const;
export type TextPage = (typeof TEXT_PAGES)[number];

/** `language` differs from the interface language where the text has no translation. */
export type LongText = { title: string; html: string; language: string };

export type LanguageWording = { language: string; messages: MessageTree; texts: Record<TextPage, LongText> };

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
