/** "Gartenbauverein" finds "Verein für Gartenbau", "covid19" finds "Covid 19", and "Wassergymnastik" at least "Gymnastik". */
import { germanHalves, germanParts, lastPart } from "../analysis/compounds.ts";
import type { DictionaryEntry, WordDictionary } from "../analysis/dictionary.ts";
import { eastAsianHalves } from "../analysis/east-asian-parts.ts";
import { fold, spelledAsIn } from "../analysis/terms.ts";
import { RANKING, SHARE } from "../analysis/weights.ts";
import { dictionaryFor, neighboursOf } from "./lexicon.ts";
import type { PlannedTerm } from "./plan.ts";
import type { QueryWord } from "./query.ts";
import {
  alternativesOf,
  choosesSite,
  countOf,
  isIndexed,
  ownRarity,
  type Planning,
  pagesOf,
  preload,
  readingOf,
  readingsOf,
  type SoughtWord,
  scaled,
  termsIn,
  termsOf,
  type WordReading,
  writtenLike,
} from "./readings.ts";
import { siteReadings } from "./site-words.ts";

const MIN_COMPOUND_LENGTH = 6;
/** Up to this many pages, most queries have few results, and so look for halves. */
const TINY_INDEX = 3000;
/** A word of the index that no dictionary has, such as "Zumba", may be a half from this length on. It counts as a noun. */
const OWN_WORD = { minLength: 4, entry: { rarity: 15, noun: true } satisfies DictionaryEntry };

function mayBeGermanCompound({ index, language }: Planning, folded: string): boolean {
  if (!index.stemmers.de || language === "en") return false;
  return folded.length >= MIN_COMPOUND_LENGTH && /^[a-z]+$/.test(folded);
}

/** The cuts of a folded word at which all halves are plausible. `own` are words of the index, beside the dictionary's. */
async function germanCuts(
  { index }: Planning,
  folded: string,
  own: Set<string>,
  onLikely: (half: string) => void,
): Promise<string[][]> {
  async function knowing(words: string[]): Promise<WordDictionary> {
    const dictionary = await dictionaryFor(index, "de", words);
    return { get: (word) => dictionary.get(word) ?? (own.has(word) ? OWN_WORD.entry : undefined) };
  }
  const cuts = germanHalves(folded, await knowing([folded]));
  cuts.flat().forEach(onLikely);
  const rests = cuts.map(([, rest]) => rest);
  const dictionary = await knowing([folded, ...rests]);
  if (dictionary.get(folded) && germanParts(folded, dictionary).length === 0) return [];
  const plausible = cuts.map(async ([first, rest]) => {
    if (lastPart(rest, dictionary)) return [[first, rest]];
    // The rest may be a compound itself.
    const inner = germanHalves(rest, dictionary);
    const withEnds = await knowing(inner.map(([, end]) => end));
    const known = inner.find(([, end]) => lastPart(end, withEnds));
    return known ? [[first, ...known]] : [];
  });
  return (await Promise.all(plausible)).flat();
}

/** Corrections load the same files. */
async function wordsOfPagesLike({ index }: Planning, folded: string): Promise<Set<string>> {
  const listed = (await neighboursOf(index, folded)).filter(
    ({ word, indirect }) => !indirect && word.length >= OWN_WORD.minLength,
  );
  return new Set(listed.map(({ word }) => fold(word)));
}

/** People differ on the linking "s": "Schadenersatz" and "Schadensersatz". */
function otherLink(planning: Planning, { word, written }: SoughtWord, last: string): Promise<WordReading> {
  const end = spelledAsIn(word, last);
  const first = word.slice(0, -end.length);
  const other = (first.endsWith("s") ? first.slice(0, -1) : `${first}s`) + end;
  const terms = termsOf(planning, other, { fields: ["de"], share: SHARE.otherForm });
  return readingOf(planning.index, terms, writtenLike(written, other));
}

/** A page needs all halves of a cut to have the word, and may have a synonym for one. One alone only adds to its score. */
function addCut({ index }: Planning, word: SoughtWord, halves: WordReading[][]): void {
  const [groups, alone]: [PlannedTerm[][], PlannedTerm[]] = [[], []];
  for (const readings of halves) {
    const share = SHARE.half * ownRarity(index, pagesOf(readings), pagesOf(word.readings));
    const own = readings.filter((reading) => isIndexed(reading) && !reading.isSynonym);
    groups.push(
      termsIn(
        scaled(
          alternativesOf(readings).filter((one) => "term" in one),
          share,
        ),
      ),
    );
    alone.push(...termsIn(scaled(alternativesOf(own), share / halves.length)));
    word.halves.push(...own);
  }
  word.asHalves.push({ groups }, ...alone.map((term) => ({ ...term, scoreOnly: true })));
}

/** A word that chooses a site is not taken apart. */
export async function addHalves(planning: Planning, word: SoughtWord): Promise<void> {
  const [folded, pages] = [fold(word.word), pagesOf(word.readings)];
  if (choosesSite(word)) return;
  // A word that only pages in other languages have is not worth the download.
  const inGerman = await countOf(planning.index, termsOf(planning, word.word, { fields: ["de"] }));
  const isGerman = mayBeGermanCompound(planning, folded) && (inGerman > 0 || pages < RANKING.fewResults);
  async function readingsOfHalf(piece: string): Promise<WordReading[]> {
    const [half, options] = [spelledAsIn(word.word, piece), isGerman ? { fields: ["de"] } : {}];
    return readingsOf(planning, half, writtenLike(word.written, half), pages === 0 ? [[half]] : [], options);
  }
  const cutsKnowing = (own: Set<string>) => germanCuts(planning, folded, own, (half) => preload(readingsOfHalf(half)));

  const numbered = /^(\p{L}+)(\d+)$/u.exec(word.word)?.slice(1);
  let cuts = isGerman ? await cutsKnowing(new Set()) : numbered ? [numbered] : eastAsianHalves(word.word);
  const isInTwo = cuts.some(({ length }) => length === 2);
  if (isGerman && pages === 0 && !isInTwo) cuts = await cutsKnowing(await wordsOfPagesLike(planning, folded));
  const [linked, ...halves] = await Promise.all([
    Promise.all(isGerman ? cuts.map((cut) => otherLink(planning, word, cut.at(-1) ?? "")) : []),
    ...cuts.map((cut) => Promise.all(cut.map(readingsOfHalf))),
  ]);
  for (const cut of halves) addCut(planning, word, cut);
  word.readings.push(...linked.filter(isIndexed));
}

/** Starts the downloads for a rare word's halves and corrections, so that they do not wait for the rest of the query. */
export async function preloadHalves(planning: Planning, word: QueryWord): Promise<void> {
  const { index } = planning;
  const folded = fold(word.word);
  if (index.pageCount <= TINY_INDEX && mayBeGermanCompound(planning, folded))
    preload(dictionaryFor(index, "de", [folded]));
  const readings = [
    await readingOf(index, termsOf(planning, word.word)),
    ...(await siteReadings(planning, word.word, "choose")),
  ];
  if (pagesOf(readings) === 0) preload(neighboursOf(index, word.word));
  if (pagesOf(readings) < RANKING.fewResults)
    await addHalves(planning, { ...word, need: "wanted", readings, asHalves: [], halves: [] });
}
