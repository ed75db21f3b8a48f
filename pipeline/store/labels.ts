import type { Entry } from "./types.ts";

export function hasWord({ words }: Entry, word: string): boolean {
  return Object.values(words).some((group) => ` ${group} `.includes(` ${word} `));
}
