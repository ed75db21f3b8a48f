/** Fills in messages, while building and in the browser. */
import type { Message, PluralForms } from "../../pipeline/wording/types.ts";

type Values = Record<string, string | number>;
export type Translate<Messages> = (key: keyof Messages, values?: Values) => string;

/** Intl's objects are slow to make, so each is made once, when it is first needed. */
function perLanguage<T>(create: (language: string) => T): (language: string) => T {
  const made = new Map<string, T>();
  return (language) => {
    const object = made.get(language) ?? create(language);
    made.set(language, object);
    return object;
  };
}

const pluralRules = perLanguage((language) => new Intl.PluralRules(language));
const numberFormat = perLanguage((language) => new Intl.NumberFormat(language));
const dateFormat = perLanguage((language) => new Intl.DateTimeFormat(language, { dateStyle: "long", timeZone: "UTC" }));

function pluralForm({ rulesOf, ...forms }: PluralForms, count: number, language: string): string {
  return forms[pluralRules(rulesOf ?? language).select(count)] ?? forms.other ?? forms.many ?? "";
}

/** `{name}` stands for a value. A message with plural forms is chosen by the value `count`. */
export function translator<Messages extends Record<string, Message>>(
  messages: Messages,
  language: string,
): Translate<Messages> {
  return (key, values = {}) => {
    const message: Message = messages[key] ?? String(key);
    const text = typeof message === "string" ? message : pluralForm(message, Number(values.count), language);
    return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
      const value = values[name] ?? placeholder;
      return typeof value === "string" ? value : numberFormat(language).format(value);
    });
  };
}

export function dateFormatter(language: string): (isoDate: string) => string {
  return (isoDate) => dateFormat(language).format(new Date(isoDate));
}
