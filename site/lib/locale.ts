import type { Tag } from "../../pipeline/publish/content.ts";
import { homePath, type LanguageWording, languageName } from "../../pipeline/wording/languages.ts";
import { dateFormatter, type Translate, translator } from "../../pipeline/wording/translate.ts";
import type { Messages } from "../i18n/messages.ts";
import { config, tagsWithPages, wordings } from "./data.ts";

/** Everything that a page needs in order to speak one language. */
export type Locale = {
  language: string;
  ownName: string;
  direction: "rtl" | undefined;
  /** The path of the search page, below which all pages of this language are. */
  home: string;
  description: string;
  messages: Messages;
  texts: LanguageWording["texts"];
  t: Translate<Messages["common"]>;
  date: (isoDate: string) => string;
  number: (value: number) => string;
};

export const locales: Locale[] = config.languages.map((language) => {
  const wording = wordings.find((candidate) => candidate.language === language) as LanguageWording;
  const messages = wording.messages as unknown as Messages;
  const t = translator(messages.common, language);
  const { description } = config;
  return {
    language,
    ownName: languageName(language, language),
    direction: new Intl.Locale(language).getTextInfo().direction === "rtl" ? "rtl" : undefined,
    home: homePath(config, language),
    description: (typeof description === "string" ? description : description?.[language]) ?? t("tagline"),
    messages,
    texts: wording.texts,
    t,
    date: dateFormatter(language),
    number: new Intl.NumberFormat(language).format,
  };
});

export function localeOf({ lang }: Record<string, string | undefined>): Locale {
  return locales.find(({ language }) => language === lang) as Locale;
}

/** The static paths of a route that exists once in each language. */
export function inEachLanguage(): { params: { lang: string } }[] {
  return config.languages.map((lang) => ({ params: { lang } }));
}

/** The static paths of a route that exists in each language, for all sites and for each tag. */
export function inEachLanguageAndTag(): { params: { lang: string; tag?: string }; props: { tag?: Tag } }[] {
  return inEachLanguage().flatMap(({ params }) =>
    [undefined, ...tagsWithPages].map((tag) => ({ params: { ...params, tag: tag?.slug }, props: { tag } })),
  );
}
