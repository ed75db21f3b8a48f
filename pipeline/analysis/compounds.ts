/** Splits German compounds with a dictionary, whatever else the index holds. All words here are folded. */
import { type DictionaryEntry, germanEntry, inflectedEntry, UNRANKED, type WordDictionary } from "./dictionary.ts";
import { stopLanguages } from "./stop-words.ts";

// What can be a part of a German compound. All words here are folded.

/** `word` is how the part stands alone: "schule" for the "schul" of "Schulbus". */
type CompoundPart = DictionaryEntry & { word: string };

const MIN_PART_LENGTH = 3;

/** They look like words, but only derive one word from another. */
const PREFIXES = new Set(
  "ver ent zer emp miss ant anti inter kon kont kom pro pre per dis des sub trans ein eine".split(" "),
);
const SUFFIX =
  /^(?:schaft|heit|keit|ung|lich|isch|ig|bar|sam|haft|los|tum|chen|lein|ling|nis|in|inn|ion|tion|ation|ismus|ist|ier|iert|ierung|ent|ment|ant|ter|ten|ste|gen|ger|sch|tiv|n?erin|n?erinnen|ration|rung|ted|ner|ler)(?:e[mnrs]?|[ns]|se|sen)?$/;
/** A suffix in a word that the dictionary has, such as "furchtbar", and a noun in others, such as "Strandbar". */
const SUFFIX_OR_NOUN = /^(?:bars?|enten?|leinen?|samen)$/;
/** Other words of three letters begin a compound only as a noun or the stem of a verb. */
const SHORT_FIRST_PARTS = new Set("alu bio neu alt geo roh eis vor".split(" "));
/** They begin many words, and tell nothing of a word's topic. */
const PARTICLES = new Set(
  "auf aus bei mit nach vor ueber unter durch gegen hinter zwischen neben wieder wider zurueck zusammen".split(" "),
);

/** What counts as much against a part as one step of rarity. */
const COST = { noNoun: 2, clipped: 1 };
/** Short words turn up inside others by chance, so they must be common ones. By length; longer ones may be rare. */
const MAX_RARITY: Record<number, { noun: number; other: number }> = {
  3: { noun: 15, other: 14 },
  4: { noun: UNRANKED, other: 13 },
  5: { noun: UNRANKED, other: 15 },
};

/** For a noun of three letters and an "e", such as the "Erde" of "Erdbeere". */
const MAX_RARITY_OF_CLIPPED = 14;
/** A longer one is a compound itself, and is found in pieces. */
const MAX_CLIPPED_LENGTH = 9;
const MAX_RARITY_OF_COMMON_PART = 15;

function isCredible(length: number, { rarity, noun }: DictionaryEntry): boolean {
  return rarity <= (MAX_RARITY[length]?.[noun ? "noun" : "other"] ?? UNRANKED);
}

/** The lower, the likelier a word is to be a part. */
const priceOf = ({ rarity, noun }: DictionaryEntry): number => rarity + (noun ? 0 : COST.noNoun);

const isSuffix = (text: string): boolean => SUFFIX.test(text) && !SUFFIX_OR_NOUN.test(text);

/** "Schul-" and "Kirsch-" are nouns without their "e"; "Schwimm-", "Bade-" and "Wander-" are verbs without their end. */
function clippedPart(text: string, ending: string, dictionary: WordDictionary): CompoundPart | undefined {
  const entry = text.length <= MAX_CLIPPED_LENGTH ? dictionary.get(text + ending) : undefined;
  if (!entry?.noun) return undefined;
  if (text.length > MIN_PART_LENGTH)
    return { word: text + ending, noun: true, rarity: Math.min(entry.rarity + COST.clipped, UNRANKED) };
  if (ending === "e" && entry.rarity > MAX_RARITY_OF_CLIPPED) return undefined;
  return { word: text + ending, noun: true, rarity: Math.min(entry.rarity + COST.clipped, MAX_RARITY_OF_COMMON_PART) };
}

