/** "Gartenbauverein" finds "Verein für Gartenbau", "covid19" finds "Covid 19", and "Wassergymnastik" at least "Gymnastik". */
import { germanHalves, germanParts, lastPart } from "../analysis/compounds.ts";
import type { DictionaryEntry, WordDictionary } from "../analysis/dictionary.ts";
import { eastAsianHalves } from "../analysis/east-asian-parts.ts";
import { fold, spelledAsIn } from "../analysis/terms.ts";
import { RANKING, SHARE } from "../analysis/weights.ts";
import { dictionaryFor, neighboursOf } from "./lexicon.ts";
import {
  alternativesOf,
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

const MIN_COMPOUND_LENGTH = 6;
/** Up to this many pages, most queries have few results, and so look for halves. */
const TINY_INDEX = 3000;
/** A word of the index that no dictionary has, such as "Zumba", may be a half from this length on. It counts as a noun. */
const OWN_WORD = { minLength: 4, entry: { rarity: 15, noun: true } satisfies DictionaryEntry };

function mayBeGermanCompound({ index, language }: Planning, folded: string): boolean {
  if (!index.stemmers.de || language === "en") return false;
  return folded.length >= MIN_COMPOUND_LENGTH && /^[a-z]+$/.test(folded);
}

/** Saves a round trip where the halves will probably be needed. */
export function preloadHalves(planning: Planning, words: string[]): void {
  if (planning.index.pageCount > TINY_INDEX) return;
  const compounds = words.map(fold).filter((folded) => mayBeGermanCompound(planning, folded));
  preload(dictionaryFor(planning.index, "de", compounds));
}

/** The cuts of a folded word at which both halves are plausible. */
async function germanCuts(planning: Planning, folded: string, isOnNoPage: boolean): Promise<string[][]> {
  const { index } = planning;
  // Corrections load the same files.
  const [beginnings, listed] = await Promise.all([
    dictionaryFor(index, "de", [folded]),
    isOnNoPage ? neighboursOf(index, folded) : [],
  ]);
  const own = new Set(
    listed.flatMap(({ word, indirect }) => (indirect || word.length < OWN_WORD.minLength ? [] : fold(word))),
  );
  const withOwn = (dictionary: WordDictionary): WordDictionary => ({
    get: (word) => dictionary.get(word) ?? (own.has(word) ? OWN_WORD.entry : undefined),
  });
  const cuts = germanHalves(folded, withOwn(beginnings));
  for (const half of cuts.flat()) preload(countOf(index, termsOf(planning, half, { fields: ["de"] })));
  const dictionary = withOwn(await dictionaryFor(index, "de", [folded, ...cuts.map(([, rest]) => rest)]));
  if (dictionary.get(folded) && germanParts(folded, dictionary).length === 0) return [];
  // The rest may be a compound itself. Its first part is then another cut's end, or the middle of the word.
  const ends = cuts.map(([, rest]) => rest).filter((rest) => lastPart(rest, dictionary));
  return cuts.flatMap(([first, rest]) => {
    if (ends.includes(rest)) return [[first, rest]];
    const inner = germanHalves(rest, dictionary).find(
      ([, end]) => ends.includes(end) || (own.has(end) && lastPart(end, dictionary)),
    );
    return inner ? [[first, ...inner]] : [];
  });
}

/** People differ on the linking "s": "Schadenersatz" and "Schadensersatz". */
function otherLink(planning: Planning, { word, written }: SoughtWord, last: string): Promise<WordReading> {
  const end = spelledAsIn(word, last);
  const first = word.slice(0, -end.length);
  const other = (first.endsWith("s") ? first.slice(0, -1) : `${first}s`) + end;
  const terms = termsOf(planning, other, { fields: ["de"], share: SHARE.otherForm });
  return readingOf(planning.index, terms, writtenLike(written, other));
}

/** A page needs all halves of a cut to have the word. One alone only adds to its score. */
async function addCut(
  planning: Planning,
  word: SoughtWord,
  cut: string[],
  isOnNoPage: boolean,
  fields?: string[],
): Promise<void> {
  const halves = await Promise.all(
    cut.map(async (folded) => {
      const half = spelledAsIn(word.word, folded);
      const label = writtenLike(word.written, half);
      const readings = isOnNoPage
        ? await readingsOf(planning, half, label)
        : [await readingOf(planning.index, termsOf(planning, half, { fields }), label)];
      const share = SHARE.half * ownRarity(planning.index, pagesOf(readings), pagesOf(word.readings));
      const own = readings.filter(({ isSynonym }) => !isSynonym);
      // A synonym of several words is too loose for a half, and any synonym is for a half alone.
      const single = alternativesOf(readings).filter((one) => "term" in one);
      const alone = termsIn(scaled(alternativesOf(own), share / cut.length)).map((term) => ({
        ...term,
        scoreOnly: true,
      }));
      return { own: own.filter(isIndexed), group: termsIn(scaled(single, share)), alone };
    }),
  );
  word.asHalves.push({ groups: halves.map(({ group }) => group) }, ...halves.flatMap(({ alone }) => alone));
  word.halves.push(...halves.flatMap(({ own }) => own));
}

export async function addHalves(planning: Planning, word: SoughtWord): Promise<void> {
  const [folded, pages] = [fold(word.word), pagesOf(word.readings)];
  const namesSite = termsIn(alternativesOf(word.readings)).some(({ overrides }) => overrides);
  if (pages >= RANKING.fewResults || namesSite) return;
  if (!mayBeGermanCompound(planning, folded)) {
    const numbered = /^(\p{L}+)(\d+)$/u.exec(word.word)?.slice(1);
    await Promise.all(
      (numbered ? [numbered] : eastAsianHalves(word.word)).map((cut) => addCut(planning, word, cut, false)),
    );
    return;
  }
  const cuts = await germanCuts(planning, folded, pages === 0);
  const [linked] = await Promise.all([
    Promise.all(cuts.map((cut) => otherLink(planning, word, cut.at(-1) ?? ""))),
    ...cuts.map((cut) => addCut(planning, word, cut, pages === 0, ["de"])),
  ]);
  word.readings.push(...linked.filter(isIndexed));
}
