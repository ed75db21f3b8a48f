/** Splits German compounds with a dictionary, whatever else the index holds. All words here are folded. */
import {
  type CompoundPart,
  firstPart,
  isSuffix,
  lastPart,
  MIN_PART_LENGTH,
  PARTICLES,
  priceOf,
  SUFFIX_OR_NOUN,
} from "./compound-parts.ts";
import { type DictionaryEntry, germanEntry, inflectedEntry, UNRANKED, type WordDictionary } from "./dictionary.ts";

/** A part at its place in a word. */
type Piece = CompoundPart & { start: number; end: number; isUnknown?: true };

const COMPOUND = /^[a-z]{6,48}$/;
/** These only end like "Tisch" and "Tor": "praktisch", "Operator". */
const LATIN_ENDING = /(?:(?:[ai]|is|[ae]k|an|[eo]p)tisch(?:e[ns]?)?|tische[mr]|[aik]tor(?:s|en)?)$/;
/** The rarity up to which a word is an everyday one. */
const COMMON = 12;
/** What a split pays for each piece, and for a shortest one, besides their prices. */
const COST = { piece: 4, short: 2 };
/** From this length, a noun is seldom the end of another word by chance. */
const SURE_LENGTH = 5;
const MIN_UNKNOWN_LENGTH = 4;
/** The rarest noun of each length that counts beside a rest which is no known word. */
const MAX_RARITY_BESIDE_UNKNOWN: Record<number, number> = { 3: 10, 4: 12, 5: 14 };

const lengthOf = ({ start, end }: Piece): number => end - start;

/** The cheapest way to write a word as two or more known ones. With `asFirstPart`, it stands before another part. */
function cheapestSplit(word: string, dictionary: WordDictionary, asFirstPart: boolean): Piece[] | undefined {
  const best: ({ cost: number; pieces: Piece[] } | undefined)[] = [{ cost: 0, pieces: [] }];
  for (let start = 0; start <= word.length - MIN_PART_LENGTH; start++) {
    const before = best[start];
    if (!before) continue;
    for (let end = start + MIN_PART_LENGTH; end <= word.length; end++) {
      const isLast = end === word.length;
      if (isLast ? start === 0 : end > word.length - MIN_PART_LENGTH) continue;
      const text = word.slice(start, end);
      const part = isLast && !asFirstPart ? lastPart(text, dictionary) : firstPart(text, dictionary);
      if (!part || (start > 0 && isSuffix(text))) continue;
      const cost = before.cost + COST.piece + priceOf(part) + (text.length === MIN_PART_LENGTH ? COST.short : 0);
      if (cost >= (best[end]?.cost ?? Infinity)) continue;
      best[end] = {
        cost,
        pieces: [...before.pieces, { word: part.word, rarity: part.rarity, noun: part.noun, start, end }],
      };
    }
  }
  return best[word.length]?.pieces;
}

/** A name or a foreign word beside a common noun, as in "Erlenbrückfest". */
function splitBesideUnknown(word: string, dictionary: WordDictionary): Piece[] {
  const { length } = word;
  const unknown = (start: number, end: number): Piece => ({
    word: word.slice(start, end),
    rarity: UNRANKED,
    noun: false,
    start,
    end,
    isUnknown: true,
  });
  const isSure = (part: CompoundPart | undefined, letters: number): part is CompoundPart =>
    part?.noun === true && part.rarity <= (MAX_RARITY_BESIDE_UNKNOWN[letters] ?? UNRANKED);
  if (length < 2 * MIN_UNKNOWN_LENGTH) return [];
  for (let at = MIN_UNKNOWN_LENGTH; at <= length - MIN_PART_LENGTH; at++) {
    const last = lastPart(word.slice(at), dictionary);
    // A short word with a vowel in front is mostly the end of another, as in "Sundheimer".
    if (isSure(last, length - at) && !/^[aeiou].{0,4}$/.test(last.word))
      return [unknown(0, at), { ...last, start: at, end: length }];
  }
  for (let at = length - MIN_UNKNOWN_LENGTH; at > MIN_PART_LENGTH; at--) {
    const first = firstPart(word.slice(0, at), dictionary);
    if (isSure(first, at) && !isSuffix(word.slice(at))) return [{ ...first, start: 0, end: at }, unknown(at, length)];
  }
  return [];
}

