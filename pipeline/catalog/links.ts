/**
 * What other records say about an entry: the texts of links to it, the names of its categories, and its date in a feed.
 * These stay with the record that has them, and go with it. They meet the entry only here, for publishing.
 */
import { WORD_WEIGHT } from "../analysis/weights.ts";
import { IN_HEADING, splitWords, WORD_LIMIT, wordsOf } from "../analysis/words.ts";
import { isTimeless } from "../extract/timeless.ts";
import { pageKeys } from "../policy/address.ts";
import { shareInText } from "../policy/address-words.ts";
import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import type { Entry, IndexedPage, SiteRecord } from "../store/types.ts";

type Link = { from: SiteRecord; text: string };
type Said = { links: Link[]; labels: string[]; feedDate?: string };

// A page in more categories than this is about none of them.
const MAX_WORDS_PER_PAGE = 50;
const AS_IN_HEADING = IN_HEADING + WORD_WEIGHT.heading;

function withWords(entry: Entry, words: string[], weight: number): Entry {
  if (words.length === 0) return entry;
  const missing = [...new Set(words).difference(new Set(wordsOf(entry.words)))].filter(
    ({ length }) => length <= WORD_LIMIT.length,
  );
  if (missing.length === 0) return entry;
  const group = [...(entry.words[weight]?.split(" ") ?? []), ...missing.slice(0, MAX_WORDS_PER_PAGE)];
  return { ...entry, words: { ...entry.words, [weight]: group.sort().join(" ") } };
}

function gather(records: SiteRecord[]): Map<IndexedPage, Said> {
  const keyOf = pageKeys();
  const pages = new Map(records.flatMap((record) => (record.listing ? [] : [[keyOf(record.url), record]])));
  const hasDocuments = records.some(({ entry }) => entry?.type);
  const said = new Map<IndexedPage, Said>();
  function saidOf(address: string, isWanted = (_: Entry): unknown => true): Said | undefined {
    const linked = pages.get(keyOf(address));
    const page = linked?.sameAs ? pages.get(keyOf(linked.sameAs)) : linked;
    if (!page?.entry || !isWanted(page.entry)) return undefined;
    if (!said.has(page)) said.set(page, { links: [], labels: [] });
    return said.get(page);
  }

  for (const from of records) {
    const { links, linkTexts = {}, label, listing, dates } = from;
    for (const page of label?.pages ?? []) saidOf(page)?.labels.push(...(label?.words ?? []));
    for (const link of hasDocuments && !listing && !from.sameAs ? links : Object.keys(linkTexts))
      saidOf(link, ({ type, untitled }) => untitled && (type || linkTexts[link]))?.links.push({
        from,
        text: linkTexts[link] ?? "",
      });
    for (const [index, time] of listing === "feed" && dates ? dates.entries() : []) {
      const link = links[index] ?? "";
      const post = time ? saidOf(link, ({ date, title }) => !date && !isTimeless(link, title)) : undefined;
      if (post) post.feedDate ??= new Date(time).toISOString().slice(0, 10);
    }
  }
  return said;
}

/** The same file in two formats is one thing. */
const thingOf = ({ url, entry }: IndexedPage): string => (entry.type ? entry.title : url);

/** How many different things the links with the same value lead to. */
function countTargets<Value>(said: Map<IndexedPage, Said>, readValue: (link: Link) => Value): (link: Link) => number {
  const targets = new Map<Value, Set<string>>();
  for (const [page, { links }] of said) {
    for (const value of links.map(readValue)) targets.set(value, (targets.get(value) ?? new Set()).add(thingOf(page)));
  }
  return (link) => targets.get(readValue(link))?.size ?? 0;
}

/** A file's name may be anything from "Satzung" to "scan0001", so the title of its page stays beside it. */
function titleFromPage(pageTitle: string, fileName: string): string {
  return shareInText(fileName, pageTitle) > 1 / 2 ? pageTitle : `${pageTitle}: ${fileName}`;
}

/** The records, each entry with what the others say about it. */
export function withWhatLinksSay(records: SiteRecord[], start: SiteRecord | undefined): SiteRecord[] {
  const said = gather(records);
  const [targetsOfText, targetsOfPage] = [
    countTargets(said, ({ text }) => text),
    countTargets(said, ({ from }) => from),
  ];
  const isForeign = ({ from }: Link): number => Number(from.entry?.language !== start?.entry?.language);

  function completed(own: Entry, { links, labels, feedDate }: Said): Entry {
    const ordered = links.toSorted((a, b) => isForeign(a) - isForeign(b) || targetsOfPage(a) - targetsOfPage(b));
    // A text that leads to several things, as "Flyer" or "mehr" does, names none of them.
    const named = ordered.find((link) => link.text && targetsOfText(link) === 1);
    const link = named ?? ordered[0];
    const entry = withWords({ ...own, date: own.date ?? feedDate }, labels, AS_IN_HEADING);
    if (!own.type || !link) return named ? { ...entry, title: named.text, untitled: undefined } : entry;

    const page = link.from.entry;
    const isPagesOwn = link.from !== start && targetsOfPage(link) === 1 && !page?.untitled;
    const title = named?.text ?? (page && isPagesOwn ? titleFromPage(page.title, own.title) : undefined);
    return {
      ...withWords(entry, splitWords(link.text), 1),
      title: title ? cutExcerpt(title, SHOW.titleLength) : own.title,
      untitled: title ? undefined : true,
      language: page?.language ?? start?.entry?.language ?? own.language,
      date: page?.date,
    };
  }

  return records.map((record) => {
    if (!record.entry) return record;
    const about = said.get(record);
    // A page of downloads is found by what it offers.
    const offered = Object.values(record.linkTexts ?? {}).flatMap(splitWords);
    const entry = withWords(about ? completed(record.entry, about) : record.entry, offered, 1);
    return entry === record.entry ? record : { ...record, entry };
  });
}
