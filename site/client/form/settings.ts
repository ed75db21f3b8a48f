import type { RequestTask } from "../../../pipeline/requests/request.ts";
import { type Translate, translator } from "../../../pipeline/wording/translate.ts";
import type { Messages } from "../../i18n/messages.ts";
import { byId, pageLanguage, pageSettings } from "../dom.ts";

export type Task = RequestTask | "personal";

export type FormSettings = {
  /** The search page in the form's language. */
  home: string;
  url: string;
  repository?: string;
  email?: string;
  autoMerge: boolean;
  form: Messages["form"];
};

export const settings: FormSettings = pageSettings();
export const t: Translate<Messages["form"]> = translator(settings.form, pageLanguage);
export const form: HTMLFormElement = byId("owner-form");

export function field(id: string): HTMLInputElement {
  return byId(id);
}
