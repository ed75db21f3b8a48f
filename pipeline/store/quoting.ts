/** Takes an erased page's title and excerpt out of the stored entries that quote it, such as start and archive pages. */
import { type PageWords, titleNumber } from "../analysis/likeness.ts";
import { excerptWithout, hashRun, isQuotation, type Quotable, runsOf, searchIn } from "../analysis/quotations.ts";
import { LIKENESS } from "../analysis/traces.ts";
import { splitWords } from "../analysis/words.ts";
import { withoutWords, withProhibitions } from "./screen.ts";
import { holdsAll, type SiteWords, type WordedPage } from "./site-words.ts";
import type { Entry, IndexedPage, SiteRecord } from "./types.ts";

/** An erased page among the pages that remain. */
export type Setting = {
  erased: PageWords & { record: IndexedPage };
  site: SiteWords;
  overlap: (page: WordedPage) => number;
  isStartPage: (record: SiteRecord) => boolean;
  /** Whether the first page links to the second, under any of its addresses. */
  links: (from: SiteRecord, to: SiteRecord) => boolean;
  /** The remaining entries that a page links to, the start page's left out. */
  linkedEntries: (from: SiteRecord) => Entry[];
};

/** By address: what each page that quotes the erased one has to undergo. */
type Edits = Map<string, (record: SiteRecord) => SiteRecord>;

type WordTest = (word: string, weight: number) => boolean;

const FEW_PAGES = 3;
/** A post stands on the start page and in its categories and archives. A word on more pages is in common use. */
const MAX_LIST_PAGES = 8;
const MIN_BORROWED_WORDS = 8;
const SITE_NAME_SEPARATOR = / [^\p{L}\p{N}\s&+]+ | ?\| ?/u;

/** Any other page that shares a passage with the erased one is its source, or has it from the site's template. */
function mayQuote(page: WordedPage, titleWords: string[], { erased, overlap, isStartPage, links }: Setting): boolean {
  if (isStartPage(page.record) || (page.title !== erased.title && holdsAll(page, titleWords))) return true;
  if (!links(page.record, erased.record)) return false;
  if (!links(erased.record, page.record)) return page.title !== erased.title || overlap(page) < LIKENESS.lookalike;
  return overlap(page) < LIKENESS.lookalike && !holdsAll(erased, splitWords(page.title));
}

/** A title may have kept the site's name, which lists leave out. Then they quote its longest part that is the page's own. */
function titleAsQuoted({ erased, site, links }: Setting): string {
  const holders = (text: string): WordedPage[] => site.holding(splitWords(text));
  const isListed = (text: string): boolean => holders(text).some((page) => links(page.record, erased.record));
  const isOwn = (part: string): boolean => !holders(part).some(({ title }) => title.includes(part));
  const parts = erased.title.split(SITE_NAME_SEPARATOR);
  if (parts.length === 1) return erased.title;
  const [longest] = parts.filter(isOwn).sort((a, b) => b.length - a.length);
  const hasSiteName = !parts.every(isOwn);
  return longest && isListed(longest) && (hasSiteName || !isListed(erased.title)) ? longest : erased.title;
}

/** A list page may quote another part of a page than its stored excerpt, such as its opening for its description. */
function borrowedSentences({ record }: WordedPage, erased: PageWords): string[] {
  return record.entry.excerpt.split(/(?<=[.!?]) /).filter((sentence) => {
    const words = splitWords(sentence);
    return words.length >= MIN_BORROWED_WORDS && holdsAll(erased, words);
  });
}

/** Whether a page's excerpt is the erased one's with other words filled in, as a template does with a name or a date. */
function fillsSameTemplate({ record }: WordedPage, { erased }: Setting): boolean {
  const [theirs, own] = [splitWords(record.entry.excerpt), splitWords(erased.record.entry.excerpt)];
  const missing = own.filter((word) => !theirs.includes(word));
  if (missing.length === 0 || missing.length > own.length / 3) return false;
  const titleWords = splitWords(erased.title);
  const endsAlike = theirs.length >= own.length - 1 && theirs.slice(-2).join() === own.slice(-2).join();
  return endsAlike || missing.every((word) => titleWords.includes(word));
}

/** The runs of the erased page that others may quote, without those that a page has which does not quote it. */
function ownRuns(linking: WordedPage[], isQuoting: (page: WordedPage) => boolean, setting: Setting): string[][] {
  const { erased, site, overlap } = setting;
  const passages = [erased.record.entry.excerpt, ...linking.flatMap((page) => borrowedSentences(page, erased))];
  const distinct = new Map(passages.flatMap(runsOf).map((run) => [hashRun(run), run]));
  return [...distinct.values()].filter(
    (run) =>
      site.showing(run).every((page) => isQuoting(page) && !fillsSameTemplate(page, setting)) &&
      site.holding(run).every((page) => overlap(page) < LIKENESS.lookalike || isQuoting(page)),
  );
}

