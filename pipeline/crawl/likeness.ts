/** How alike two entries are. */
import { splitWords, wordsOf } from "../analysis/words.ts";
import { LIKENESS, likeness } from "../policy/same-page.ts";
import type { Entry } from "../store/types.ts";

const WORDS_OF_A_NOTICE = 25;

export function sharedWords(a: Entry, b: Entry): number {
  return a.words === b.words ? 1 : likeness(new Set(wordsOf(a.words)), new Set(wordsOf(b.words)));
}

/** Its text has gone and left only the title, or has given way to a sentence or two about something else. */
export function hasLostItsText(before: Entry, now: Entry | undefined): boolean {
  if (!now || now.type) return false;
  const [had, has] = [wordsOf(before.words), wordsOf(now.words)];
  if (has.length > WORDS_OF_A_NOTICE || has.length > had.length / 2) return false;
  const title = splitWords(now.title);
  return has.every((word) => title.includes(word)) || !hasSameSubject(before, now);
}

export function hasSameSubject(before: Entry, now: Entry | undefined): boolean {
  return now !== undefined && sharedWords(before, now) >= LIKENESS.sameSubject;
}
