/** What Settings.astro tells the scripts of all pages but the search. */
import { type Translate, translator } from "../../pipeline/wording/translate.ts";
import type { Messages } from "../i18n/messages.ts";
import { pageLanguage, pageSettings } from "./dom.ts";

const settings = pageSettings<{ base: string; messages: Messages["common"] }>();

/** The search site's root path. */
export const base: string = settings.base;
export const t: Translate<Messages["common"]> = translator(settings.messages, pageLanguage);
