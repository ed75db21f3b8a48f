/** Keeps out the copies of removed and excluded pages, by the traces that those leave in a site's stored state. */
import { splitWords, wordsOf } from "../analysis/words.ts";
import { hashText } from "../policy/fnv.ts";
import { LIKENESS, likeness, sketchOf, withoutTemplateOf } from "../policy/same-page.ts";
import { addressMark, type Entry, isIndexed, type SiteRecord, type SiteState, type Trace } from "../store/types.ts";
import type { SiteRules } from "./rules.ts";

/** A record whose own address a removal or an exclusion covers. */
export type Covered = Pick<Trace, "reason" | "ruleId"> & { record: SiteRecord };

/** The trace of the page that this one is a copy of. `entry` is what was read of it, if that is at hand. */
export type CopyFinder = (record: SiteRecord, entry?: Entry) => Trace | undefined;

const NEARLY_ALL = 0.9;
const TITLE_NUMBERS = 2 ** 20;

const distinctWords = ({ title, words }: Entry): Set<string> => new Set([...splitWords(title), ...wordsOf(words)]);

/** Gives an entry's words without the site's template, which is counted only when it is first needed. */
export function ownWordsAmong(records: Iterable<SiteRecord>): (entry: Entry) => Set<string> {
  let withoutTemplate: ((words: Set<string>) => Set<string>) | undefined;
  return (entry) => {
    withoutTemplate ??= withoutTemplateOf(
      [...records].flatMap((page) => (page.entry && !page.entry.type ? distinctWords(page.entry) : [])),
    );
    return withoutTemplate(distinctWords(entry));
  };
}

/** A redirect has no content, and a page with a `canonicalHash` says something else than the one that it names. */
function repeatsContent({ skipped, fingerprint, canonicalHash }: SiteRecord): boolean {
  return skipped === "duplicate" || (skipped === "canonical" && fingerprint !== undefined && !canonicalHash);
}

/**
 * The traces of pages that are about to go. An exclusion leaves one only of a page that it names and that was shown,
 * since owners exclude print views to be rid of them. A removal of a copy is about the content too, unless that is the
 * start page's: many servers show it at every dead address.
 */
export function tracesOf(covered: Covered[], records: SiteRecord[], start: Set<SiteRecord>, rules: SiteRules): Trace[] {
  if (covered.length === 0) return [];
  const byUrl = new Map(records.map((record) => [record.url, record]));
  const others = Map.groupBy(records, ({ sameAs }) => sameAs);
  const going = new Set(covered.map(({ record }) => record));
  const ownWords = ownWordsAmong(records);
  const traces = new Map<SiteRecord, Trace>();
  for (const { record, reason, ruleId } of covered) {
    const address = addressMark(record.url);
    const isAboutCopy = reason === "removed" && repeatsContent(record);
    const page = isAboutCopy ? byUrl.get(record.sameAs ?? "") : record;
    if (!isIndexed(page) || page.entry.type || traces.has(page) || (isAboutCopy && start.has(page))) continue;
    const rule = reason === "removed" ? ruleId : rules.excludedPages?.get(address);
    if (!rule) continue;
    const staying = [page, ...(others.get(page.url) ?? [])].filter((other) => !going.has(other));
    const copies = staying.map(({ url }) => addressMark(url));
    const known = copies.length > 0 && { copies, sketch: sketchOf(ownWords(page.entry)) };
    traces.set(page, { reason, ruleId: rule, address, fingerprint: page.fingerprint, ...known });
  }
  return [...traces.values()];
}

/** A trace lasts as long as its removal, or as long as any pattern names its page. */
export function tracesInForce(traces: Trace[], { removals, inForce, excludedPages }: SiteRules): Trace[] {
  if (!inForce) return traces;
  return traces.flatMap((trace) => {
    if (trace.reason === "removed") return removals.ruleIds.has(trace.ruleId) ? trace : [];
    const ruleId = excludedPages?.get(trace.address) ?? (trace.copies && inForce(trace.ruleId) && trace.ruleId);
    return !ruleId ? [] : ruleId === trace.ruleId ? trace : { ...trace, ruleId };
  });
}

/** Any address stays out with the very same title and text. One that was known as a copy does while it resembles the page. */
export function copyFinder(traces: Trace[], records: SiteRecord[]): CopyFinder {
  if (traces.length === 0) return () => undefined;
  const byFingerprint = new Map(traces.flatMap((trace) => (trace.fingerprint ? [[trace.fingerprint, trace]] : [])));
  const byCopy = new Map(traces.flatMap((trace) => trace.copies?.map((mark) => [mark, trace] as const) ?? []));
  const ownWords = ownWordsAmong(records);
  return ({ url, fingerprint = "" }, entry) => {
    const known = byCopy.size > 0 ? byCopy.get(addressMark(url)) : undefined;
    const resembles =
      known && (!known.sketch || !entry || likeness(ownWords(entry), known.sketch) >= LIKENESS.editedCopy);
    return resembles ? known : byFingerprint.get(fingerprint);
  };
}

/**
 * Finds the copies of pages whose trace does not list them, and notes them in it. That lasts until the next complete
 * crawl, and concerns only addresses that have no entry.
 */
export function unlistedCopyFinder({ traces = [], completed = "" }: SiteState, records: SiteRecord[]): CopyFinder {
  const open = traces.filter(({ unlistedCopies }) => unlistedCopies?.completed === completed);
  if (open.length === 0) return () => undefined;
  const indexed = new Set(records.filter(isIndexed).map(({ url }) => addressMark(url)));
  return ({ url }, entry) => {
    const mark = addressMark(url);
    if (!entry || indexed.has(mark)) return undefined;
    const [words, title] = [distinctWords(entry), hashText(splitWords(entry.title).join(" ")) % TITLE_NUMBERS];
    const trace = open.find(
      ({ sketch, unlistedCopies }) =>
        sketch && likeness(words, sketch) >= (unlistedCopies?.title === title ? LIKENESS.editedCopy : NEARLY_ALL),
    );
    if (trace && !trace.copies?.includes(mark)) trace.copies = [...(trace.copies ?? []), mark];
    return trace;
  };
}
