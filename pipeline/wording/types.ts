/** The pages that are written in Markdown, and that an operator can replace. */
export const TEXT_PAGES = ["help", "ranking", "bot", "embed", "imprint", "contact", "privacy"] as const;
export type TextPage = (typeof TEXT_PAGES)[number];

/** `language` differs from the interface language where the text has no translation. */
export type LongText = { title: string; html: string; language: string };

/** `rulesOf` names the language of forms that stand in for a missing translation. */
export type PluralForms = Partial<Record<Intl.LDMLPluralRule | "rulesOf", string>>;
export type Message = string | PluralForms;
export type MessageTree = { [key: string]: string | MessageTree };

export type LanguageWording = { language: string; messages: MessageTree; texts: Record<TextPage, LongText> };
