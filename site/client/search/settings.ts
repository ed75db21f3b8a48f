import type { Messages } from "../../i18n/messages.ts";
import { type Translate, translator } from "../../i18n/translate.ts";
import { pageLanguage, pageSettings } from "../dom.ts";

export type SearchSettings = { base: string; home: string; messages: Messages["search"] };

export const settings: SearchSettings = pageSettings();
export const t: Translate<Messages["search"]> = translator(settings.messages, pageLanguage);