/** Whether it is only an ending that makes a word end in another: "Minister-n" in "Stern", "Reisen-de" in "Ende". */
function endsSoByInflection(word: string, last: Piece, dictionary: WordDictionary): boolean {
  if (/^ende[mnrs]?$/.test(last.word)) return dictionary.get(word.slice(0, last.start + 2)) !== undefined;
  const bases = ["n", "en"].filter((ending) => word.endsWith(ending)).map(({ length }) => word.slice(0, -length));
  const nouns = bases.filter((base) => dictionary.get(base)?.noun);
  return nouns.length > 0 && !nouns.some((noun) => lastPart(noun.slice(last.start), dictionary)?.noun);
}

/** Whether a word that the dictionary has is also a compound of these pieces. */
function isMadeOf(whole: DictionaryEntry, pieces: Piece[]): boolean {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last || (whole.noun && !last.noun) || SUFFIX_OR_NOUN.test(last.word)) return false;
  if (PARTICLES.has(first.word) && pieces.length === 2)
    return last.noun && (whole.rarity >= COMMON || last.start > SURE_LENGTH);
  const isSure = last.noun && lengthOf(last) >= SURE_LENGTH;
  if (pieces.some(({ isUnknown }) => isUnknown)) return isSure && last.start >= SURE_LENGTH;
  if (isSure && last.start > MIN_PART_LENGTH) return true;
  if (pieces.length > 2) return last.noun && pieces.every((piece) => lengthOf(piece) > MIN_PART_LENGTH);
  // "Spargel" does not end in "Gel".
  if (whole.noun && lengthOf(last) === MIN_PART_LENGTH && last.rarity > COMMON + 1) return false;
  // "Support" does not begin with "Suppe".
  if (first.word.length > lengthOf(first) && last.end < 2 * MIN_UNKNOWN_LENGTH && first.rarity >= whole.rarity)
    return false;
  return (first.rarity + last.rarity) / 2 <= Math.max(whole.rarity + 1, COMMON);
}

function piecesOf(word: string, dictionary: WordDictionary, asFirstPart: boolean): Piece[] {
  if (!COMPOUND.test(word)) return [];
  const whole =
    germanEntry(word, dictionary) ??
    (asFirstPart ? firstPart(word, dictionary) : inflectedEntry(word, "de", dictionary));
  const pieces = cheapestSplit(word, dictionary, asFirstPart) ?? splitBesideUnknown(word, dictionary);
  const last = pieces.at(-1);
  if (
    !last ||
    (/^(?:tisch|tor)/.test(last.word) && LATIN_ENDING.test(word)) ||
    endsSoByInflection(word, last, dictionary)
  )
    return [];
  return !whole || isMadeOf(whole, pieces) ? pieces : [];
}

/** The words that a compound is made of, and its beginnings and ends that are compounds themselves. */
export function germanParts(word: string, dictionary: WordDictionary): string[] {
  const parts = new Set<string>();
  const visit = (start: number, end: number): void => {
    for (const piece of piecesOf(word.slice(start, end), dictionary, end < word.length)) {
      if (PARTICLES.has(piece.word)) continue;
      const from = start + piece.start;
      // A linking "s" belongs to neither part.
      const to = Math.min(start + piece.end, from + piece.word.length);
      parts.add(piece.word).add(word.slice(from, to));
      if (from > 0) parts.add(word.slice(from)).add(word.slice(0, to));
      visit(from, to);
    }
  };
  visit(0, word.length);
  parts.delete(word);
  return [...parts];
}
