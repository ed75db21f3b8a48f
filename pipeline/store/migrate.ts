/** Brings what releases 0.1 (format 1) and 0.2 (format 2) stored into the current format. Nothing else knows those. */
import { splitWords, withoutWords, wordsOf } from "../analysis/words.ts";
import { contactDataIn, isIbanStart, withoutContactData } from "../policy/contact-data.ts";
import { addCount, type SkipCounts } from "../policy/reasons.ts";
import type { Sketch } from "../policy/same-page.ts";
import {
  addressMark,
  type Entry,
  type Finding,
  type SiteRecord,
  type SiteState,
  type StoredSite,
  type Trace,
} from "./types.ts";

type OldRecord = Omit<SiteRecord, "kind"> & { twinOf?: string; namedBy?: string; sketch?: Sketch };
type OldEntry = Entry & { descriptionHash?: string; described?: true };
type OldTrace = Pick<Trace, "reason" | "address" | "fingerprint"> & Sketch & { prohibition: string; title?: number };

/** Of the shortest IBAN. */
const MIN_WHOLE_LENGTH = 15;

/** In format 1, a link's number was the position of its address in the list. */
export function earlierLinkNumbers(format: number, addresses: string[]): Map<number, string> | undefined {
  return format === 1 ? new Map(addresses.entries()) : undefined;
}

/**
 * Format 1 holds e-mail addresses and IBANs, and format 2 access tokens. In a word set they have fallen into pieces.
 * Those that title and excerpt show can be told, and those of an IBAN or of one word. The next crawl does away with the rest.
 */
function withoutPrivateData(
  { descriptionHash: _hash, described: _described, ...entry }: OldEntry,
  extractor?: number,
): Entry {
  const shown = `${entry.title}\n${entry.excerpt}`;
  const pieces = new Set(contactDataIn(shown).flatMap(splitWords)).difference(
    new Set(splitWords(withoutContactData(shown))),
  );
  const isGroup = (word: string): boolean => /^\d{4,}$/.test(word) && !/^(19\d\d|20[0-3]\d)$/.test(word);
  const all = wordsOf(entry.words);
  const hasSpacedIban = extractor === 1 && all.some(isIbanStart) && all.filter(isGroup).length >= 2;
  const isWhole = (word: string): boolean =>
    word.length >= MIN_WHOLE_LENGTH && contactDataIn(`${word} ${word.toUpperCase()}`).length > 0;
  const isUnwanted = (word: string): boolean =>
    pieces.has(word) || isWhole(word) || (hasSpacedIban && (isIbanStart(word) || isGroup(word)));
  return {
    ...entry,
    title: withoutContactData(entry.title),
    excerpt: withoutContactData(entry.excerpt),
    words: all.some(isUnwanted) ? withoutWords(entry.words, isUnwanted) : entry.words,
  };
}

/** An old entry may hold teasers or, for a document, another page's link text. So the next crawl reads it again. */
function migrateRecord({ twinOf, namedBy: _namedBy, sketch: _sketch, ...old }: OldRecord): SiteRecord {
  if (old.listing) return { ...old, kind: "listing" } as SiteRecord;
  if (!old.entry) return { ...old, kind: "skipped", ...(twinOf && { sameAs: twinOf }) } as SiteRecord;
  return { ...old, kind: "indexed", stale: true, entry: withoutPrivateData(old.entry, old.extractor) } as SiteRecord;
}

/**
 * Format 2 kept the record of an excluded page's copy, and format 1 that of a removed page's duplicate. They name the
 * rule, but not the page. Where that leaves a doubt, they get a trace without a sketch, and stay out as long as the rule.
 */
function withKnownCopies(traces: Trace[], records: OldRecord[]): Trace[] {
  const rulesOfExclusions = [...new Set(traces.flatMap(({ reason, ruleId }) => (reason === "excluded" ? ruleId : [])))];
  const copies = records.flatMap(({ url, skipped, extractor, twinOf, stale, hiddenBy }) => {
    const isDuplicate = extractor === 1 && skipped === "duplicate" && !twinOf && !stale;
    const ruleIds = skipped === "excluded" && extractor ? (hiddenBy ?? rulesOfExclusions) : isDuplicate && hiddenBy;
    const reason: Trace["reason"] = isDuplicate ? "removed" : "excluded";
    return (ruleIds || []).map((ruleId) => ({ reason, ruleId, mark: addressMark(url) }));
  });
  const byRule = Map.groupBy(traces, ({ ruleId }) => ruleId);
  const added: Trace[] = [];
  for (const [ruleId, own] of Map.groupBy(copies, (copy) => copy.ruleId)) {
    const [first, ...more] = byRule.get(ruleId) ?? [];
    const marks = own.map(({ mark }) => mark);
    if (first && more.length === 0) first.copies = marks;
    else added.push({ reason: own[0]?.reason ?? "excluded", ruleId, address: "", copies: marks });
  }
  return [...traces, ...added];
}

/** Format 2 did not keep the addresses of a removed page's copies. A trace of size 0 stood for such a copy itself. */
function migrateTrace(old: OldTrace, completed: string): Trace {
  const { reason, prohibition: ruleId, address, fingerprint, size, sample, title } = old;
  if (size === 0) return { reason, ruleId, address: "", copies: [address] };
  const unlistedCopies = reason === "removed" ? { completed, title } : undefined;
  return { reason, ruleId, address, fingerprint, sketch: { size, sample }, unlistedCopies };
}

/** A concern was English text. Format 1 kept the day of a replacement only as that concern. */
function migrateConcerns(state: SiteState): SiteState {
  if (!state.run) return state;
  const { replaced, ...concerns } = state.run.concerns;
  const asFinding = (detail: string): Finding => (detail === "moved" ? { code: "moved" } : { code: "text", detail });
  const migrated = Object.entries<Finding[] | string>(concerns).map(([concern, said]) => [
    concern,
    typeof said === "string" ? said.split("; ").map(asFinding) : said,
  ]);
  return {
    ...state,
    ...(replaced && { replaced: state.replaced ?? state.run.started.slice(0, 10) }),
    run: { ...state.run, concerns: Object.fromEntries(migrated) },
  };
}

/** There were two other reasons for addresses that were not asked for. */
function migrateCounts({ trap = 0, barren = 0, ...counts }: SkipCounts & Record<string, number> = {}): SkipCounts {
  addCount(counts, "put-off", trap + barren);
  return counts;
}

export function migrate({ state, records }: StoredSite): StoredSite {
  const oldTraces = (state.traces ?? []) as unknown as OldTrace[];
  const traces = withKnownCopies(
    oldTraces.map((trace) => migrateTrace(trace, state.completed ?? "")),
    records,
  );
  return {
    state: {
      ...migrateConcerns(state),
      unrecorded: migrateCounts(state.unrecorded),
      appliedRules: undefined,
      traces: traces.length > 0 ? traces : undefined,
    },
    records: records.map(migrateRecord),
  };
}
