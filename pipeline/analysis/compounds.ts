/** Splits German compounds with a dictionary, whatever else the index holds. All words here are folded. */
import { firstPart, isSuffix, lastPart, MIN_PART_LENGTH, PARTICLES, type Part, priceOf } from "./compound-parts.ts";
import { type Dictionary, type DictionaryEntry, germanEntry, inflectedEntry, UNRANKED } from "./dictionary.ts";

type Piece = Part & { start: number; end: number };

const COMPOUND = /^[a-z]{6,48}$/;
/** The rarity up to which a word is an everyday one. */
const COMMON = 12;
/** What a split pays for each piece, and for a shortest one, besides their prices. */
const COST = { piece: 4, short: 2 };

type Split = { cost: number; pieces: Piece[] };

/** The cheapest way to write a word as two or more known ones. With `asFirstPart`, it stands before another part. */
function cheapestSplit(word: string, dictionary: Dictionary, asFirstPart: boolean): Split | undefined {
  const best: (Split | undefined)[] = [{ cost: 0, pieces: [] }];
  for (let start = 0; start <= word.length - MIN_PART_LENGTH; start++) {
    const before = best[start];
    if (!before) continue;
    for (let end = start + MIN_PART_LENGTH; end <= word.length; end++) {
      const isLast = end === word.length;
      if (isLast ? start === 0 : end > word.length - MIN_PART_LENGTH) continue;
      const text = word.slice(start, end);
      const entry = isLast && !asFirstPart ? lastPart(text, dictionary) : firstPart(text, dictionary);
      if (!entry || (start > 0 && isSuffix(text))) continue;
      const piece = { ...entry, start, end };
      const cost = before.cost + COST.piece + priceOf(entry) + (text.length === MIN_PART_LENGTH ? COST.short : 0);
      if (cost < (best[end]?.cost ?? Infinity)) best[end] = { cost, pieces: [...before.pieces, piece] };
    }
  }
  return best[word.length];
}

/** A word that the dictionary has is a compound only of two words that are, on average, about as common. */
function isMadeOf(whole: DictionaryEntry, [first, last, ...more]: Piece[]): boolean {
  if (!first || !last || more.length > 0 || (whole.noun && !last.noun)) return false;
  if (PARTICLES.has(first.word) && (whole.rarity < COMMON || !last.noun)) return false;
  return (first.rarity + last.rarity) / 2 <= Math.max(whole.rarity + 1, COMMON);
}

/** The rarest noun of each length that counts beside a rest which is no known word. */
const MAX_RARITY_BESIDE_UNKNOWN: Record<number, number> = { 3: 10, 4: 12, 5: 14 };
const MIN_UNKNOWN_LENGTH = 4;

/** A name or a foreign word beside a common noun, as in "Erlenbrückfest". */
function splitBesideUnknown(word: string, dictionary: Dictionary): Piece[] {
  const { length } = word;
  const unknown = (start: number, end: number): Piece => ({
    word: word.slice(start, end),
    rarity: UNRANKED,
    noun: false,
    start,
    end,
  });
  const isSure = (part: Part | undefined, letters: number): part is Part =>
    part?.noun === true && part.rarity <= (MAX_RARITY_BESIDE_UNKNOWN[letters] ?? UNRANKED);
  for (let at = MIN_UNKNOWN_LENGTH; at <= length - MIN_PART_LENGTH; at++) {
    const last = lastPart(word.slice(at), dictionary);
    if (isSure(last, length - at) && length >= 2 * MIN_UNKNOWN_LENGTH)
      return [unknown(0, at), { ...last, start: at, end: length }];
  }
  for (let at = length - MIN_UNKNOWN_LENGTH; at > MIN_PART_LENGTH; at--) {
    const first = firstPart(word.slice(0, at), dictionary);
    if (isSure(first, at) && !isSuffix(word.slice(at))) return [{ ...first, start: 0, end: at }, unknown(at, length)];
  }
  return [];
}

function piecesOf(word: string, dictionary: Dictionary, asFirstPart: boolean): Piece[] {
  if (!COMPOUND.test(word)) return [];
  const whole =
    germanEntry(word, dictionary) ??
    (asFirstPart ? firstPart(word, dictionary) : inflectedEntry(word, "de", dictionary));
  const pieces = cheapestSplit(word, dictionary, asFirstPart)?.pieces;
  if (!whole) return pieces ?? splitBesideUnknown(word, dictionary);
  // A rare word may well be listed and have three parts.
  return pieces &&
    (isMadeOf(whole, pieces) || pieces.every(({ start, end, noun }) => noun && end - start > MIN_UNKNOWN_LENGTH))
    ? pieces
    : [];
}

/** The words that a compound is made of, and its beginnings and ends that are compounds themselves. */
export function germanParts(word: string, dictionary: Dictionary): string[] {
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
