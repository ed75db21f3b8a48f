/** Makes the traces of pages that are being erased, while their words and those of the rest of the site are at hand. */
import { comparer, numbersOf, sketchOf, titleNumber, type Wording, wordingOf } from "../analysis/likeness.ts";
import { addressMark, LIKENESS, type Trace } from "../analysis/traces.ts";
import { splitWords } from "../analysis/words.ts";
import type { Entry, Visit } from "./types.ts";

export type IndexedVisit = Visit & { entry: Entry };

/** A page that goes, and the stored page that has its content: itself, or the one that stood for it. */
export type ErasedPage = Pick<Trace, "reason" | "prohibition"> & { url: string; content: IndexedVisit };

/** One of the site's remaining pages, and the share of its words and the erased page's that are the same. */
export type Neighbour = Wording & { visit: IndexedVisit; overlap: number };

export type SiteWords = {
  size: number;
  /** The number of remaining pages that have a word. */
  count: (word: string) => number;
  /** The remaining pages that have any of these words. */
  neighboursOf: (words: Set<string>) => Neighbour[];
};

const MAX_OWN_WORDS = 24;
/** Two stored pages of one title are the same page from this overlap. Below it, the title says nothing on this site. */
const NEAR_COPY = 0.8;
const MAX_NEAR_COPIES = 3;

export const isIndexed = (visit: Visit): visit is IndexedVisit => visit.entry !== undefined;

export function indexWords(visits: IndexedVisit[]): SiteWords {
  const pages = visits.map((visit) => ({ ...wordingOf(visit.entry), visit }));
  const holders = new Map<string, number[]>();
  for (const [position, { words }] of pages.entries()) {
    for (const word of words) (holders.get(word) ?? holders.set(word, []).get(word))?.push(position);
  }
  return {
    size: pages.length,
    count: (word) => holders.get(word)?.length ?? 0,
    neighboursOf(words) {
      const shared = new Uint16Array(pages.length);
      for (const word of words)
        for (const position of holders.get(word) ?? []) shared[position] = (shared[position] ?? 0) + 1;
      const neighbours: Neighbour[] = [];
      for (const [position, { title, words: own, visit }] of pages.entries()) {
        const overlap = (shared[position] ?? 0) / Math.max(words.size, own.size);
        if (overlap > 0) neighbours.push({ title, words: own, visit, overlap });
      }
      return neighbours;
    },
  };
}

/** Whether a page without an entry has the content of the page that stands for it. A redirect has none of its own. */
export function sharesContent(visit: Visit, twin: IndexedVisit): boolean {
  if (visit.skipped === "duplicate" || (visit.fingerprint && visit.fingerprint === twin.fingerprint)) return true;
  if (visit.skipped !== "canonical" || !visit.sketch) return false;
  const { hasSameTitle, cosine, overlap } = comparer(wordingOf(twin.entry))(visit.sketch);
  return hasSameTitle
    ? cosine >= NEAR_COPY
    : overlap >= LIKENESS.nearlyAll && visit.sketch.size >= 5 * LIKENESS.longPage;
}

/** The rarest of the words that no page of the same template has. */
function ownNumbers({ words }: Wording, lookalikes: Neighbour[], site: SiteWords): number[] {
  const telling = [...words].filter((word) => !lookalikes.some((other) => other.words.has(word)));
  const rarest = Math.min(...telling.map(site.count));
  const own = new Set(telling.filter((word) => site.count(word) === rarest));
  // A number that one of the template's words has too would match every page of the template.
  const ambiguous = new Set(numbersOf(words.difference(own), words.size));
  return numbersOf(own, words.size, MAX_OWN_WORDS).filter((number) => !ambiguous.has(number));
}

/** `neighbours` leaves out the pages that have exactly the same content. */
export function traceOf(
  { url, content, reason, prohibition }: ErasedPage,
  neighbours: Neighbour[],
  site: SiteWords,
): Trace {
  const wording = wordingOf(content.entry);
  const namesakes = neighbours.filter(({ title }) => title === wording.title);
  const isTitleTelling = namesakes.length <= MAX_NEAR_COPIES && namesakes.every(({ overlap }) => overlap >= NEAR_COPY);
  // Sketches are compared by a sample, so a page a little below the threshold may pass it.
  const lookalikes = neighbours.filter(
    ({ title, overlap }) => overlap >= 0.75 * LIKENESS.lookalike && !(isTitleTelling && title === wording.title),
  );
  return {
    reason,
    prohibition,
    address: addressMark(url),
    fingerprint: content.fingerprint,
    ...sketchOf(wording),
    title: isTitleTelling ? titleNumber(wording.title) : undefined,
    titleWords: numbersOf(splitWords(wording.title), wording.words.size),
    own: ownNumbers(wording, lookalikes, site),
  };
}
