/** Applies the operator's groups of synonyms to a query. */
import { fold, stemOf } from "../analysis/terms.ts";
import { SHARE } from "../analysis/weights.ts";
import { splitWords } from "../analysis/words.ts";
import type { QueryWord } from "./query.ts";
import { countOf, type Planning, termsOf, type WordReading } from "./readings.ts";

/** How many words of a query can stand for one member of a group. */
const MAX_RUN = 4;

/** For each word of the query, the other members of the groups that it belongs to, alone or with its neighbours. */
export function synonymsOf({ index }: Planning, words: QueryWord[]): Map<QueryWord, string[]> {
  const { fields, analysis } = index.manifest;
  const isSameWord = (a: string, b: string): boolean =>
    a[0] === b[0] && fields.some((field) => stemOf(a, field, index.stemmers) === stemOf(b, field, index.stemmers));
  // "gelbe Säcke" is "Gelber Sack" word by word, and "wlan" is "W-LAN" as a whole.
  const isSame = (a: string[], b: string[]): boolean =>
    a.length === b.length ? a.every((word, at) => isSameWord(word, b[at] ?? "")) : a.join("") === b.join("");
  const runs = words
    .flatMap((_, from) => words.slice(from, from + MAX_RUN).map((_, more) => words.slice(from, from + more + 1)))
    .map((run) => ({ run, texts: run.map(({ word }) => fold(word)) }));

  const synonyms = new Map<QueryWord, string[]>();
  for (const group of analysis.synonyms) {
    for (const member of group) {
      const sought = splitWords(member).map(fold);
      const others = group.filter((other) => other !== member);
      for (const word of runs.flatMap(({ run, texts }) => (isSame(sought, texts) ? run : []))) {
        synonyms.set(word, [...new Set([...(synonyms.get(word) ?? []), ...others])]);
      }
    }
  }
  return synonyms;
}

/** A synonym of several words is found where a page has them all, or has them as one. */
export async function synonym(planning: Planning, text: string): Promise<WordReading> {
  const words = splitWords(text);
  const [whole = [], ...groups] = [words.join(""), ...words].map((word) =>
    termsOf(planning, word, { share: SHARE.synonym }),
  );
  const [asOne = 0, ...counts] = await Promise.all([whole, ...groups].map((terms) => countOf(planning.index, terms)));
  const alternatives = words.length > 1 ? [...whole, { groups }] : whole;
  return { alternatives, labels: [text], pages: Math.max(asOne, Math.min(...counts)) };
}
