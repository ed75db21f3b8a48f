import { filterPages } from "./filters.ts";
import { broadLookups, emptyMatch, lookUp, type Match, wordLookups } from "./match.ts";
import type { Query, QueryWord } from "./query.ts";
import type { Index } from "./reader.ts";
import { evidentLanguage, stopLanguages } from "./stop-words.ts";
import { fold, siteNameTerm } from "./terms.ts";
import type { SearchRequest } from "./types.ts";
import { RANKING } from "./weights.ts";
import { addCompletions, type Scope, widen } from "./widen.ts";

export type FoundWord = QueryWord & {
  match: Match;
  /** An optional word adds to a page's score, but neither makes it a result nor is ever missing. */
  optional: boolean;
  correction?: string;
};

export type Findings = {
  words: FoundWord[];
  /** For each page, 1 unless a filter or an excluded word rules it out. */
  allowed: Uint8Array;
  /** The start pages of the sites that the query names. */
  named: Set<number>;
};

async function allowedPages(index: Index, query: Query, request: SearchRequest): Promise<Uint8Array> {
  const find = (word: string): Promise<Match> => lookUp(index, emptyMatch(index), wordLookups(index, word));
  const [allowed, ...exclusions] = await Promise.all([
    filterPages(index, query.filters, request),
    ...query.excluded.map((words) => Promise.all(words.map(find))),
  ]);
  for (const matches of exclusions) {
    for (let page = 0; page < allowed.length; page++) if (matches.every(({ found }) => found[page])) allowed[page] = 0;
  }
  return allowed;
}

async function findWord(scope: Scope, word: QueryWord, optional: boolean, open: boolean): Promise<FoundWord> {
  const { index, language } = scope;
  const stopIn = optional ? stopLanguages(word.word) : [];
  // A stop word of one language may be a word worth finding in another, as "war" is.
  const lookups = (word.quoted || optional ? wordLookups : broadLookups)(index, word.word).filter(
    ({ field }) => !stopIn.includes(field) && !(optional && (language || !["de", "en"].includes(field))),
  );
  const match = emptyMatch(index);
  await Promise.all([lookUp(index, match, lookups, language), open && addCompletions(scope, match, word.word)]);
  return { ...word, match, optional };
}

function hasFewResults(words: FoundWord[], allowed: Uint8Array): boolean {
  const needed = words.filter(({ optional }) => !optional);
  let count = 0;
  for (let page = 0; page < allowed.length && count < RANKING.fewResults; page++) {
    if (allowed[page] && needed.every(({ match }) => match.found[page])) count++;
  }
  return count < RANKING.fewResults;
}

/** A word that is given twice counts once, and is required if it is quoted anywhere. */
function distinct(words: QueryWord[]): QueryWord[] {
  const byWord = new Map<string, QueryWord>();
  for (const word of words) if (word.quoted || !byWord.has(fold(word.word))) byWord.set(fold(word.word), word);
  return [...byWord.values()];
}

/** Asks the index for everything that a query needs, with as few round trips after one another as possible. */
export async function find(index: Index, query: Query, request: SearchRequest): Promise<Findings> {
  const texts = query.words.map(({ word }) => word);
  const scope = { index, language: evidentLanguage(texts) };
  const isStop = ({ word, quoted }: QueryWord): boolean => !quoted && stopLanguages(word).length > 0;
  const isOpen = ({ index, written, quoted }: QueryWord): boolean =>
    Boolean(request.typing) && !quoted && index + written.length === request.query.length;
  const onlyStopWords = query.words.every(isStop);

  const [allowed, named, ...words] = await Promise.all([
    allowedPages(index, query, request),
    texts.length > 0 ? index.postings(siteNameTerm(texts)) : undefined,
    ...distinct(query.words).map((word) => findWord(scope, word, isStop(word) && !onlyStopWords, isOpen(word))),
  ]);

  if (hasFewResults(words, allowed)) {
    const loose = words.filter((word) => !word.quoted && !isStop(word));
    await Promise.all(
      loose.map(async (word) => {
        word.correction = await widen(scope, word.match, word.word, !request.verbatim && !named?.pages.length);
      }),
    );
  }
  return { words, allowed, named: new Set(named?.pages) };
}
