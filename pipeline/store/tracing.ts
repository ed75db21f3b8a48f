/** Makes the traces of pages that are being erased, while their words and those of the rest of the site are at hand. */
import { comparer, numbersOf, pageWordsOf, sketchOf, titleNumber } from "../analysis/likeness.ts";
import { addressMark, LIKENESS, type Trace } from "../analysis/traces.ts";
import { WORD_WEIGHT } from "../analysis/weights.ts";
import { IN_HEADING, splitWords } from "../analysis/words.ts";
import { pageKeys } from "../policy/address.ts";
import { findQuoting, type Setting } from "./quoting.ts";
import type { Restricted } from "./restrict.ts";
import { type IndexedVisit, indexWords, isIndexed, type WordedPage } from "./site-words.ts";
import type { Entry, Visit } from "./types.ts";

/** A page that goes, and the stored page that has its content: itself, or the one that stood for it. */
export type ErasedPage = Pick<Trace, "reason" | "prohibition"> & { url?: string; content: IndexedVisit };

const MAX_OWN_WORDS = 24;
/** Two stored pages of one title are the same page from this overlap. Below it, the title says nothing on this site. */
const NEAR_COPY = 0.8;
const MAX_NEAR_COPIES = 3;

/** Whether a page without an entry has the content of the page that stands for it. A redirect has none of its own. */
function sharesContent(visit: Visit, twin: IndexedVisit): boolean {
  if (visit.skipped === "duplicate" || (visit.fingerprint && visit.fingerprint === twin.fingerprint)) return true;
  if (visit.skipped !== "canonical" || !visit.sketch) return false;
  const { hasSameTitle, cosine, overlap } = comparer(pageWordsOf(twin.entry))(visit.sketch);
  return hasSameTitle
    ? cosine >= NEAR_COPY
    : overlap >= LIKENESS.nearlyAll && visit.sketch.size >= 5 * LIKENESS.longPage;
}

/** The rarest of the words that no page of the same template has. */
function ownNumbers({ erased: { words }, site }: Setting, isLookalike: (page: WordedPage) => boolean): number[] {
  const byRarity = Map.groupBy(words, (word) => site.holding([word]).length);
  let own: string[] = [];
  for (const [, group] of [...byRarity].sort(([a], [b]) => a - b)) {
    own = group.filter((word) => !site.holding([word]).some(isLookalike));
    if (own.length > 0) break;
  }
  // A number that one of the template's words has too would match every page of the template.
  const ambiguous = new Set(numbersOf(words.difference(new Set(own)), words.size));
  return numbersOf(own, words.size, MAX_OWN_WORDS).filter((number) => !ambiguous.has(number));
}

/** The words of the title that stand in a heading and in the text as well. */
function subjectOf({ title, words }: Entry): string[] {
  const onceInHeading = IN_HEADING + WORD_WEIGHT.heading + 1;
  const repeated = new Set(
    Object.entries(words).flatMap(([key, group]) => (Number(key) > onceInHeading ? group.split(" ") : [])),
  );
  return splitWords(title).filter((word) => repeated.has(word));
}

/** Two short pages differ in what they say as soon as each has a word of its own. */
function isNearCopy(page: WordedPage, { erased, overlap }: Setting): boolean {
  const addsWord = (one: Set<string>, other: Set<string>): boolean =>
    one
      .difference(other)
      .values()
      .some((word) => /\p{L}/u.test(word));
  const differs = addsWord(page.words, erased.words) && addsWord(erased.words, page.words);
  return overlap(page) >= NEAR_COPY && !(differs && erased.words.size < LIKENESS.longPage);
}

