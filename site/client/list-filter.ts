import { t } from "./common.ts";
import { byId, setText } from "./dom.ts";
import { createMatcher, type Findable } from "./list-match.ts";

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

export function tellShown(shown: number, total: number): void {
  setText(byId("shown"), shown === total ? "" : t(shown === 0 ? "noMatch" : "shown", { shown, total }));
}
