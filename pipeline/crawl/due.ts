/** When a stored page is asked for again, and when without conditions. */
import { EXTRACTOR_VERSION } from "../extract/version.ts";
import { KEEP } from "../policy/limits.ts";
import type { Privileges } from "../registry/privileges.ts";
import { excerptLimitOf } from "../store/restrict.ts";
import type { Visit } from "../store/types.ts";
import type { Gate } from "./gate.ts";
import type { Records } from "./records.ts";
import { effectOfCanonical } from "./twins.ts";

export type RebuildFacts = { gate: Gate; records: Records; privileges: Privileges };

/** A record that was skipped for another page, or indexed in spite of one, depends on how that page fares. */
function twinHasChanged({ url, entry, skipped, twinOf, canonical, fingerprint }: Visit, records: Records): boolean {
  if (canonical && (entry || skipped === "canonical")) {
    // A full site may have given up the canonical page, and must not take it in again for this one's sake.
    if (!records.at(canonical)) return false;
    const effect = effectOfCanonical(canonical, [records.keyOf(url)], records);
    return effect.skipped !== skipped || effect.twinOf !== twinOf;
  }
  if (!twinOf || skipped !== "duplicate") return false;
  const original = records.at(twinOf);
  return !original?.entry || original.fingerprint !== fingerprint;
}

/** A 304 would not bring what the record lacks. */
export function needsRebuild(visit: Visit, { gate, records, privileges }: RebuildFacts): boolean {
  const { entry, stale, extractor, hiddenBy } = visit;
  return (
    stale === true ||
    (extractor !== undefined && extractor !== EXTRACTOR_VERSION) ||
    (entry !== undefined && entry.excerptLimit < excerptLimitOf(entry, privileges)) ||
    (hiddenBy !== undefined && !hiddenBy.every(gate.inForce)) ||
    twinHasChanged(visit, records)
  );
}

/** `listedTime` is the date that a sitemap or feed now gives, or 0. */
export function hasWaited(visit: Visit, listedTime: number, now: number, dueBefore: string | undefined): boolean {
  const checked = Date.parse(visit.checked);
  return (
    visit.failingSince !== undefined ||
    now - checked >= KEEP.dueAfterMs ||
    (dueBefore !== undefined && checked < Date.parse(dueBefore)) ||
    listedTime > (visit.listed ?? checked)
  );
}
