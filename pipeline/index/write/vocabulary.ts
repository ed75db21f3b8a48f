/** The words of one field that a build has met, each with its terms and with how widely it is used. */

import { germanParts } from "../../analysis/compounds.ts";
import { loadDictionary } from "../../analysis/dictionaries.ts";
import { eastAsianParts } from "../../analysis/east-asian-parts.ts";
import { formMark } from "../../analysis/score.ts";
import { isWhole } from "../../analysis/spellings.ts";
import { fold, type Stemmers, spelledAsIn, stemOf, stemsOf, toTerm } from "../../analysis/terms.ts";
import { WORD_LIMIT } from "../../analysis/words.ts";
import { grown } from "../bytes.ts";

// Numbers words in the order in which they are met. A build looks up 200 words for each page, and this table does that
// in place: a Map would need each word cut out as a string of its own, which takes ten times as long.

type WordTable = {
  /** Calls `visit` with the number of each word of a text in which spaces separate them. */
  forEach(text: string, visit: (number: number) => void): void;
};

const SPACE = 32;
/** Unknown to whoever writes a page, so that nobody can choose words that all land in one slot. */
const SEED = Math.floor(Math.random() * 2 ** 32) | 0;

/** `onNew` gets each new word before its number is first used. Words longer than `maxLength` are passed over. */
export function createWordTable(maxLength: number, onNew: (word: string) => void): WordTable {
  // Open addressing. A slot is a word's hash and its number plus one, and at most half of the slots are taken.
  let slots = new Int32Array(2 * 1024);
  let letters = new Uint16Array(1024);
  const starts = [0];

  function isWord(number: number, text: string, from: number, to: number): boolean {
    const start = starts[number] ?? 0;
    if ((starts[number + 1] ?? 0) - start !== to - from) return false;
    for (let at = from; at < to; at++) if (letters[start + at - from] !== text.charCodeAt(at)) return false;
    return true;
  }

  const firstSlot = (hash: number): number => (Math.imul(hash, 0x9e3779b1) >>> Math.clz32(slots.length - 1)) & ~1;
  const nextSlot = (slot: number): number => (slot + 2) & (slots.length - 1);

  function put(hash: number, entry: number): void {
    let slot = firstSlot(hash);
    while (slots[slot + 1]) slot = nextSlot(slot);
    slots[slot] = hash;
    slots[slot + 1] = entry;
  }

  function add(hash: number, text: string, from: number, to: number): number {
    const start = starts[starts.length - 1] ?? 0;
    const end = start + to - from;
    if (end > letters.length) letters = grown(letters, end);
    for (let at = from; at < to; at++) letters[start + at - from] = text.charCodeAt(at);
    const count = starts.push(end) - 1;
    if (count * 4 > slots.length) {
      const old = slots;
      slots = new Int32Array(old.length * 2);
      for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1]) put(old[slot] ?? 0, old[slot + 1] ?? 0);
    }
    put(hash, count);
    // A slice of the text would keep all of it alive.
    onNew(Reflect.apply(String.fromCharCode, undefined, letters.subarray(start, end)));
    return count - 1;
  }

  function numberOf(hash: number, text: string, from: number, to: number): number {
    for (let slot = firstSlot(hash); slots[slot + 1]; slot = nextSlot(slot)) {
      const number = (slots[slot + 1] ?? 0) - 1;
      if (slots[slot] === hash && isWord(number, text, from, to)) return number;
    }
    return add(hash, text, from, to);
  }

  return {
    forEach(text, visit) {
      for (let from = 0, at = 0, hash = SEED; at <= text.length; at++) {
        const letter = at < text.length ? text.charCodeAt(at) : SPACE;
        if (letter !== SPACE) {
          hash = Math.imul(hash ^ letter, 0x85ebca6b);
          hash ^= hash >>> 15;
          continue;
        }
        if (at > from && at - from <= maxLength) visit(numberOf(hash, text, from, at));
        from = at + 1;
        hash = SEED;
      }
    },
  };
}

/**
 * The words, separated by spaces, and for each the number of sites and of pages that have it. `indirect` has the parts
 * of compounds and the words of sites' names.
 */
export type FieldTally = { field: string; words: string; sites: Uint32Array; pages: Uint32Array; indirect: string };

/** Gives a term its number, the same one each time. */
export type NumberTerm = (term: string) => number;

export type Vocabulary = {
  /** Calls `visit` with the number of each word of a text in which spaces separate them. A new word is analysed first. */
  forEach(text: string, visit: (word: number) => void): void;
  /** A word's terms lie in `terms` from `firstTerm` of its number up to that of the next number. */
  firstTerm: number[];
  terms: number[];
  /** For each of `terms`, the mark of the word's form, or 0 where the term is only a part of the word. */
  forms: number[];
  /** Counts a page for a word. The pages of a site come one after another. */
  count(word: number, site: number): void;
  indirect: Set<string>;
  tally(): FieldTally;
};

/** Shorter parts are too often there by accident to be offered as corrections. */
const MIN_LISTED_PART = 4;

export function partsOf(word: string, field: string): string[] {
  // The pieces of "Fußball-Training" are stored as words of their own.
  if (isWhole(word)) return [];
  if (word.charCodeAt(0) > 0x2e00) return eastAsianParts(word);
  return field === "de" ? germanParts(fold(word), loadDictionary("de")) : [];
}

export function createVocabulary(field: string, stemmers: Stemmers, numberTerm: NumberTerm): Vocabulary {
  const [firstTerm, terms, forms]: [number[], number[], number[]] = [[0], [], []];
  const [lastSite, sites, pages]: [number[], number[], number[]] = [[], [], []];
  const words: string[] = [];
  const indirect = new Set<string>();

  function analyse(word: string): void {
    const [stems, parts] = [stemsOf(word, field, stemmers), partsOf(word, field)];
    for (const part of field === "de" ? parts : []) {
      const isWord = fold(word).endsWith(part) || loadDictionary("de").get(part)?.noun;
      if (isWord && part.length >= MIN_LISTED_PART) indirect.add(spelledAsIn(word, part));
    }
    for (const stem of new Set([...stems, ...parts.map((part) => stemOf(part, field, stemmers))])) {
      terms.push(numberTerm(toTerm(stem, field)));
      forms.push(stems.includes(stem) ? formMark(word, stem) : 0);
    }
    firstTerm.push(terms.length);
    lastSite.push(-1);
    sites.push(0);
    pages.push(0);
    words.push(word);
  }

  return {
    forEach: createWordTable(WORD_LIMIT.length, analyse).forEach,
    firstTerm,
    terms,
    forms,
    count(word, site) {
      pages[word] = (pages[word] ?? 0) + 1;
      if (lastSite[word] === site) return;
      lastSite[word] = site;
      sites[word] = (sites[word] ?? 0) + 1;
    },
    indirect,
    tally: () => ({
      field,
      words: words.join(" "),
      sites: Uint32Array.from(sites),
      pages: Uint32Array.from(pages),
      indirect: [...indirect].join(" "),
    }),
  };
}
