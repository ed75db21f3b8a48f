/** The names of categories, tags and wiki redirects find the pages that they stand for. */

import { WORD_WEIGHT } from "../analysis/weights.ts";
import { IN_HEADING, WORD_LIMIT, wordsOf } from "../analysis/words.ts";
import { pageKey } from "../policy/address.ts";
import type { Entry, SiteRecord } from "./types.ts";

// A page in more categories than this is about none of them.
const MAX_WORDS_PER_PAGE = 50;
const AS_IN_HEADING = IN_HEADING + WORD_WEIGHT.heading;

export function hasWord({ words }: Entry, word: string): boolean {
  return Object.values(words).some((group) => ` ${group} `.includes(` ${word} `));
}

function withWords(entry: Entry, labels: Set<string>): Entry {
  const missing = [...labels.difference(new Set(wordsOf(entry.words)))].filter(
    ({ length }) => length <= WORD_LIMIT.length,
  );
  if (missing.length === 0) return entry;
  const group = [...(entry.words[AS_IN_HEADING]?.split(" ") ?? []), ...missing.slice(0, MAX_WORDS_PER_PAGE)];
  return { ...entry, words: { ...entry.words, [AS_IN_HEADING]: group.sort().join(" ") } };
}

/** For publishing. The entries are not stored like this, so a label goes as soon as the page that gave it does. */
export function withLabels(records: SiteRecord[]): SiteRecord[] {
  const labelling = records.flatMap(({ label }) => (label?.words.length ? label : []));
  if (labelling.length === 0) return records;
  const keyOf = (address: string): string => pageKey(new URL(address));
  const twins = new Map(records.flatMap(({ url, sameAs }) => (sameAs ? [[keyOf(url), keyOf(sameAs)]] : [])));
  const labels = new Map<string, Set<string>>();
  for (const { words, pages } of labelling) {
    for (const linked of pages.map(keyOf)) {
      const key = twins.get(linked) ?? linked;
      const own = labels.get(key) ?? new Set<string>();
      for (const word of words) own.add(word);
      labels.set(key, own);
    }
  }
  return records.map((record) => {
    const own = record.entry && labels.get(keyOf(record.url));
    return record.entry && own ? { ...record, entry: withWords(record.entry, own) } : record;
  });
}
