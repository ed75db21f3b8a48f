import { translator } from "../../pipeline/wording/translate.ts";
import type { Messages } from "../i18n/messages.ts";
import { byId, pageLanguage, setText } from "./dom.ts";
import { createMatcher, type Findable } from "./list-match.ts";

export type FilterMessages = Pick<Messages["common"], "shown" | "noMatch">;

/** Calls `show` with the items that fit the filter field, at once and after each change. */
export function filterAsTyped<T extends Findable>(items: T[], show: (matches: T[]) => void): void {
  const field = byId<HTMLInputElement>("filter");
  let match: ((typed: string) => T[]) | undefined;
  const update = (): void => {
    if (field.value) match ??= createMatcher(items);
    show(match?.(field.value) ?? items);
  };
  field.addEventListener("input", update);
  // After Back, a browser fills the field in again without an input event.
  addEventListener("pageshow", ({ persisted }) => !persisted && field.value && update());
  update();
}

export function tellShown(messages: FilterMessages, shown: number, total: number): void {
  const t = translator(messages, pageLanguage);
  setText(byId("shown"), shown === total ? "" : t(shown === 0 ? "noMatch" : "shown", { shown, total }));
}
