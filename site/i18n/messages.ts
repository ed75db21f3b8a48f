import type { SkipReason } from "../../pipeline/policy/reasons.ts";
import type { Language } from "../content/types.ts";
import deCommon from "./de/common.json";
import deFixes from "./de/fixes.json";
import deForm from "./de/form.json";
import deReasons from "./de/reasons.json";
import deSearch from "./de/search.json";
import deTroubles from "./de/troubles.json";
import common from "./en/common.json";
import fixes from "./en/fixes.json";
import form from "./en/form.json";
import reasons from "./en/reasons.json";
import search from "./en/search.json";
import troubles from "./en/troubles.json";

/** The English files give the keys, so a missing translation is a type error. */
export type Messages = {
  common: typeof common;
  search: typeof search;
  form: typeof form;
  reasons: Record<SkipReason, string>;
  fixes: Record<SkipReason, string>;
  /** For the reasons that mean something else for a whole site than for one of its pages. */
  troubles: Partial<Record<SkipReason, { reason: string; fix: string }>>;
};

export const MESSAGES: Record<Language, Messages> = {
  en: { common, search, form, reasons, fixes, troubles },
  de: { common: deCommon, search: deSearch, form: deForm, reasons: deReasons, fixes: deFixes, troubles: deTroubles },
};
