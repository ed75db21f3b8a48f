/** Splits a text into words, and reduces it to the set of them that is stored. */
import { dictionary } from "@zxcvbn-ts/language-de";
import { camelPieces, forEachWhole, plainText } from "./spellings.ts";
import { WORD_WEIGHT } from "./weights.ts";

// German leaves out the part that neighbouring compounds share. This writes such words out, with no trace of the neighbour.

const BETWEEN = "(?: (?:und|oder|sowie|bzw\\.|u\\.|&) |, ?| ?/ ?)";
// Both patterns start at the hyphen, which is quick to find.
/** "Auf- und Abbau", "Auf-, Um- und Abbau" */
const WITHOUT_END = new RegExp(
  `-(?=(?:, ?\\p{L}{2,40}-){0,5}${BETWEEN}([\\p{L}-]{4,48})(?<!-)(?![\\p{L}-]))(?<=(\\p{L}{2,40})-)`,
  "gu",
);
/** "Gartenplanung und -pflege" */
const WITHOUT_BEGINNING = new RegExp(
  `-(?<=(\\p{Lu}\\p{L}{4,48})(?:, -\\p{L}{3,40}){0,5}${BETWEEN}-)(?!innen)(\\p{Ll}{3,40})`,
  "gu",
);

const MIN_LENGTH = { beginning: 2, end: 3 };

let known: Set<string> | undefined;

/** Cuts before the longest known end, and behind a known beginning if it can. The full dictionary is too large for a crawl. */
function cutInTwo(word: string): [string, string] | undefined {
  known ??= new Set([...dictionary["commonWords-de"], ...dictionary["wikipedia-de"]]);
  const cuts = Array.from(word, (_, at): [string, string] => [word.slice(0, at), word.slice(at)]).filter(
    ([first, last]) => first.length >= MIN_LENGTH.beginning && last.length >= MIN_LENGTH.end && known?.has(last),
  );
  const isBeginning = (first: string): boolean =>
    [first, first.replace(/s$/, ""), `${first}e`, `${first}en`].some((form) => known?.has(form));
  return cuts.find(([first]) => isBeginning(first)) ?? cuts[0];
}

/** "aufbau" for "Auf- und Abbau", and "gartenpflege" for "Gartenplanung und -pflege". */
function shortenedWords(plain: string): string[] {
  const words: string[] = [];
  for (const [, neighbour = "", first] of plain.matchAll(WITHOUT_END)) {
    const last = neighbour.includes("-") ? neighbour.split("-").at(-1) : cutInTwo(neighbour.toLowerCase())?.[1];
    if (last) words.push((first + last).toLowerCase());
  }
  for (const [, neighbour = "", last] of plain.matchAll(WITHOUT_BEGINNING)) {
    const first = cutInTwo(neighbour.toLowerCase())?.[0];
    if (first) words.push(first + last);
  }
  return words;
}

/**
 * Words by weight: each value holds the words of that weight, sorted and separated by spaces. `IN_HEADING` is added to
 * the weight of a word that a heading or the description has.
 */
export type WordSet = Record<string, string>;

export const IN_HEADING = WORD_WEIGHT.cap + 1;

/** `minor` is text such as captions and alt texts. A word that stands only there counts once. */
type PageText = { description: string; headings: string[]; text: string; minor?: string };

export const WORD_LIMIT = { perPage: 5000, length: 48 } as const;

/** With the signs of "C++" and "C#", which would otherwise be one word. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad\u200b-\u200f\u2060\ufeff]*(?:(?=[+#])(?<=\b[cCfF])(?:\+\+|#))?/gu;
/** Thai, Lao, Myanmar, Khmer, kana and Han: a run of such letters is a sentence, and must not be stored as one word. */
const UNSPACED =
  /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\ud840-\ud888]/;
/** The segmenter's time grows faster than its input. */
const SEGMENTER_INPUT = /.{1,200}/gu;

/** Firefox before version 125 has no segmenter. Most Chinese and Japanese words, or their parts, are such pieces. */
const PIECE = /\p{sc=Han}{1,2}|\p{scx=Katakana}+|[^\p{sc=Han}\p{scx=Katakana}]+/gu;

type Segmenter = { segment(text: string): Iterable<{ segment: string; index: number }> };

let segmenter: Segmenter | undefined;

