/** Brings what an earlier release stored into the current format. Nothing else knows the earlier formats. */
import { addCount, type SkipCounts } from "../policy/reasons.ts";
import type { Finding, SiteRecord, SiteState } from "./types.ts";

/** In formats 1 and 2, a record had no kind. */
export function migrateRecord(old: SiteRecord): SiteRecord {
  if (old.kind) return old;
  const {
    twinOf: sameAs,
    namedBy: _namedBy,
    ...fields
  } = old as Omit<SiteRecord, "kind"> & { twinOf?: string; namedBy?: string };
  const kind = fields.listing ? "listing" : fields.entry ? "indexed" : "skipped";
  return { ...fields, kind, ...(sameAs && { sameAs }) } as SiteRecord;
}

/** Formats 1 and 2 had two other reasons for addresses that were not asked for. */
export function migrateCounts({ trap = 0, barren = 0, ...counts }: SkipCounts & Record<string, number>): SkipCounts {
  addCount(counts, "put-off", trap + barren);
  return counts;
}

/** Formats 1 and 2 stored a concern as English text. Format 1 kept the day of a replacement only as that concern. */
export function migrateState(old: SiteState): SiteState {
  const state = old.unrecorded ? { ...old, unrecorded: migrateCounts(old.unrecorded) } : old;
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
