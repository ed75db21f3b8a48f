import { foldUmlauts } from "../analysis/terms.ts";
import { splitWords } from "../analysis/words.ts";
import type { StoredPage } from "../index/stored-pages.ts";

const spaced = (words: string[]): string => ` ${words.map(foldUmlauts).join(" ")} `;

/** Whether each passage stands in the title or in the excerpt, the only running text that the index has. */
export function hasPhrases({ title, excerpt }: StoredPage, phrases: string[][]): boolean {
  const texts = [title, excerpt].map((text) => spaced(splitWords(text)));
  return phrases.every((words) => texts.some((text) => text.includes(spaced(words))));
}
