import type { Language, Text, TextPage } from "../content/types.ts";
import { MESSAGES, type Messages } from "../i18n/messages.ts";
import { dateFormatter, languageName, type Translate, translator } from "../i18n/translate.ts";
import { config, texts } from "./data.ts";
import { homePath } from "./paths.ts";

/** Everything that a page needs in order to speak one language. */
export type Locale = {
  language: Language;
  ownName: string;
  /** The path of the search page, below which all pages of this language are. */
  home: string;
  /** The `lang` parameter of the routes. */
  segment?: string;
  description: string;
  messages: Messages;
  t: Translate<Messages["common"]>;
  date: (isoDate: string) => string;
  number: (value: number) => string;
  text: (page: TextPage) => Text;
};

export const locales: Locale[] = config.languages.map((language, position) => {
  const messages = MESSAGES[language];
  const t = translator(messages.common, language);
  const { description } = config;
  return {
    language,
    ownName: languageName(language, language),
    home: homePath(config, language),
    segment: position === 0 ? undefined : language,
    description: (typeof description === "string" ? description : description?.[language]) ?? t("tagline"),
    messages,
    t,
    date: dateFormatter(language),
    number: new Intl.NumberFormat(language).format,
    text: (page) => texts.get(`${page}.${language}`) as Text,
  };
});

export function localeOf({ lang }: Record<string, string | undefined>): Locale {
  return locales.find(({ segment }) => segment === lang) as Locale;
}

/** The static paths of a route that exists once in each language. */
export function inEachLanguage(): { params: { lang?: string } }[] {
  return locales.map(({ segment }) => ({ params: { lang: segment } }));
}
