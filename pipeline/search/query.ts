import { isStopWord } from "../analysis/stop-words.ts";
import { QUERY_LIMIT } from "../analysis/weights.ts";
import { forEachWord, splitWords } from "../analysis/words.ts";

export type QueryWord = {
  word: string;
  /** As the visitor wrote it, and where. */
  written: string;
  index: number;
  quoted: boolean;
  /** Never true in quotes. */
  stop: boolean;
  /** For a part of "W-LAN", the whole without its hyphen. */
  joined?: string;
};

export type Filter = { kind: "site" | "lang" | "tag"; value: string; negated: boolean };

export type Query = {
  /** The text that the places of the words refer to. */
  text: string;
  words: QueryWord[];
  /** Quoted passages of more than one word. */
  phrases: string[][];
  /** A page is left out if it has all the words of one of these. */
  excluded: string[][];
  filters: Filter[];
};

const QUOTES = '"„“”«»';
const TOKEN = new RegExp(
  `((?<!\\S)-)?(?:(site|lang|tag):)?(?:[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]?|([^\\s${QUOTES}]*))`,
  "dgi",
);

export function parseQuery(input: string): Query {
  const text = input.slice(0, QUERY_LIMIT.characters).normalize("NFKC");
  const query: Query = { text, words: [], phrases: [], excluded: [], filters: [] };
  let room: number = QUERY_LIMIT.words;

  for (const match of text.matchAll(TOKEN)) {
    const [, minus, operator, quoted, bare] = match;
    const value = quoted ?? bare ?? "";
    if (operator) {
      const kind = operator.toLowerCase() as Filter["kind"];
      if (value) query.filters.push({ kind, value: value.toLowerCase(), negated: minus === "-" });
      continue;
    }

    const start = (match.indices?.[3] ?? match.indices?.[4])?.[0] ?? 0;
    const found: QueryWord[] = [];
    forEachWord(value, (written, offset) => {
      const index = start + offset;
      const stop = quoted === undefined && isStopWord(text, written, index);
      for (const word of splitWords(written)) {
        if (room-- > 0) found.push({ word, written, index, quoted: quoted !== undefined, stop });
      }
    });
    const words = found.map(({ word }) => word);
    // "--force" is the name of an option, not an exclusion.
    if (minus && !bare?.startsWith("-")) {
      if (words.length > 0) query.excluded.push(words);
      continue;
    }
    const joined = /^\p{L}+-\p{L}+[?!.,]?$/u.test(bare ?? "") ? words.join("") : undefined;
    query.words.push(...found.map((word) => ({ ...word, joined })));
    if (quoted !== undefined && words.length > 1) query.phrases.push(words);
  }
  return query;
}
