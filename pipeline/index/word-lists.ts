import type { DataFolder } from "./data-folder.ts";
import type { WordTally } from "./vocabulary.ts";
export function writeWordLists(_f: DataFolder, _t: WordTally[], _n: number, _s: string[][]) {
  return { starts: {} as Record<string, string[]>, facts: {} };
}
