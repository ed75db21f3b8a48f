/** Takes an erased page's title and excerpt out of the stored entries that quote it, such as start and archive pages. */
import { titleNumber, wordingOf } from "../analysis/likeness.ts";
import { excerptWithout, hashRun, isQuotation, type Quotable, runsOf, searchIn } from "../analysis/quotations.ts";
import { LIKENESS } from "../analysis/traces.ts";
import { splitWords } from "../analysis/words.ts";
import { withoutWords, withProhibitions } from "./screen.ts";
import type { IndexedVisit, Neighbour } from "./site-words.ts";
import type { Visit } from "./types.ts";

export type Surroundings = {
  neighbours: Neighbour[];
  siteSize: number;
  isStartPage: (visit: Visit) => boolean;
  /** Whether the first page links to the second. */
  links: (from: Visit, to: Visit) => boolean;
};

/** By address: what each page that quotes the erased one has to undergo. */
export type Edits = Map<string, (visit: Visit) => Visit>;

const FEW_PAGES = 3;
const MIN_BORROWED_WORDS = 8;

const holdsAll = ({ words }: Pick<Neighbour, "words">, wanted: string[]): boolean =>
  wanted.every((word) => words.has(word));
const excerptHas = ({ visit }: Neighbour, run: string[]): boolean =>
  searchIn(visit.entry.excerpt).runs.has(hashRun(run));

/** A list page may quote another part of a page than its stored excerpt, such as its opening for its description. */
function borrowedSentences({ visit }: Neighbour, words: Set<string>): string[] {
  return visit.entry.excerpt.split(/(?<=[.!?]) /).filter((sentence) => {
    const own = splitWords(sentence);
    return own.length >= MIN_BORROWED_WORDS && holdsAll({ words }, own);
  });
}

/** Sorts the neighbours into those that may quote the erased page, and those that have a shared passage of their own right. */
function sortNeighbours(erased: IndexedVisit, { neighbours, isStartPage, links }: Surroundings) {
  const wording = wordingOf(erased.entry);
  const titleWords = splitWords(wording.title);
  const sorted = { quoting: [] as Neighbour[], sources: [] as Neighbour[], others: [] as Neighbour[] };
  for (const page of neighbours) {
    const holdsTitle = page.title !== wording.title && holdsAll(page, titleWords);
    if (isStartPage(page.visit) || holdsTitle) sorted.quoting.push(page);
    else if (links(erased, page.visit) && holdsAll(wording, splitWords(page.title))) sorted.sources.push(page);
    else if (page.overlap < LIKENESS.lookalike && links(page.visit, erased)) sorted.quoting.push(page);
    else sorted.others.push(page);
  }
  return { ...sorted, titleWords, words: wording.words };
}

/** A title of one word is as likely to be part of a page's own sentence, unless that page lists others too. */
function listsWord(page: Neighbour, quotable: Quotable, { neighbours, isStartPage, links }: Surroundings): boolean {
  const { excerpt } = page.visit.entry;
  const inExcerpt = searchIn(excerpt).titles(quotable);
  if (inExcerpt.length > 0) return inExcerpt.every(({ end }) => !/^,? \p{Ll}/u.test(excerpt.slice(end)));
  const isListed = (other: Neighbour): boolean =>
    other !== page &&
    !isStartPage(other.visit) &&
    links(page.visit, other.visit) &&
    holdsAll(page, splitWords(other.title));
  return isStartPage(page.visit) || neighbours.some(isListed);
}

/** A word set does not tell where a word stood. A word stays where the page has it more often and other pages use it too. */
function cutStored(
  visit: Visit,
  quotable: Quotable,
  withExcerpt: boolean,
  isQuoted: (word: string, weight: number) => boolean,
): Visit {
  if (!visit.entry) return visit;
  const excerpt = excerptWithout(visit.entry.excerpt, [{ quotable, withExcerpt }]);
  const shown = new Set(splitWords(`${visit.entry.title} ${excerpt}`));
  const words = withoutWords(visit.entry.words, (unit, weight) =>
    splitWords(unit).some((word) => !shown.has(word) && isQuoted(word, weight)),
  );
  return { ...visit, entry: { ...visit.entry, excerpt, summary: undefined, words } };
}

export function findQuoting(
  erased: IndexedVisit,
  prohibition: string,
  surroundings: Surroundings,
): { quotable?: Quotable; edits: Edits } {
  const { neighbours, siteSize, isStartPage, links } = surroundings;
  const edits: Edits = new Map();
  // Its title is the site's name, and its text is what the other pages say.
  if (isStartPage(erased)) return { edits };
  const { quoting, sources, others, titleWords, words } = sortNeighbours(erased, surroundings);
  const listing = quoting.filter((page) => holdsAll(page, titleWords) && links(page.visit, erased));

  const isNotItsOwn = (run: string[]): boolean =>
    sources.some((page) => holdsAll(page, run) && excerptHas(page, run)) ||
    others.some((page) => holdsAll(page, run) && (page.overlap >= LIKENESS.lookalike || excerptHas(page, run)));
  const passages = new Set([erased.entry.excerpt, ...listing.flatMap((page) => borrowedSentences(page, words))]);
  const allRuns = new Map([...passages].flatMap(runsOf).map((run) => [hashRun(run), run]));
  const runs = [...allRuns.values()].filter((run) => !isNotItsOwn(run));
  const isTitleRare =
    neighbours.filter((page) => holdsAll(page, titleWords)).length <= Math.max(FEW_PAGES, siteSize / 2);
  const quotable: Quotable = {
    runs: runs.map(hashRun).sort((a, b) => a - b),
    title: titleNumber(erased.entry.title),
    titleLength: titleWords.length,
    titleAlone: isTitleRare ? true : undefined,
  };

  const quotedWords = new Set(runs.flat());
  const isInTitle = (word: string): boolean => titleWords.includes(word);
  const isInQuotation = (word: string, weight: number): boolean =>
    isInTitle(word) || (quotedWords.has(word) && (weight <= 1 || !others.some((page) => page.words.has(word))));
  for (const page of quoting) {
    const held = runs.filter((run) => holdsAll(page, run));
    // In a long page the words of two runs meet by chance, so more than that has to agree.
    const quotesExcerpt =
      isQuotation(held.length, quotable) &&
      (held.length === runs.length ||
        (listing.includes(page) && 2 * held.length >= runs.length) ||
        held.some((run) => excerptHas(page, run)));
    const mayListTitle = isTitleRare && listing.includes(page) && searchIn(page.title).titles(quotable).length === 0;
    if (!quotesExcerpt && !mayListTitle) continue;
    const listsTitle = titleWords.length > 1 || listsWord(page, quotable, surroundings);
    edits.set(page.visit.url, (visit) => {
      const isQuoted = quotesExcerpt ? isInQuotation : isInTitle;
      const cut = quotesExcerpt || listsTitle ? cutStored(visit, quotable, quotesExcerpt, isQuoted) : visit;
      // The next crawl has the running text, and cuts exactly the quotation.
      return withProhibitions({ ...cut, stale: true }, [prohibition]);
    });
  }
  return { quotable, edits };
}