/** The words that a page owes to the other pages that it lists: their titles, and the runs that it has of their excerpts. */
function wordsOfOtherItems(page: WordedPage, { linkedEntries }: Setting): Set<string> {
  const items = linkedEntries(page.record).filter(
    ({ title }) => title !== page.title && holdsAll(page, splitWords(title)),
  );
  return new Set(
    items.flatMap(({ title, excerpt }) =>
      [splitWords(title), ...runsOf(excerpt).filter((run) => holdsAll(page, run))].flat(),
    ),
  );
}

/** A title of one word is as likely to be part of a page's own sentence, unless that page is a list. */
function listsWord({ entry: { excerpt } }: IndexedPage, quotable: Quotable, isList: boolean): boolean {
  const inExcerpt = searchIn(excerpt).titles(quotable);
  return inExcerpt.length > 0 ? inExcerpt.every(({ end }) => !/^,? \p{Ll}/u.test(excerpt.slice(end))) : isList;
}

function cutStored(record: SiteRecord, quotable: Quotable, withExcerpt: boolean, isQuoted: WordTest): SiteRecord {
  if (!record.entry) return record;
  const excerpt = excerptWithout(record.entry.excerpt, [{ quotable, withExcerpt }]);
  const shown = new Set(splitWords(`${record.entry.title} ${excerpt}`));
  const words = withoutWords(record.entry.words, (unit, weight) =>
    (/^\p{L}+$/u.test(unit) ? [unit] : splitWords(unit)).some((word) => !shown.has(word) && isQuoted(word, weight)),
  );
  return { ...record, entry: { ...record.entry, excerpt, summary: undefined, words } };
}

export function findQuoting(setting: Setting, prohibition: string): { quotable?: Quotable; edits: Edits } {
  const { erased, site, isStartPage, links } = setting;
  const edits: Edits = new Map();
  // Its title is the site's name, and its text is what the other pages say.
  if (isStartPage(erased.record)) return { edits };
  const title = titleAsQuoted(setting);
  const titleWords = splitWords(title);
  const isQuoting = (page: WordedPage): boolean => mayQuote(page, titleWords, setting);
  const titleHolders = site.holding(titleWords);
  const isTitleRare = titleHolders.length <= Math.max(FEW_PAGES, site.size / 2);
  // The pages that may list it: they have its title and link to it.
  const linking = new Set(
    isTitleRare ? titleHolders.filter((page) => links(page.record, erased.record) && isQuoting(page)) : [],
  );

  const runs = ownRuns([...linking], isQuoting, setting);
  const quotable: Quotable = {
    runs: runs.map(hashRun).sort((a, b) => a - b),
    title: titleNumber(title),
    titleLength: titleWords.length,
    titleAlone: isTitleRare ? true : undefined,
  };

  // A word set does not tell where a word stood. It stays where the page has it more often and other pages use it too.
  const quotedWords = new Set(runs.flat());
  const isOnlyInQuotation: WordTest = (word, weight) =>
    quotedWords.has(word) && (weight <= 1 || site.holding([word]).every(isQuoting));
  const showing = new Set(runs.flatMap(site.showing));
  const isTelling = (run: string[]): boolean => run.some((word) => site.holding([word]).length <= MAX_LIST_PAGES);
  /** In a long page the words of two runs meet by chance, so more than that has to agree. */
  function holdsExcerpt(page: WordedPage): boolean {
    const held = runs.filter((run) => holdsAll(page, run));
    if (linking.has(page) && held[0] === runs[0] && held.some(isTelling)) return true;
    if (!isQuotation(held.length, quotable)) return false;
    if (held.length === runs.length || showing.has(page)) return true;
    return linking.has(page) ? 2 * held.length >= runs.length : isStartPage(page.record) && held.every(isTelling);
  }
  const holdingOpening = site.holding(runs.slice(0, 2).flat()).filter(isQuoting);
  for (const page of new Set([...linking, ...showing, ...holdingOpening])) {
    const quotesExcerpt = holdsExcerpt(page);
    const mayListTitle = linking.has(page) && searchIn(page.title).titles(quotable).length === 0;
    if (!quotesExcerpt && !mayListTitle) continue;
    const owed = wordsOfOtherItems(page, setting);
    const isCutNow =
      quotesExcerpt ||
      titleWords.length > 1 ||
      listsWord(page.record, quotable, isStartPage(page.record) || owed.size > 0);
    const isQuoted: WordTest = (word, weight) =>
      !owed.has(word) && (titleWords.includes(word) || (quotesExcerpt && isOnlyInQuotation(word, weight)));
    edits.set(page.record.url, (record) => {
      const cut = isCutNow ? cutStored(record, quotable, quotesExcerpt, isQuoted) : record;
      // The next crawl has the running text, and cuts exactly the quotation.
      return withProhibitions({ ...cut, stale: true }, [prohibition]);
    });
  }
  return { quotable, edits };
}
