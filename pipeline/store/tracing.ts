/** Makes the traces of pages that are being erased, while their words and those of the rest of the site are at hand. */
import { comparer, numbersOf, pageWordsOf, sketchOf, titleNumber } from "../analysis/likeness.ts";
import { addressMark, LIKENESS, type Trace } from "../analysis/traces.ts";
import { WORD_WEIGHT } from "../analysis/weights.ts";
import { IN_HEADING, splitWords } from "../analysis/words.ts";
import { pageKeys } from "../policy/address.ts";
import { findQuoting, type Setting } from "./quoting.ts";
import type { Restricted } from "./restrict.ts";
import { indexWords, type WordedPage } from "./site-words.ts";
import type { Entry, SiteRecord } from "./types.ts";
import { type IndexedPage, isIndexed } from "./types.ts";

/** A page that goes, and the stored page that has its content: itself, or the one that stood for it. */
export type ErasedPage = Pick<Trace, "reason" | "prohibition"> & { url?: string; content: IndexedPage };

const MAX_OWN_WORDS = 24;
/** Two stored pages of one title are the same page from this overlap. Below it, the title says nothing on this site. */
const NEAR_COPY = 0.8;
const MAX_NEAR_COPIES = 3;

/** Whether a page without an entry has the content of the page that stands for it. A redirect has none of its own. */
function sharesContent(record: SiteRecord, twin: IndexedPage): boolean {
  if (record.skipped === "duplicate" || (record.fingerprint && record.fingerprint === twin.fingerprint)) return true;
  if (record.skipped !== "canonical" || !record.sketch) return false;
  const { hasSameTitle, cosine, overlap } = comparer(pageWordsOf(twin.entry))(record.sketch);
  return hasSameTitle
    ? cosine >= NEAR_COPY
    : overlap >= LIKENESS.nearlyAll && record.sketch.size >= 5 * LIKENESS.longPage;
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
  stored: SiteRecord[],
  isStartPage: (record: SiteRecord) => boolean,
): ErasedPage[] {
  if (refused.length === 0) return [];
  const byUrl = new Map(stored.map((record) => [record.url, record]));
  return refused.flatMap(({ record, refusal: { reason, prohibition } }): ErasedPage[] => {
    if (!prohibition || (reason !== "removed" && reason !== "excluded")) return [];
    if (isIndexed(record)) return record.entry.type ? [] : [{ url: record.url, content: record, reason, prohibition }];
    const twin = reason === "removed" ? byUrl.get(record.sameAs ?? "") : undefined;
    const isCopy = twin && isIndexed(twin) && !isStartPage(twin) && sharesContent(record, twin);
    return isCopy ? [{ url: record.url, content: twin, reason, prohibition }] : [];
  });
}

/** Makes the traces of the erased pages, and cuts their quotations from `records`, the remaining records, in their order. */
export function traceAll(
  erased: ErasedPage[],
  records: SiteRecord[],
  stored: SiteRecord[],
  isStartPage: (record: SiteRecord) => boolean,
): { traces: Trace[]; records: SiteRecord[] } {
  if (erased.length === 0) return { traces: [], records };
  const contentOf = ({ fingerprint, url }: SiteRecord): string => fingerprint ?? url;
  const contents = new Set(erased.map(({ content }) => contentOf(content)));
  const remaining = records.filter(isIndexed).filter((record) => !contents.has(contentOf(record)));
  const site = indexWords(remaining);
  const keyOf = pageKeys();
  const indexed = stored.filter(isIndexed);
  const twins = new Map(stored.flatMap(({ url, sameAs }) => (sameAs ? [[keyOf(url), keyOf(sameAs)]] : [])));
  const targetOf = (link: string): string => twins.get(keyOf(link)) ?? keyOf(link);
  const linked = new Map(indexed.map(({ url, links }) => [url, new Set(links.map(targetOf))]));
  const posts = new Map(
    remaining.flatMap((record) => (isStartPage(record) ? [] : [[keyOf(record.url), record.entry]])),
  );
  const links = (from: SiteRecord, to: SiteRecord): boolean => linked.get(from.url)?.has(keyOf(to.url)) ?? false;
  const linkedEntries = (from: SiteRecord): Entry[] => from.links.flatMap((link) => posts.get(targetOf(link)) ?? []);

  const edited = new Map<string, SiteRecord>(records.filter(isIndexed).map((record) => [record.url, record]));
  const traces = erased.map((page) => {
    const pageWords = { ...pageWordsOf(page.content.entry), record: page.content };
    const setting = {
      erased: pageWords,
      site,
      overlap: site.overlapWith(pageWords.words),
      isStartPage,
      links,
      linkedEntries,
    };
    const { quotable, edits } = findQuoting(setting, page.prohibition);
    for (const [url, edit] of edits) edited.set(url, edit(edited.get(url) as SiteRecord));
    return { ...traceOf(page, setting), quotable };
  });
  return { traces, records: records.map((record) => (record.entry && edited.get(record.url)) ?? record) };
}
