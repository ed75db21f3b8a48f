/** Fills in messages, while building and in the browser. */
import type { Message, PluralForms } from "../../pipeline/wording/types.ts";

export type Values = Record<string, string | number>;
export type Translate<Messages> = (key: keyof Messages, values?: Values) => string;

function pluralForm({ rulesOf, ...forms }: PluralForms, count: number, language: string): string {
  return forms[new Intl.PluralRules(rulesOf ?? language).select(count)] ?? forms.other ?? Object.values(forms)[0] ?? "";
}

/** `{name}` stands for a value. A message with plural forms is chosen by the value `count`. */
export function translator<Messages extends Record<string, Message>>(
  messages: Messages,
  language: string,
): Translate<Messages> {
  let numbers: Intl.NumberFormat | undefined;
  return (key, values = {}) => {
    const message: Message = messages[key] ?? String(key);
    const text = typeof message === "string" ? message : pluralForm(message, Number(values.count), language);
    return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
      const value = values[name] ?? placeholder;
      if (typeof value === "string") return value;
      numbers ??= new Intl.NumberFormat(language);
      return numbers.format(value);
    });
  };
}

export function dateFormatter(language: string): (isoDate: string) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (isoDate) => {
    format ??= new Intl.DateTimeFormat(language, { dateStyle: "long", timeZone: "UTC" });
    return format.format(new Date(isoDate));
  };
}
