/** How alike two entries are. */
import { splitWords, wordsOf } from "../analysis/words.ts";
import type { Entry } from "../store/types.ts";

/** A page that keeps less than this share of its words says something else now. */
const SAME_SUBJECT = 0.25;
const WORDS_OF_A_NOTICE = 25;

/** From 0 to 1: the words that both have, as a share of the longer one's. */
export function sharedWords(a: Entry, b: Entry): number {
  if (a.words === b.words) return 1;
  const [first, second] = [new Set(wordsOf(a.words)), new Set(wordsOf(b.words))];
  const most = Math.max(first.size, second.size);
  return most === 0 ? 1 : first.intersection(second).size / most;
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
  return now !== undefined && sharedWords(before, now) >= SAME_SUBJECT;
}