function segmentsOf(text: string): ReturnType<Segmenter["segment"]> {
  const { Segmenter } = Intl as { Segmenter?: new (locale: string, options: { granularity: "word" }) => Segmenter };
  segmenter ??= Segmenter && new Segmenter("und", { granularity: "word" });
  return segmenter?.segment(text) ?? Array.from(text.matchAll(PIECE), ({ 0: segment, index }) => ({ segment, index }));
}

/** Calls `visit` with each word as it is written, and its place in the text. */
export function forEachWord(text: string, visit: (written: string, index: number) => void): void {
  const unspaced = UNSPACED.test(text);
  for (const { 0: run, index } of text.matchAll(WORD)) {
    if (!unspaced || !UNSPACED.test(run)) {
      visit(run, index);
      continue;
    }
    for (const piece of run.matchAll(SEGMENTER_INPUT)) {
      for (const word of segmentsOf(piece[0])) visit(word.segment, index + piece.index + word.index);
    }
  }
}

export function splitWords(text: string): string[] {
  return splitPlain(plainText(text));
}

function splitPlain(plain: string): string[] {
  const lower = plain.toLowerCase();
  if (!UNSPACED.test(lower)) return lower.match(WORD) ?? [];
  const words: string[] = [];
  forEachWord(lower, (word) => words.push(word));
  return words;
}

/** A plain text's words and, after them, those that are written in pieces or shortened, as a whole. */
export function wordsAndWholes(plain: string): string[] {
  const words = splitPlain(plain);
  forEachWhole(plain, (whole) => words.push(whole));
  return words.concat(shortenedWords(plain));
}

/**
 * A name that has a line to itself or opens one with brackets behind it, as a setting or a function does where it is
 * explained: "work_mem (integer)", "class Path(…)". A capitalised word is more often a label or a sentence.
 */
const DEFINED =
  /^(?!\p{Lu}\p{Ll}+(?![\p{L}\p{N}_(]|\.\p{L})|\P{L}{4})(?:[^\s(]{1,80}(?= ?\(|$)|[^\s(]{1,20} [^\s(]{1,80}(?=\())/gmu;

/** Reduces running text to the only form in which it is stored: no order, no positions, no pairs. */
export function toWordSet({ description, headings, text, minor = "" }: PageText): WordSet {
  const weights = new Map<string, number>();
  const add = (words: Iterable<string>, weight: number): void => {
    for (const word of words) weights.set(word, (weights.get(word) ?? 0) + weight);
  };
  const [headingText, mainText] = [plainText([description, ...headings].join("\n")), plainText(text)];
  const inHeadings = new Set(wordsAndWholes(headingText));
  add(inHeadings, WORD_WEIGHT.heading);
  add(wordsAndWholes(mainText), 1);
  add(new Set(wordsAndWholes(mainText.match(DEFINED)?.join("\n") ?? "")), WORD_WEIGHT.defined);
  add(new Set([headingText, mainText].flatMap(camelPieces)), 1);
  for (const word of wordsAndWholes(plainText(minor))) if (!weights.has(word)) weights.set(word, 1);

  const groups: string[][] = [];
  for (const [word, weight] of weights) {
    const key = Math.min(weight, WORD_WEIGHT.cap) + (inHeadings.has(word) ? IN_HEADING : 0);
    if (word.length > WORD_LIMIT.length) continue;
    groups[key] ??= [];
    groups[key].push(word);
  }

  const set: WordSet = {};
  let room: number = WORD_LIMIT.perPage;
  for (let key = groups.length - 1; key > 0 && room > 0; key--) {
    // Sorted before the cut, so that what is kept does not tell what came first.
    const kept = groups[key]?.sort().slice(0, room) ?? [];
    if (kept.length > 0) set[key] = kept.join(" ");
    room -= kept.length;
  }
  return set;
}

export function wordsOf(set: WordSet): string[] {
  return Object.values(set).flatMap((words) => words.split(" "));
}

export function withoutWords(set: WordSet, isUnwanted: (word: string) => boolean): WordSet {
  const kept = (words: string): string =>
    words
      .split(" ")
      .filter((word) => !isUnwanted(word))
      .join(" ");
  const groups = Object.entries(set).map(([weight, words]) => [weight, kept(words)]);
  return Object.fromEntries(groups.filter(([, words]) => words !== ""));
}

export function hasWord(set: WordSet, word: string): boolean {
  return Object.values(set).some((group) => ` ${group} `.includes(` ${word} `));
}
