/** Brings what an earlier release stored into the current format. Nothing else knows the earlier formats. */
import type { SiteRecord } from "./types.ts";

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
