/** What can be a part of a German compound. All words here are folded. */
import { type DictionaryEntry, germanEntry, UNRANKED, type WordDictionary } from "./dictionary.ts";
import { stopLanguages } from "./stop-words.ts";

/** `word` is how the part stands alone: "schule" for the "schul" of "Schulbus". */
export type CompoundPart = DictionaryEntry & { word: string };

export const MIN_PART_LENGTH = 3;

/** They look like words, but only derive one word from another. */
const PREFIXES = new Set(
  "ver ent zer emp miss ant anti inter kon kont kom pro pre per dis des sub trans ein eine".split(" "),
);
const SUFFIX =
  /^(?:schaft|heit|keit|ung|lich|isch|ig|bar|sam|haft|los|tum|chen|lein|ling|nis|in|inn|ion|tion|ation|ismus|ist|ier|iert|ierung|ent|ment|ant|ter|ten|ste|gen|ger|sch|tiv|n?erin|n?erinnen|ration|rung|ted|ner|ler)(?:e[mnrs]?|[ns]|se|sen)?$/;
/** A suffix in a word that the dictionary has, such as "furchtbar", and a noun in others, such as "Strandbar". */
export const SUFFIX_OR_NOUN = /^(?:bars?|enten?|leinen?|samen)$/;
/** Other words of three letters begin a compound only as a noun or the stem of a verb. */
const SHORT_FIRST_PARTS = new Set("alu bio neu alt geo roh eis vor".split(" "));
/** They begin many words, and tell nothing of a word's topic. */
export const PARTICLES = new Set(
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
export const priceOf = ({ rarity, noun }: DictionaryEntry): number => rarity + (noun ? 0 : COST.noNoun);

export const isSuffix = (text: string): boolean => SUFFIX.test(text) && !SUFFIX_OR_NOUN.test(text);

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
export function firstPart(text: string, dictionary: WordDictionary): CompoundPart | undefined {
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

const MAX_HALVES = 3;

/** The ways to cut a word behind a known first part, the most even first. It needs no words but those that begin alike. */
export function germanHalves(word: string, dictionary: WordDictionary): [string, string][] {
  const cuts: { halves: [string, string]; unevenness: number }[] = [];
  for (let at = MIN_PART_LENGTH; at <= word.length - MIN_PART_LENGTH; at++) {
    const [first, rest] = [firstPart(word.slice(0, at), dictionary), word.slice(at)];
    if (!first || PARTICLES.has(first.word) || isSuffix(rest) || !mayEndCompound(rest)) continue;
    cuts.push({ halves: [first.word, rest], unevenness: Math.abs(at - rest.length) });
  }
  return cuts
    .sort((a, b) => a.unevenness - b.unevenness)
    .slice(0, MAX_HALVES)
    .map(({ halves }) => halves);
}

/** Whether a word that ends in this text behind a first part is more likely a compound than a typo. */
export function isCommonLastPart(text: string, dictionary: WordDictionary): boolean {
  const part = lastPart(text, dictionary);
  return part !== undefined && (text.length > 5 || (part.noun && part.rarity <= MAX_RARITY_OF_COMMON_PART));
}
