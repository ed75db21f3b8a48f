/** Finds a removed page's title and excerpt in the text of other pages, by hashes of runs of words. */
import { hashText } from "./hash.ts";
import { titleNumber } from "./likeness.ts";
import { forEachWord, splitWords } from "./words.ts";

export type Quotable = {
  /** The hashes of the excerpt's runs. They do not overlap, so one run is no help in guessing the next. */
  runs: number[];
  title: number;
  titleLength: number;
  /** The title is also cut where only a link goes with it. Unset for a title that much of the site repeats. */
  titleAlone?: true;
};

const RUN_LENGTH = 4;

type Word = { word: string; start: number; end: number };
/** Where a text quotes: from `start` up to `end`. */
export type Passage = { start: number; end: number };

export const hashRun = (words: string[]): number => hashText(words.join(" "));

/** The runs of an excerpt. The last one overlaps the one before it, so that the last words are covered. */
export function runsOf(excerpt: string): string[][] {
  const words = wordsIn(excerpt).map(({ word }) => word);
  if (words.length < RUN_LENGTH) return [];
  return Array.from({ length: Math.ceil(words.length / RUN_LENGTH) }, (_, index) => {
    const start = Math.min(index * RUN_LENGTH, words.length - RUN_LENGTH);
    return words.slice(start, start + RUN_LENGTH);
  });
}

/** One run may be a common phrase, so it takes two where there are that many. */
export function isQuotation(found: number, { runs }: Quotable): boolean {
  return found > 0 && found >= Math.min(2, runs.length);
}

function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  forEachWord(text, (written, start) => {
    for (const word of splitWords(written)) words.push({ word, start, end: start + written.length });
  });
  return words;
}

export type QuotationSearch = {
  /** Every run of the text, by its hash. */
  runs: Map<number, Passage[]>;
  titles: (quotable: Quotable) => Passage[];
};

export function searchIn(text: string): QuotationSearch {
  const words = wordsIn(text);
  const plain = words.map(({ word }) => word);
  function windows(length: number, hash: (run: string[]) => number): Map<number, Passage[]> {
    const found = new Map<number, Passage[]>();
    for (let first = 0; length > 0 && first + length <= words.length; first++) {
      const key = hash(plain.slice(first, first + length));
      const passages = found.get(key) ?? [];
      passages.push({ start: words[first]?.start ?? 0, end: words[first + length - 1]?.end ?? 0 });
      found.set(key, passages);
    }
    return found;
  }
  const byLength = new Map<number, Map<number, Passage[]>>();
  return {
    runs: windows(RUN_LENGTH, hashRun),
    titles({ title, titleLength }) {
      const found = byLength.get(titleLength) ?? windows(titleLength, (run) => titleNumber(run.join(" ")));
      byLength.set(titleLength, found);
      return found.get(title) ?? [];
    },
  };
}

export function runsFound({ runs }: QuotationSearch, quotable: Quotable): Passage[] {
  return quotable.runs.flatMap((run) => runs.get(run) ?? []);
}

/** Puts `gap` in the place of each passage. */
export function cutPassages(text: string, passages: Passage[], gap = " "): string {
  let [kept, position] = ["", 0];
  for (const { start, end } of passages.toSorted((a, b) => a.start - b.start)) {
    if (start >= position) kept += text.slice(position, start) + gap;
    position = Math.max(position, end);
  }
  return kept + text.slice(position);
}

/** What a page quotes of one removed page: the title alone, or the excerpt and with it the title. */
export type Quotation = { quotable: Quotable; withExcerpt: boolean };

/** An excerpt ends where it starts to quote another one, since what follows is most likely more of the same page. */
export function excerptWithout(excerpt: string, quotations: Quotation[]): string {
  const search = searchIn(excerpt);
  const passages = quotations.flatMap(({ quotable, withExcerpt }) => {
    const titles = search.titles(quotable);
    const found = withExcerpt ? [...titles, ...runsFound(search, quotable)] : [];
    const isCutShort = found.some(({ end }) => wordsIn(excerpt.slice(end)).length < RUN_LENGTH);
    return isCutShort || isQuotation(found.length, quotable)
      ? found.map(({ start }) => ({ start, end: Infinity }))
      : titles;
  });
  if (passages.length === 0) return excerpt;
  const rest = cutPassages(excerpt, passages, "…");
  return /\p{L}/u.test(rest) ? rest.replace(/^[\s….,;:·|–—-]+/, "").replace(/(?<=[.!?]) …$/, "") : "";
}

/** What follows a title that opens an item of a list: a colon or a dash. */
export const AFTER_TITLE = /^ ?[:–—|·-] /;
