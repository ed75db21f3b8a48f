/** Every stored entry that holds certain words. A name recurs on start, tag and archive pages. */
import { unescape as decodeEscapes } from "node:querystring";
import { foldUmlauts } from "../analysis/terms.ts";
import { splitWords } from "../analysis/words.ts";
import { openStore } from "../store/store.ts";

export type Holder = { url: string; title: string };

/** A word counts in any spelling of its umlauts and with any ending, since to miss an entry is the greater harm. */
export function* entriesWith(words: string[], dataDir: string): Generator<Holder> {
  const store = openStore(dataDir);
  const wanted = words.map(foldUmlauts);
  const folded = new Map<string, string>();
  const foldOnce = (word: string): string => folded.get(word) ?? folded.set(word, foldUmlauts(word)).get(word) ?? word;
  for (const id of store.ids()) {
    folded.clear();
    for (const { url, entry } of store.read(id).visits) {
      if (!entry) continue;
      const texts = [decodeEscapes(url), entry.title, entry.excerpt, entry.summary, ...Object.values(entry.words)];
      const held = splitWords(texts.join(" ")).map(foldOnce);
      if (wanted.every((word) => held.some((other) => other.startsWith(word)))) yield { url, title: entry.title };
    }
  }
}
