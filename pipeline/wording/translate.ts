/** Fills in messages: in the commands, while building and in the browser. */

/** `language` is set where the message stands in for a missing translation. Its values are then written in that one. */
export type PluralForms = Partial<Record<Intl.LDMLPluralRule | "language", string>>;
export type Message = string | PluralForms;
export type MessageTree = { [key: string]: string | MessageTree };

export type Values = Record<string, string | number | Date | undefined>;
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

/** `{name}` stands for a value. A message with plural forms is chosen by the value `count`. */
export function fillMessage(message: Message, values: Values, readerLanguage: string): string {
  const { language = readerLanguage, ...forms } = typeof message === "string" ? { other: message } : message;
  const form = typeof values.count === "number" ? pluralRules(language).select(values.count) : "other";
  return (forms[form] ?? forms.other ?? forms.many ?? "").replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = values[name] ?? placeholder;
    if (typeof value === "string") return value;
    return typeof value === "number" ? numberFormat(language).format(value) : dateFormat(language).format(value);
  });
}

export function translator<Messages extends Record<string, Message>>(
  messages: Messages,
  language: string,
): Translate<Messages> {
  return (key, values = {}) => fillMessage(messages[key] ?? String(key), values, language);
}

export function dateFormatter(language: string): (isoDate: string) => string {
  return (isoDate) => dateFormat(language).format(new Date(isoDate));
}
