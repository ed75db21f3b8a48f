/** Judges a record by its content: a copy of a removed page loses its entry, and names and contact data are cut. */
import { pageWordsOf, sketchOf } from "../analysis/likeness.ts";
import { withoutName } from "../analysis/names.ts";
import { addressMark, findOriginal, type Trace } from "../analysis/traces.ts";
import { splitWords, type WordSet, wordsOf } from "../analysis/words.ts";
import { bareHost, pageKey } from "../policy/address.ts";
import { contactDataIn, isIbanStart, withoutContactData } from "../policy/contact-data.ts";
import { shortHash } from "../policy/hash.ts";
import { readable } from "../policy/same-page.ts";
import type { Removals, RemovedName } from "../registry/removals.ts";
import type { Demands } from "./demands.ts";
import type { Entry, SiteRecord } from "./types.ts";

/** The last version of the extractor that let contact data into word sets. */
const LAST_UNSCRUBBED_EXTRACTOR = 1;
const WHOLE_IBAN = /(^| )[a-z]{2}\d\d[a-z\d]*( |$)/;

export function withoutWords(set: WordSet, isUnwanted: (word: string, weight: number) => boolean): WordSet {
  const groups = Object.entries(set).map(([weight, words]) => [
    weight,
    words
      .split(" ")
      .filter((word) => !isUnwanted(word, Number(weight)))
      .join(" "),
  ]);
  const isUnchanged = groups.every(([weight = "", words]) => set[weight] === words);
  return isUnchanged ? set : Object.fromEntries(groups.filter(([, words]) => words !== ""));
}

export function withProhibitions(record: SiteRecord, prohibitions: string[]): SiteRecord {
  const added = prohibitions.filter((name) => !record.hiddenBy?.includes(name));
  return added.length === 0
    ? record
    : { ...record, hiddenBy: [...new Set([...(record.hiddenBy ?? []), ...added])].sort() };
}

/** Returns the same record where nothing had to change. */
function withTexts(record: SiteRecord, cut: (text: string) => string, words: WordSet | undefined): SiteRecord {
  const { entry } = record;
  if (!entry || !words) return record;
  const [title, excerpt, summary] = [cut(entry.title), cut(entry.excerpt), entry.summary && cut(entry.summary)];
  if (title === entry.title && excerpt === entry.excerpt && summary === entry.summary && words === entry.words)
    return record;
  const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
  return {
    ...record,
    entry: {
      ...entry,
      title: hasWords(title) ? title : bareHost(new URL(record.url)),
      excerpt: hasWords(excerpt) ? excerpt : "",
      summary,
      words,
    },
  };
}

/** In a word set, contact data has fallen into pieces. Those that title and excerpt show, and those of an IBAN, can be told. */
function withoutContactPieces({ title, excerpt, words }: Entry): WordSet {
  const shown = `${title}\n${excerpt}`;
  const pieces = new Set(contactDataIn(shown).flatMap(splitWords));
  if (pieces.size === 0 && !Object.values(words).some((group) => WHOLE_IBAN.test(group))) return words;
  for (const word of splitWords(withoutContactData(shown))) pieces.delete(word);
  const all = wordsOf(words);
  const isGroup = (word: string): boolean => /^\d{4,}$/.test(word) && !/^(19\d\d|20[0-3]\d)$/.test(word);
  const hasSpacedIban = all.some(isIbanStart) && all.filter(isGroup).length >= 2;
  return withoutWords(
    words,
    (word) =>
      pieces.has(word) || contactDataIn(word).length > 0 || (hasSpacedIban && (isIbanStart(word) || isGroup(word))),
  );
}

function withoutStoredContactData(record: SiteRecord): SiteRecord {
  const { entry, extractor = Infinity } = record;
  if (!entry) return record;
  return withTexts(
    record,
    withoutContactData,
    extractor > LAST_UNSCRUBBED_EXTRACTOR ? entry.words : withoutContactPieces(entry),
  );
}

