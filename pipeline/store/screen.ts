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
import type { Entry, Visit } from "./types.ts";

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

export function withProhibitions(visit: Visit, prohibitions: string[]): Visit {
  const added = prohibitions.filter((name) => !visit.hiddenBy?.includes(name));
  return added.length === 0
    ? visit
    : { ...visit, hiddenBy: [...new Set([...(visit.hiddenBy ?? []), ...added])].sort() };
}

/** Returns the same record where nothing had to change. */
function withTexts(visit: Visit, cut: (text: string) => string, words: WordSet | undefined): Visit {
  const { entry } = visit;
  if (!entry || !words) return visit;
  const [title, excerpt, summary] = [cut(entry.title), cut(entry.excerpt), entry.summary && cut(entry.summary)];
  if (title === entry.title && excerpt === entry.excerpt && summary === entry.summary && words === entry.words)
    return visit;
  const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
  return {
    ...visit,
    entry: {
      ...entry,
      title: hasWords(title) ? title : bareHost(new URL(visit.url)),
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

function withoutStoredContactData(visit: Visit): Visit {
  const { entry, extractor = Infinity } = visit;
  if (!entry) return visit;
  return withTexts(
    visit,
    withoutContactData,
    extractor > LAST_UNSCRUBBED_EXTRACTOR ? entry.words : withoutContactPieces(entry),
  );
}

function withoutRemovedName(visit: Visit, { isName, prohibition }: RemovedName): Visit {
  let kept = withTexts(
    visit,
    (text) => withoutName(text, isName),
    visit.entry && withoutWords(visit.entry.words, isName),
  );
  if (kept.label?.words.some(isName)) {
    const words = kept.label.words.filter((word) => !isName(word));
    kept = { ...kept, label: words.length > 0 ? { ...kept.label, words } : undefined };
  }
  if (kept.outbound?.some(isName)) kept = { ...kept, outbound: kept.outbound.filter((key) => !isName(key)) };
  // With the removal's name on it, the page is read again once the removal is lifted.
  return kept === visit ? visit : withProhibitions(kept, [prohibition]);
}

export function holdsRemovedName(address: string, { hasNames, namesAt }: Removals): boolean {
  if (!hasNames) return false;
  const url = new URL(address);
  return namesAt(url).some(({ isName }) => splitWords(readable(url.pathname + url.search)).some(isName));
}

export function withoutRemovedNames(visit: Visit, { hasNames, namesAt }: Removals): Visit {
  return hasNames ? namesAt(new URL(visit.url)).reduce(withoutRemovedName, visit) : visit;
}

/**
 * A name that is kept out of a page also stays out of the page that stands for it, as after a move, and out of the
 * documents whose titles are the texts of its links.
 */
export function withoutInheritedNames(visits: Visit[], { hasNames, namesAt }: Removals): Visit[] {
  if (!hasNames) return visits;
  const markOf = (address: string): string => shortHash(pageKey(new URL(address)));
  const namesByPage = new Map<string, RemovedName[]>();
  for (const { url, twinOf = url } of visits) {
    const names = namesAt(new URL(url));
    if (names.length > 0)
      namesByPage.set(markOf(twinOf), [...new Set([...(namesByPage.get(markOf(twinOf)) ?? []), ...names])]);
  }
  if (namesByPage.size === 0) return visits;
  return visits.map((visit) =>
    [markOf(visit.url), visit.namedBy ?? ""]
      .flatMap((page) => namesByPage.get(page) ?? [])
      .reduce(withoutRemovedName, visit),
  );
}

/** The trace of the page that this one is a copy of. A page is no copy of itself, once its own address is allowed again. */
function originalOf({ url, fingerprint }: Visit, content: Entry, traces: Trace[]): Trace | undefined {
  if (traces.length === 0) return undefined;
  const own = addressMark(url);
  return findOriginal(
    traces.filter(({ address }) => address !== own),
    pageWordsOf(content),
    fingerprint,
  );
}

/** A copy keeps its validators, so that it is judged anew only when it changes. */
function asCopy(visit: Visit, { reason, prohibition }: Trace, inForce: (prohibition: string) => boolean): Visit {
  const { url, checked, read, etag, lastModified, extractor, listed } = visit;
  const hiddenBy = inForce(prohibition) ? [prohibition] : undefined;
  return { url, checked, read, etag, lastModified, extractor, listed, skipped: reason, links: [], hiddenBy };
}

export function withSketch(visit: Visit, content: Entry | undefined): Visit {
  return content && visit.skipped === "canonical" && visit.twinOf
    ? { ...visit, sketch: sketchOf(pageWordsOf(content)) }
    : visit;
}

/**
 * `content` is what the page says, where it may be a copy. A start page never is: it often shows the newest post in
 * full, and has its quotations cut instead.
 */
export function screen(visit: Visit, content: Entry | undefined, traces: Trace[], demands: Demands): Visit {
  const original = content && !content.type ? originalOf(visit, content, traces) : undefined;
  if (original) return asCopy(visit, original, demands.inForce);
  return withoutRemovedNames(withoutStoredContactData(visit), demands.removals);
}
