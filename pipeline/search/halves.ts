/** "Gartenbauverein" finds "Verein für Gartenbau", and "covid19" finds "Covid 19". */
import { germanHalves } from "../analysis/compounds.ts";
import { eastAsianHalves } from "../analysis/east-asian-parts.ts";
import { rarity } from "../analysis/score.ts";
import { fold } from "../analysis/terms.ts";
import { RANKING, SHARE } from "../analysis/weights.ts";
import { dictionaryFor } from "./lexicon.ts";
import {
  countOf,
  isIndexed,
  type Planning,
  pagesOf,
  preload,
  readingOf,
  type SoughtWord,
  termsOf,
  type WordReading,
  writtenLike,
} from "./readings.ts";

const MIN_COMPOUND_LENGTH = 6;
/** Up to this many pages, most queries have few results, and so look for halves. */
const TINY_INDEX = 3000;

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

/** Gives a folded part the umlauts back that it has in the word. */
function spelledAsIn({ word, written }: SoughtWord, part: string): string {
  const umlauts = word.match(/.?[äöüß]/g) ?? [];
  return writtenLike(
    written,
    umlauts.reduce((text: string, letters) => text.replace(fold(letters), letters), part),
  );
}

/** A page needs both halves. One alone only adds to its score. */
async function bothHalves(
  planning: Planning,
  word: SoughtWord,
  halves: string[],
  fields?: string[],
): Promise<WordReading[]> {
  const { index } = planning;
  const counts = await Promise.all(halves.map((half) => countOf(index, termsOf(planning, half, { fields }))));
  if (counts.includes(0)) return [];
  // The word's rarity multiplies all its readings, but a half is worth no more than its own, nor than half of the word.
  const wholeRarity = rarity(pagesOf(word), index.pageCount);
  const shares = counts.map((count) => SHARE.half * Math.min(rarity(count, index.pageCount) / wholeRarity, 0.5));
  const termsWith = (factor: number) =>
    halves.map((half, at) => termsOf(planning, half, { fields, share: factor * (shares[at] ?? 0) }));
  const alone = termsWith(1).flatMap((terms) => terms.map((term) => ({ ...term, scoreOnly: true })));
  const labels = halves.map((half) => spelledAsIn(word, half));
  return [{ alternatives: [{ groups: termsWith(halves.length) }, ...alone], labels, pages: 0 }];
}

/** People differ on the linking "s": "Schadenersatz" and "Schadensersatz". */
async function otherLink(planning: Planning, word: SoughtWord, last: string): Promise<WordReading> {
  const first = fold(word.word).slice(0, -last.length);
  const other = (first.endsWith("s") ? first.slice(0, -1) : `${first}s`) + last;
  return readingOf(
    planning.index,
    termsOf(planning, other, { fields: ["de"], share: SHARE.otherForm }),
    spelledAsIn(word, other),
  );
}

async function germanReadings(planning: Planning, word: SoughtWord): Promise<WordReading[]> {
  const folded = fold(word.word);
  // A word that only pages in other languages have is not worth the download.
  const inGerman = await countOf(planning.index, termsOf(planning, word.word, { fields: ["de"] }));
  if (inGerman === 0 && planning.language !== "de" && pagesOf(word) >= RANKING.fewResults) return [];
  const cuts = germanHalves(folded, await dictionaryFor(planning.index, "de", [folded]));
  const [linked, split] = await Promise.all([
    Promise.all(cuts.map(([, last]) => otherLink(planning, word, last))),
    Promise.all(cuts.map((cut) => bothHalves(planning, word, cut, ["de"]))),
  ]);
  return [...linked.filter(isIndexed), ...split.flat()];
}

export async function halves(planning: Planning, word: SoughtWord): Promise<WordReading[]> {
  if (mayBeGermanCompound(planning, fold(word.word))) return germanReadings(planning, word);
  const numbered = /^(\p{L}+)(\d+)$/u.exec(word.word)?.slice(1);
  const cuts = numbered ? [numbered] : eastAsianHalves(word.word);
  return (await Promise.all(cuts.map((cut) => bothHalves(planning, word, cut)))).flat();
}
