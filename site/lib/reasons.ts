import type { SkipReason } from "../../pipeline/policy/reasons.ts";
import { POLICY_FIGURES } from "../../pipeline/wording/figures.ts";
import { translator } from "../../pipeline/wording/translate.ts";
import { config } from "./data.ts";
import type { Locale } from "./locale.ts";

/** What went wrong, and what the owner can do about it. */
export function explainReason(reason: SkipReason, { messages, language }: Locale): { reason: string; fix: string } {
  const fix = translator(messages.fixes, language)(reason, { ...POLICY_FIGURES, bot: config.bot });
  return { reason: messages.reasons[reason], fix };
}