/** The word that a text stands for before another part: as it is, with a linking "s", or without its ending. */
function firstPart(text: string, dictionary: WordDictionary): CompoundPart | undefined {
  const own = germanEntry(text, dictionary);
  const isNoun = own?.noun && dictionary.get(text)?.noun && isCredible(text.length, own);
  if (isNoun) return PREFIXES.has(text) ? undefined : { word: text, rarity: own.rarity, noun: true };

  const unlinked = text.length > MIN_PART_LENGTH && text.endsWith("s") ? dictionary.get(text.slice(0, -1)) : undefined;
  const mayStandAlone = own && (text.length > MIN_PART_LENGTH || SHORT_FIRST_PARTS.has(text) || PARTICLES.has(text));
  const readings = [
    unlinked && (unlinked.noun || text.length > MIN_PART_LENGTH + 2) && { ...unlinked, word: text.slice(0, -1) },
    mayStandAlone && { ...own, word: text },
    clippedPart(text, /e[lr]?$/.test(text) ? "n" : "e", dictionary),
    clippedPart(text, "en", dictionary),
  ];
  let best: CompoundPart | undefined;
  for (const part of readings) {
    if (part && isCredible(text.length, part) && (!best || priceOf(part) < priceOf(best))) best = part;
  }
  return best && !PREFIXES.has(text) ? best : undefined;
}

/** The word that a text stands for at the end of a compound. */
export function lastPart(text: string, dictionary: WordDictionary): CompoundPart | undefined {
  const entry = germanEntry(text, dictionary);
  if (!entry || !isCredible(text.length, entry) || (!entry.noun && text.length === MIN_PART_LENGTH)) return undefined;
  return isSuffix(text) ? undefined : { ...entry, word: text };
}

/** "Weg" is the one stop word that is also a common noun. */
const mayEndCompound = (text: string): boolean =>
  /[aeiouy]/.test(text) && (text === "weg" || !stopLanguages(text).includes("de"));

const MAX_HALVES = 4;

/**
 * The ways to cut a word behind a known first part, the longest part first. It needs no words but those that begin alike,
 * and so does not know whether the rest is one.
 */
export function germanHalves(word: string, dictionary: WordDictionary): [string, string][] {
  const cuts: [string, string][] = [];
  for (let at = word.length - MIN_PART_LENGTH; at >= MIN_PART_LENGTH && cuts.length < MAX_HALVES; at--) {
    const [first, rest] = [firstPart(word.slice(0, at), dictionary), word.slice(at)];
    if (first && !PARTICLES.has(first.word) && !isSuffix(rest) && mayEndCompound(rest)) cuts.push([first.word, rest]);
  }
  return cuts;
}

/** Whether a word that ends in this text behind a first part is more likely a compound than a typo. */
export function isCommonLastPart(text: string, dictionary: WordDictionary): boolean {
  const part = lastPart(text, dictionary);
  const mostRarity = text.length === MIN_PART_LENGTH ? COMMON : MAX_RARITY_OF_COMMON_PART;
  return part !== undefined && (text.length > 5 || (part.noun && part.rarity <= mostRarity));
}

/** A part at its place in a word. */
type Piece = CompoundPart & { start: number; end: number; isUnknown?: true };

const COMPOUND = /^[a-z]{6,48}$/;
/** These only end like "Tisch" and "Tor": "praktisch", "Operator". */
const LATIN_ENDING = /(?:(?:[ai]|is|[ae]k|an|[eo]p)tisch(?:e[ns]?)?|tische[mr]|[aik]tor(?:s|en)?)$/;
/** The rarity up to which a word is an everyday one. */
const COMMON = 12;
/** What a split pays for each piece, and for a shortest one, besides their prices. */
const SPLIT_COST = { piece: 4, short: 2 };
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
      const cost =
        before.cost + SPLIT_COST.piece + priceOf(part) + (text.length === MIN_PART_LENGTH ? SPLIT_COST.short : 0);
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
