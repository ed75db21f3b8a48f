import { plainText, withoutGenderSigns } from "../analysis/spellings.ts";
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
};

export type Filter = {
  kind: "site" | "lang" | "tag" | "filetype" | "after" | "before";
  value: string;
  negated: boolean;
  /** As the visitor wrote it. */
  written: string;
};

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
  `((?<!\\S)-)?(?:(site|lang|tag|filetype|after|before):)?(?:[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]?|([^\\s${QUOTES}]*))`,
  "dgi",
);

export function parseQuery(input: string): Query {
  const text = withoutGenderSigns(plainText(input.slice(0, QUERY_LIMIT.characters)));
  const query: Query = { text, words: [], phrases: [], excluded: [], filters: [] };
  let room: number = QUERY_LIMIT.words;

  for (const match of text.matchAll(TOKEN)) {
    const [, minus, operator, quoted, bare] = match;
    const value = quoted ?? bare ?? "";
    if (operator) {
      const kind = operator.toLowerCase() as Filter["kind"];
      if (value) query.filters.push({ kind, value: value.toLowerCase(), negated: minus === "-", written: match[0] });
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
    query.words.push(...found);
    if (quoted !== undefined && words.length > 1) query.phrases.push(words);
  }
  return query;
}

/** The query with other spellings for some of its words, if there is any. */
export function withWords(
  { text, words }: Query,
  spellingOf: (word: string) => string | undefined,
): string | undefined {
  let changed = text;
  for (const { word, written, index } of [...words].reverse()) {
    const spelling = spellingOf(word);
    if (spelling) changed = changed.slice(0, index) + spelling + changed.slice(index + written.length);
  }
  return changed === text ? undefined : changed;
}

/** The query without its filters, if it has any. */
export function withoutFilters({ text, filters }: Query): string | undefined {
  if (filters.length === 0) return undefined;
  const rest = text.replace(TOKEN, (token, _minus, operator) => (operator ? "" : token));
  return rest.replace(/\s+/g, " ").trim();
}