function withoutRemovedName(record: SiteRecord, { isName, prohibition }: RemovedName): SiteRecord {
  let kept = withTexts(
    record,
    (text) => withoutName(text, isName),
    record.entry && withoutWords(record.entry.words, isName),
  );
  if (kept.label?.words.some(isName)) {
    const words = kept.label.words.filter((word) => !isName(word));
    kept = { ...kept, label: words.length > 0 ? { ...kept.label, words } : undefined };
  }
  const texts = Object.entries(kept.linkTexts ?? {});
  if (kept.kind !== "listing" && texts.some(([, text]) => withoutName(text, isName) !== text))
    kept = { ...kept, linkTexts: Object.fromEntries(texts.map(([link, text]) => [link, withoutName(text, isName)])) };
  if (kept.entry?.siteName && withoutName(kept.entry.siteName, isName) !== kept.entry.siteName)
    kept = { ...kept, entry: { ...kept.entry, siteName: undefined } };
  if (kept.outbound?.some(isName)) kept = { ...kept, outbound: kept.outbound.filter((key) => !isName(key)) };
  // With the removal's name on it, the page is read again once the removal is lifted.
  return kept === record ? record : withProhibitions(kept, [prohibition]);
}

export function holdsRemovedName(address: string, { hasNames, namesAt }: Removals): boolean {
  if (!hasNames) return false;
  const url = new URL(address);
  return namesAt(url).some(({ isName }) => splitWords(readable(url.pathname + url.search)).some(isName));
}

export function withoutRemovedNames(record: SiteRecord, { hasNames, namesAt }: Removals): SiteRecord {
  return hasNames ? namesAt(new URL(record.url)).reduce(withoutRemovedName, record) : record;
}

/**
 * A name that is kept out of a page also stays out of the page that stands for it, as after a move.
 */
export function withoutInheritedNames(records: SiteRecord[], { hasNames, namesAt }: Removals): SiteRecord[] {
  if (!hasNames) return records;
  const markOf = (address: string): string => shortHash(pageKey(new URL(address)));
  const namesByPage = new Map<string, RemovedName[]>();
  for (const { url, sameAs = url } of records) {
    const names = namesAt(new URL(url));
    if (names.length > 0)
      namesByPage.set(markOf(sameAs), [...new Set([...(namesByPage.get(markOf(sameAs)) ?? []), ...names])]);
  }
  if (namesByPage.size === 0) return records;
  return records.map((record) =>
    [markOf(record.url)].flatMap((page) => namesByPage.get(page) ?? []).reduce(withoutRemovedName, record),
  );
}

/** The trace of the page that this one is a copy of. A page is no copy of itself, once its own address is allowed again. */
function originalOf({ url, fingerprint }: SiteRecord, content: Entry, traces: Trace[]): Trace | undefined {
  if (traces.length === 0) return undefined;
  const own = addressMark(url);
  return findOriginal(
    traces.filter(({ address }) => address !== own),
    pageWordsOf(content),
    fingerprint,
  );
}

/** A copy keeps its validators, so that it is judged anew only when it changes. */
function asCopy(
  record: SiteRecord,
  { reason, prohibition }: Trace,
  inForce: (prohibition: string) => boolean,
): SiteRecord {
  const { url, checked, read, etag, lastModified, extractor, listed } = record;
  const hiddenBy = inForce(prohibition) ? [prohibition] : undefined;
  return {
    kind: "skipped",
    url,
    checked,
    read,
    etag,
    lastModified,
    extractor,
    listed,
    skipped: reason,
    links: [],
    hiddenBy,
  };
}

export function withSketch(record: SiteRecord, content: Entry | undefined): SiteRecord {
  return content && record.skipped === "canonical" && record.sameAs
    ? { ...record, sketch: sketchOf(pageWordsOf(content)) }
    : record;
}

/**
 * `content` is what the page says, where it may be a copy. A start page never is: it often shows the newest post in
 * full, and has its quotations cut instead.
 */
export function screen(record: SiteRecord, content: Entry | undefined, traces: Trace[], demands: Demands): SiteRecord {
  const original = content && !content.type ? originalOf(record, content, traces) : undefined;
  if (original) return asCopy(record, original, demands.inForce);
  return withoutRemovedNames(withoutStoredContactData(record), demands.removals);
}
