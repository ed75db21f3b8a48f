import { evidentLanguage, HOMOGRAPHS, stopLanguages, TELLING } from "../analysis/stop-words.ts";
import { fold, siteNameTerm } from "../analysis/terms.ts";
import { RANKING } from "../analysis/weights.ts";
import type { Index } from "../index/reader.ts";
import { filterPages } from "./filters.ts";
import { broadLookups, emptyMatch, type Lookup, lookUp, type Match, wordLookups } from "./match.ts";
import type { Query, QueryWord } from "./query.ts";
import { addRelatedWords, emphasisOf, fitsSentence, withoutFraming } from "./sentence.ts";
import type { SearchRequest } from "./types.ts";
import { addCompletions, type Scope, widen } from "./widen.ts";

export type FoundWord = QueryWord & {
  match: Match;
  /** An optional word adds to a page's score, but neither makes it a result nor is ever missing. */
  optional: boolean;
  /** A factor for the word's score. */
  emphasis: number;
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
  const find = (word: string): Promise<Match> => lookUp(index, emptyMatch(index), broadLookups(index, word));
  const [allowed, ...exclusions] = await Promise.all([
    filterPages(index, query.filters, request),
    ...query.excluded.map((words) => Promise.all(words.map(find))),
  ]);
  for (const matches of exclusions) {
    for (let page = 0; page < allowed.length; page++) if (matches.every(({ found }) => found[page])) allowed[page] = 0;
  }
  return allowed;
}

function lookupsOf({ index, language }: Scope, { word, quoted, stop }: QueryWord, optional: boolean): Lookup[] {
  // In a sentence, most stop words would be the largest downloads and change little. In "for loop" they matter.
  const stopIn = stopLanguages(word);
  if (optional && language && (stopIn.includes(language) || stopIn.length === 0)) {
    return TELLING.has(fold(word)) ? wordLookups(index, word).filter(({ field }) => field === language) : [];
  }
  const lookups = quoted || stop ? wordLookups(index, word) : broadLookups(index, word);
  if (!optional || !HOMOGRAPHS.has(word)) return lookups;
  return lookups.filter(({ field }) => !stopIn.includes(field));
}

async function findWord(scope: Scope, word: QueryWord, optional: boolean, isPrefix: boolean): Promise<FoundWord> {
  const match = emptyMatch(scope.index);
  await Promise.all([
    lookUp(scope.index, match, lookupsOf(scope, word, optional), scope.language),
    word.joined && lookUp(scope.index, match, wordLookups(scope.index, word.joined, RANKING.compound), scope.language),
    isPrefix && addCompletions(scope, match, word.word),
  ]);
  return { ...word, match, optional, emphasis: scope.language ? emphasisOf(word) : 1 };
}

function hasFewResults(words: FoundWord[], allowed: Uint8Array): boolean {
  const needed = words.filter(({ optional }) => !optional);
  let count = 0;
  for (let page = 0; page < allowed.length && count < RANKING.fewResults; page++) {
    if (allowed[page] && needed.every(({ match }) => match.found[page])) count++;
  }
  return count < RANKING.fewResults;
}

async function lookFurther(scope: Scope, words: FoundWord[], mayCorrect: boolean): Promise<void> {
  const { index, language } = scope;
  const loose = words.filter(({ quoted, stop }) => !quoted && !stop);
  const corrections = await Promise.all(loose.map(({ match, word }) => widen(scope, match, word, mayCorrect)));
  const matches = loose.map(({ match }) => match);
  for (const [at, word] of loose.entries()) {
    const corrected = corrections[at];
    if (corrected && (!language || fitsSentence(corrected.match, matches))) Object.assign(word, corrected);
    if (language) await addRelatedWords(index, word.match, word.word, language);
  }
}

/** A word that is given twice counts once, in its strictest use: quoted, or at least not as a stop word. */
function distinct(words: QueryWord[]): QueryWord[] {
  const byWord = new Map<string, QueryWord>();
  for (const word of words) {
    const earlier = byWord.get(fold(word.word));
    if (!earlier || word.quoted || (earlier.stop && !word.stop)) byWord.set(fold(word.word), word);
  }
  return [...byWord.values()];
}

/** The start pages of the sites that have these words as their name or host. */
async function namedPages(index: Index, words: string[]): Promise<Set<number>> {
  const first = words.findIndex((word) => !["http", "https", "www"].includes(word));
  return new Set(first < 0 ? [] : (await index.postings(siteNameTerm(words.slice(first)))).pages);
}

/** Asks the index for everything that a query needs, with as few round trips after one another as possible. */
export async function find(index: Index, query: Query, request: SearchRequest): Promise<Findings> {
  const texts = query.words.map(({ word }) => word);
  const scope = { index, language: evidentLanguage(texts) };
  const isPrefix = ({ index, written, quoted }: QueryWord): boolean =>
    Boolean(request.typing) && !quoted && index + written.length === query.text.length;
  const typed = scope.language ? withoutFraming(query, scope.language) : query.words;
  const onlyStopWords = typed.every(({ stop }) => stop);

  const [allowed, named, ...words] = await Promise.all([
    allowedPages(index, query, request),
    namedPages(index, texts),
    ...distinct(typed).map((word) => findWord(scope, word, word.stop && !onlyStopWords, isPrefix(word))),
  ]);

  if (hasFewResults(words, allowed)) await lookFurther(scope, words, !request.verbatim && named.size === 0);
  return { words, allowed, named };
}
