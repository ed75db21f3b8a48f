/** Takes an erased page's title and excerpt out of the stored entries that quote it, such as start and archive pages. */
import { titleNumber, wordingOf } from "../analysis/likeness.ts";
import { excerptWithout, hashRun, isQuotation, type Quotable, runsOf, searchIn } from "../analysis/quotations.ts";
import { LIKENESS } from "../analysis/traces.ts";
import { splitWords } from "../analysis/words.ts";
import { withoutWords, withProhibitions } from "./screen.ts";
import type { ErasedPage, IndexedVisit, Neighbour, SiteWords } from "./tracing.ts";
import type { Visit } from "./types.ts";

export type Quoting = {
  quotable: Quotable;
  /** By address: what each page that may quote the erased one has to undergo. */
  edits: Map<string, (visit: Visit) => Visit>;
};

type Surroundings = {
  neighbours: Neighbour[];
  site: SiteWords;
  isStartPage: (visit: Visit) => boolean;
  /** The addresses of the pages that linked to the erased one. */
  linking: Set<string>;
};

const FEW_PAGES = 3;
const MIN_SENTENCE_WORDS = 6;

/** A list page may quote another part of a page than its stored excerpt, such as its opening for its description. */
function borrowedSentences({ entry }: IndexedVisit, words: Set<string>): string[] {
  return entry.excerpt.split(/(?<=[.!?]) /).filter((sentence) => {
    const own = splitWords(sentence);
    return own.length >= MIN_SENTENCE_WORDS && own.every((word) => words.has(word));
  });
}

export function findQuoting({ content, prohibition }: ErasedPage, surroundings: Surroundings): Quoting {
  const { neighbours, site, isStartPage, linking } = surroundings;
  const { title, excerpt } = content.entry;
  const [titleWords, { words }] = [splitWords(title), wordingOf(content.entry)];
  const holdsTitle = (page: Neighbour): boolean => titleWords.every((word) => page.words.has(word));
  // Any other page that shares a passage with it has that from the site's template.
  const mayQuote = (page: Neighbour): boolean =>
    isStartPage(page.visit) ||
    (page.title !== title && holdsTitle(page)) ||
    (linking.has(page.visit.url) && page.overlap < LIKENESS.lookalike);
  const { true: candidates = [], false: others = [] } = Object.groupBy(neighbours, (page) => `${mayQuote(page)}`);

  const isFromTemplate = (run: string[]): boolean =>
    run.every((word) => site.count(word) > 0) &&
    others.some(
      (page) =>
        run.every((word) => page.words.has(word)) &&
        (page.overlap >= LIKENESS.lookalike || searchIn(page.visit.entry.excerpt).runs.has(hashRun(run))),
    );
  const passages = new Set([excerpt, ...candidates.flatMap(({ visit }) => borrowedSentences(visit, words))]);
  const runs = new Map([...passages].flatMap(runsOf).map((run) => [hashRun(run), run]));
  for (const [hash, run] of runs) if (isFromTemplate(run)) runs.delete(hash);

  const isTitleRare = neighbours.filter(holdsTitle).length <= Math.max(FEW_PAGES, site.size / 2);
  const quotable: Quotable = {
    runs: [...runs.keys()].sort((a, b) => a - b),
    title: titleNumber(title),
    titleLength: titleWords.length,
    titleAlone: isTitleRare && !isStartPage(content) ? true : undefined,
  };

  const quotedWords = [...runs.values()].flat();
  /** A word set does not tell where a word stood. It stays where other pages use it too and the quotation does not explain it. */
  function without(visit: Visit, withExcerpt: boolean): Visit {
    if (!visit.entry) return visit;
    const cut = (text: string): string => excerptWithout(text, [{ quotable, withExcerpt }]);
    const entry = { ...visit.entry, excerpt: cut(visit.entry.excerpt), summary: undefined };
    const shown = new Set(splitWords(`${entry.title} ${entry.excerpt}`));
    const isQuoted = (word: string, weight: number): boolean => {
      if (shown.has(word)) return false;
      if (titleWords.includes(word)) return true;
      if (!withExcerpt || !quotedWords.includes(word)) return false;
      return weight <= 1 || !others.some((page) => page.words.has(word));
    };
    entry.words = withoutWords(entry.words, (unit, weight) => splitWords(unit).some((word) => isQuoted(word, weight)));
    return { ...visit, entry };
  }

  const edits: Quoting["edits"] = new Map();
  for (const page of candidates) {
    const { visit } = page;
    const held = [...runs.values()].filter((run) => run.every((word) => page.words.has(word)));
    const inExcerpt = held.length > 0 && held.filter((run) => searchIn(visit.entry.excerpt).runs.has(hashRun(run)));
    // In a long page the words of two runs meet by chance, so there the title or the order of the words has to agree.
    const quotesExcerpt =
      isQuotation(held.length, quotable) &&
      (holdsTitle(page) || held.length === runs.size || Boolean(inExcerpt && inExcerpt.length > 0));
    const mayListTitle =
      quotable.titleAlone &&
      holdsTitle(page) &&
      linking.has(visit.url) &&
      searchIn(page.title).titles(quotable).length === 0;
    if (!quotesExcerpt && !mayListTitle) continue;
    const listsTitle =
      isStartPage(visit) || searchIn(visit.entry.excerpt).titles(quotable).length > 0 || titleWords.length > 2;
    // The next crawl has the running text, and cuts exactly the quotation.
    edits.set(visit.url, (current) => {
      const edited = quotesExcerpt || listsTitle ? without(current, quotesExcerpt) : current;
      return withProhibitions({ ...edited, stale: true }, [prohibition]);
    });
  }
  return { quotable, edits };
}
