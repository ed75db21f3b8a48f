import { type Translate, translator } from "../../../pipeline/wording/translate.ts";
import type { Messages } from "../../i18n/messages.ts";
import { pageLanguage, pageSettings } from "../dom.ts";

/** `embedded`: the results stand in a frame on a member's page. */
export type SearchSettings = { base: string; home: string; embedded?: boolean; messages: Messages["search"] };

export const settings: SearchSettings = pageSettings();
export const t: Translate<Messages["search"]> = translator(settings.messages, pageLanguage);