function traceOf({ url, content, reason, prohibition }: ErasedPage, setting: Setting): Trace {
  const { erased, site, overlap } = setting;
  const namesakes = site.titled(erased.title);
  const isTitleTelling = namesakes.length <= MAX_NEAR_COPIES && namesakes.every((page) => isNearCopy(page, setting));
  const subject = numbersOf(subjectOf(content.entry), erased.words.size);
  // Sketches are compared by a sample, so a page a little below the threshold may pass it.
  const isLookalike = (page: WordedPage): boolean =>
    overlap(page) >= 0.75 * LIKENESS.lookalike && !(isTitleTelling && page.title === erased.title);
  return {
    reason,
    prohibition,
    address: url ? addressMark(url) : "",
    fingerprint: content.fingerprint,
    ...sketchOf(erased),
    title: isTitleTelling ? titleNumber(erased.title) : undefined,
    titleWords: numbersOf(splitWords(erased.title), erased.words.size),
    subject: subject.length > 0 ? subject : undefined,
    own: ownNumbers(setting, isLookalike),
  };
}

/**
 * The pages whose content has to stay out. An exclusion speaks only of a page that was shown, since owners exclude
 * print views to be rid of the copies. A removal of a copy is about the content too, unless that is the start page's:
 * many servers show it at every dead address.
 */
export function erasedPages(
  refused: Restricted["refused"],
  stored: Visit[],
  isStartPage: (visit: Visit) => boolean,
): ErasedPage[] {
  if (refused.length === 0) return [];
  const byUrl = new Map(stored.map((visit) => [visit.url, visit]));
  return refused.flatMap(({ visit, refusal: { reason, prohibition } }): ErasedPage[] => {
    if (!prohibition || (reason !== "removed" && reason !== "excluded")) return [];
    if (isIndexed(visit)) return visit.entry.type ? [] : [{ url: visit.url, content: visit, reason, prohibition }];
    const twin = reason === "removed" ? byUrl.get(visit.twinOf ?? "") : undefined;
    const isCopy = twin && isIndexed(twin) && !isStartPage(twin) && sharesContent(visit, twin);
    return isCopy ? [{ url: visit.url, content: twin, reason, prohibition }] : [];
  });
}

/** Makes the traces of the erased pages, and cuts their quotations from `visits`, the remaining records, in their order. */
export function traceAll(
  erased: ErasedPage[],
  visits: Visit[],
  stored: Visit[],
  isStartPage: (visit: Visit) => boolean,
): { traces: Trace[]; visits: Visit[] } {
  if (erased.length === 0) return { traces: [], visits };
  const contentOf = ({ fingerprint, url }: Visit): string => fingerprint ?? url;
  const contents = new Set(erased.map(({ content }) => contentOf(content)));
  const remaining = visits.filter(isIndexed).filter((visit) => !contents.has(contentOf(visit)));
  const site = indexWords(remaining);
  const keyOf = pageKeys();
  const indexed = stored.filter(isIndexed);
  const twins = new Map(stored.flatMap(({ url, twinOf }) => (twinOf ? [[keyOf(url), keyOf(twinOf)]] : [])));
  const targetOf = (link: string): string => twins.get(keyOf(link)) ?? keyOf(link);
  const linked = new Map(indexed.map(({ url, links }) => [url, new Set(links.map(targetOf))]));
  const posts = new Map(remaining.flatMap((visit) => (isStartPage(visit) ? [] : [[keyOf(visit.url), visit.entry]])));
  const links = (from: Visit, to: Visit): boolean => linked.get(from.url)?.has(keyOf(to.url)) ?? false;
  const linkedEntries = (from: Visit): Entry[] => from.links.flatMap((link) => posts.get(targetOf(link)) ?? []);

  const edited = new Map<string, Visit>(visits.filter(isIndexed).map((visit) => [visit.url, visit]));
  const traces = erased.map((page) => {
    const pageWords = { ...pageWordsOf(page.content.entry), visit: page.content };
    const setting = {
      erased: pageWords,
      site,
      overlap: site.overlapWith(pageWords.words),
      isStartPage,
      links,
      linkedEntries,
    };
    const { quotable, edits } = findQuoting(setting, page.prohibition);
    for (const [url, edit] of edits) edited.set(url, edit(edited.get(url) as Visit));
    return { ...traceOf(page, setting), quotable };
  });
  return { traces, visits: visits.map((visit) => (visit.entry && edited.get(visit.url)) ?? visit) };
}
