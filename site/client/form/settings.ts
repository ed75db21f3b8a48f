import type { Messages } from "../../i18n/messages.ts";
import { type Translate, translator } from "../../i18n/translate.ts";
import type { CopySettings } from "../copy.ts";
import { byId, pageLanguage, pageSettings } from "../dom.ts";
import type { Repository } from "./github.ts";

export type Task = "suggest" | "claim" | "exclude" | "remove" | "personal";

export type FormSettings = CopySettings & {
  base: string;
  url: string;
  repository?: Repository;
  email?: string;
  maxFileBytes: number;
  form: Messages["form"];
};

export const settings: FormSettings = pageSettings();
export const t: Translate<Messages["form"]> = translator(settings.form, pageLanguage);

export function field(id: string): HTMLInputElement {
  return byId(id);
}

export function taskChoice(): RadioNodeList {
  return byId<HTMLFormElement>("owner-form").elements.namedItem("task") as RadioNodeList;
}
