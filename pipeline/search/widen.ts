import { halvesOf, MIN_PART_LENGTH, MIN_REST_LENGTH, mayBeCompound, partsOf } from "../analysis/compounds.ts";
import { stopLanguages } from "../analysis/stop-words.ts";
import { foldUmlauts, type Stemmer, termOf } from "../analysis/terms.ts";
import { RANKING } from "../analysis/weights.ts";
import { FOUND, fileOf, type ListedWord } from "../index/format.ts";
import type { Index } from "../index/reader.ts";
import { completionsOf, correctionOf, mayBeTypo, neighboursOf } from "./lexicon.ts";
import {
  broadLookups,
  compoundPartLookup,
  emptyMatch,
  germanLookup,
  type Lookup,
  lookUp,
  type Match,
  record,
  wordLookups,
} from "./match.ts";

/** The ways in which a word finds pages that do not have it as it stands. */

export type Scope = { index: Index; language?: string };

type Corrected = { correction: string; match: Match };

const MAX_ALTERNATIVES = 40;
const MAX_FILES = 4;
const MAX_CUTS = 2;

/** The first alternatives, as far as they need only a few downloads. */
function affordable(index: Index, alternatives: Lookup[][]): Lookup[] {
  const files = new Set<number>();
  return alternatives.slice(0, MAX_ALTERNATIVES).flatMap((lookups) => {
    const needed = lookups.map(({ term }) => fileOf(index.manifest.starts.terms, term));
    if (files.size >= MAX_FILES && needed.some((file) => !files.has(file))) return [];
    for (const file of needed) files.add(file);
    return lookups;
  });
}

export async function addCompletions({ index, language }: Scope, match: Match, prefix: string): Promise<void> {
  const words = (await completionsOf(index, prefix)).slice(0, MAX_ALTERNATIVES);
  const alternatives = words.map((word) => wordLookups(index, word, RANKING.completion));
  await lookUp(index, match, affordable(index, alternatives), language);
}

/** "Netzgerät" finds "Hochspannungsnetzgerät". The build has seen to that only for words that stand alone somewhere. */
async function addLongerWords(scope: Scope, match: Match, word: string, german: ListedWord[], stem: Stemmer) {
  const own = stem(foldUmlauts(word));
  // With nothing else to show, even a short word counts as the end of a longer one: "Hof" finds "Wertstoffhof".
  // A sentence has other words to go by.
  const endsIn = (longer: string): boolean =>
    !scope.language && match.pageCount === 0 && longer.length >= word.length + MIN_REST_LENGTH && longer.endsWith(word);
  const alternatives = german
    .filter((listed) => foldUmlauts(listed.word).includes(own))
    .filter((listed) => endsIn(listed.word) || partsOf(listed.word, stem, (part) => part === own).size)
    .sort((a, b) => b.frequency - a.frequency)
    .map((listed) => [germanLookup(stem(foldUmlauts(listed.word)), RANKING.compound)]);
  await lookUp(scope.index, match, affordable(scope.index, alternatives), scope.language);
}

/** "Gartenbauverein" finds "Verein für Gartenbau". */
async function addHalves({ index, language }: Scope, match: Match, word: string, german: ListedWord[], stem: Stemmer) {
  const folded = foldUmlauts(word);
  const known = new Set(
    german
      .filter((listed) => listed.word.length >= MIN_PART_LENGTH)
      .filter((listed) => folded.includes(foldUmlauts(listed.word).slice(0, MIN_PART_LENGTH)))
      .filter((listed) => stopLanguages(listed.word).length === 0)
      .map((listed) => stem(foldUmlauts(listed.word))),
  );
  const find = (half: string): Promise<Match> =>
    lookUp(index, emptyMatch(index), [germanLookup(half, 1), compoundPartLookup(half, 1)], language);
  const cuts = halvesOf(word, stem, (part) => known.has(part)).slice(0, MAX_CUTS);

  for (const [head, tail] of await Promise.all(cuts.map(([a, b]) => Promise.all([find(a), find(b)])))) {
    for (const term of [...head.terms, ...tail.terms]) match.terms.add(term);
    for (let page = 0; page < index.pageCount; page++) {
      if (!head.found[page] || !tail.found[page]) continue;
      const mean = ((head.scores[page] ?? 0) + (tail.scores[page] ?? 0)) / 2;
      record(match, page, mean * RANKING.compound, FOUND.inText);
    }
  }
}

/** Tries compounds, and for a word that no page has as it stands, a correction with a match of its own. */
export async function widen(
  scope: Scope,
  match: Match,
  word: string,
  mayCorrect: boolean,
): Promise<Corrected | undefined> {
  const { index, language } = scope;
  const stem = language === "en" ? undefined : index.stemmers.de;
  const isUnknown = match.pageCount === 0;
  const standsAlone = stem && (await index.postings(termOf(word, "de", index.stemmers))).pages.length > 0;
  const trySplitting = stem && mayBeCompound(word) && (isUnknown || standsAlone || language === "de");
  const tryLonger = stem && word.length >= MIN_PART_LENGTH && !/\d/.test(word) && !standsAlone;
  const tryCorrecting = mayCorrect && isUnknown && mayBeTypo(word);
  if (!trySplitting && !tryCorrecting && !(tryLonger && (isUnknown || language === "de"))) return undefined;

  const neighbours = await neighboursOf(index, word);
  const german = neighbours.filter((listed) => listed.german);
  const correction = tryCorrecting ? correctionOf(word, language === "de" ? german : neighbours) : undefined;
  const lookups = correction ? broadLookups(index, correction.word, RANKING.correction) : [];
  const [corrected] = await Promise.all([
    lookUp(index, emptyMatch(index), lookups, language),
    tryLonger && addLongerWords(scope, match, word, german, stem),
    trySplitting && addHalves(scope, match, word, german, stem),
  ]);
  // A slip of one letter can look like a compound, or like a part of one. The reading with more pages wins.
  const isLikelier = match.pageCount === 0 || (correction?.edits === 1 && corrected.pageCount > match.pageCount);
  return correction && isLikelier ? { correction: correction.word, match: corrected } : undefined;
}
