import { translator } from "../i18n/translate.ts";
import { byId, pageLanguage, setText } from "./dom.ts";

function fold(text: string): string {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ß", "ss");
}

/** Calls `show` with the items that hold every word of the filter field, at once and after each change. */
export function filterAsTyped<T>(items: T[], textOf: (item: T) => string, show: (matches: T[]) => void): void {
  const field = byId<HTMLInputElement>("filter");
  const texts = items.map((item) => fold(textOf(item)));
  const update = (): void => {
    const words = fold(field.value).split(/\s+/);
    show(items.filter((_, index) => words.every((word) => texts[index]?.includes(word))));
  };
  field.addEventListener("input", update);
  update();
}

export function tellShown(messages: { shown: string }, shown: number, total: number): void {
  setText(byId("shown"), shown === total ? "" : translator(messages, pageLanguage)("shown", { shown, total }));
}
