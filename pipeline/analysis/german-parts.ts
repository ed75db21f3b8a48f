import { type Dictionary, type DictionaryEntry, germanEntry, inflectedEntry, UNRANKED } from "./dictionary.ts";

/** Splits German compounds with a dictionary. All words here are folded. */

/** `word` is how the part stands alone: "schule" for the "schul" of "Schulbus". */
type Part = DictionaryEntry & { word: string };
type Piece = Part & { start: number; end: number };

export const MIN_PART_LENGTH = 3;
/** The rarity up to which a word is an everyday one. */
const COMMON = 12;
const COMPOUND = /^[a-z]{6,48}$/;

/** They look like words, but only derive one word from another. */
const PREFIXES = new Set(
  "ver ent zer emp miss ant anti inter kon kom pro pre per dis des sub trans ein eine".split(" "),
);
const SUFFIX =
  /^(?:schaft|heit|keit|ung|lich|isch|ig|bar|sam|haft|los|tum|chen|lein|ling|nis|in|inn|ion|tion|ation|ismus|ist|ier|iert|ierung|ent|end|ment|ant|ter|ten|ste|gen|ger|sch|tiv|tor|ner|ler)(?:e[mnrs]?|[ns]|se|sen)?$/;
/** Words that the suffixes would rule out, although compounds often end in them. */
const NO_SUFFIX = /^(?:tor|tore|tors|bars)$/;
/** Other words of three letters begin a compound only as a noun or the stem of a verb. */
const SHORT_FIRST_PARTS = new Set("bio neu alt geo roh eis vor".split(" "));
/** They begin many words, and tell nothing of a word's topic. */
const PARTICLES = new Set(
  "auf aus bei mit nach vor ueber unter durch gegen hinter zwischen neben wieder wider zurueck zusammen".split(" "),
);

/** What a split pays for a piece besides its rarity. The cheapest split is the likeliest. */
const COST = { piece: 4, short: 2, noNoun: 2, clipped: 1 };
/** Short words turn up inside others by chance, so they must be common ones. By length; longer ones may be rare. */
const MAX_RARITY: Record<number, { noun: number; other: number }> = {
  3: { noun: 15, other: 14 },
  4: { noun: UNRANKED, other: 13 },
  5: { noun: UNRANKED, other: 15 },
};

const MAX_RARITY_OF_CLIPPED = 12;

function isCredible(length: number, { rarity, noun }: DictionaryEntry): boolean {
  return rarity <= (MAX_RARITY[length]?.[noun ? "noun" : "other"] ?? UNRANKED);
}

const priceOf = ({ rarity, noun }: DictionaryEntry): number => rarity + (noun ? 0 : COST.noNoun);

const isSuffix = (text: string): boolean => SUFFIX.test(text) && !NO_SUFFIX.test(text);

/** The word that a text stands for before another part: as it is, with a linking "s", or without its ending. */
export function firstPart(text: string, dictionary: Dictionary): Part | undefined {
  if (PREFIXES.has(text)) return undefined;
  const isShort = text.length === MIN_PART_LENGTH;
  const own = germanEntry(text, dictionary);
  if (own?.noun && dictionary.get(text)?.noun && isCredible(text.length, own)) return { ...own, word: text };

  const readings: Part[] = [];
  if (text.length > MIN_PART_LENGTH && text.endsWith("s")) {
    const word = text.slice(0, -1);
    const entry = dictionary.get(word);
    if (entry && (entry.noun || word.length > MIN_PART_LENGTH + 1)) readings.push({ ...entry, word });
  }
  if (own && (!isShort || SHORT_FIRST_PARTS.has(text) || PARTICLES.has(text))) readings.push({ ...own, word: text });
  // "Schul-" and "Kirsch-" are nouns without their "e"; "Schwimm-", "Bade-" and "Wander-" are verbs without their end.
  for (const ending of /e[lr]?$/.test(text) ? ["n", "en"] : ["e", "en"]) {
    const entry = dictionary.get(text + ending);
    const isCommon = entry && (!isShort || ending === "en" || entry.rarity <= MAX_RARITY_OF_CLIPPED);
    const rarity = Math.min((entry?.rarity ?? UNRANKED) + COST.clipped, isShort ? 15 : UNRANKED);
    if (entry?.noun && isCommon) readings.push({ word: text + ending, noun: true, rarity });
  }
  return readings.filter((part) => isCredible(text.length, part)).sort((a, b) => priceOf(a) - priceOf(b))[0];
}

/** The word that a text stands for at the end of a compound. */
export function lastPart(text: string, dictionary: Dictionary): Part | undefined {
  const entry = germanEntry(text, dictionary);
  if (!entry || !isCredible(text.length, entry) || (!entry.noun && text.length === MIN_PART_LENGTH)) return undefined;
  return isSuffix(text) ? undefined : { ...entry, word: text };
}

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
