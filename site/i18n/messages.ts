import type { SkipReason } from "../../pipeline/policy/reasons.ts";
import type common from "./en/common.json";
import type embed from "./en/embed.json";
import type form from "./en/form.json";
import type hints from "./en/hints.json";
import type search from "./en/search.json";

/** The English files give the keys. pipeline/wording reads the files of each language. */
export type Messages = {
  common: typeof common;
  search: typeof search;
  embed: typeof embed;
  hints: typeof hints;
  form: typeof form;
  reasons: Record<SkipReason, string>;
  fixes: Record<SkipReason, string>;
  /** For the reasons that mean something else for a whole site than for one of its pages. */
  troubles: Partial<Record<SkipReason, { reason: string; fix: string }>>;
};
