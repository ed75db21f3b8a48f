/** How a site's records differ from those that the crawl began with. Pure. */
import { isDeepStrictEqual } from "node:util";
import type { Entry, PageRecord, RunFigures } from "../store/types.ts";
import { hasSameSubject } from "./likeness.ts";
import type { RecordView } from "./records.ts";

export type Changes = Pick<RunFigures, "new" | "changed" | "unchanged" | "erased" | "altered">;

export const NO_CHANGES: Changes = { new: 0, changed: 0, unchanged: 0, erased: 0 };

const REPLACED_SHARE = 0.8;

/** What the built site takes from a record, without the fields that are undefined. */
function published({ url, entry, label, linkTexts, outbound, unlinked }: PageRecord): unknown {
  return JSON.parse(JSON.stringify({ url: entry && url, entry, label, linkTexts, outbound, unlinked }));
}

function looksDifferent(before: PageRecord | undefined, now: PageRecord | undefined): boolean {
  if (!before || !now) return Boolean((before ?? now)?.entry ?? (before ?? now)?.label);
  const isSame =
    before.url === now.url &&
    before.entry === now.entry &&
    before.label === now.label &&
    before.unlinked === now.unlinked &&
    before.linkTexts === now.linkTexts &&
    before.outbound === now.outbound;
  return !isSame && !isDeepStrictEqual(published(before), published(now));
}

/** `answered` holds the keys of the pages that answered. */
export function changesOf(records: RecordView, answered: ReadonlySet<string>): Changes {
  const changes = { ...NO_CHANGES };
  for (const key of new Set([...records.initial.keys(), ...records.pages().map(([key]) => key)])) {
    const [before, now] = [records.initial.get(key), records.get(key)];
    if (!changes.altered && looksDifferent(before, now)) changes.altered = true;
    if (!now?.entry) changes.erased += Number(before?.entry !== undefined);
    else if (!before?.entry) changes.new++;
    else if (before.fingerprint !== now.fingerprint || before.entry.excerpt !== now.entry.excerpt) changes.changed++;
    else if (answered.has(key) && before.checked !== now.checked) changes.unchanged++;
  }
  return changes;
}

/** The start page and nearly all other pages now say something else, or are gone. */
export function wasReplaced(records: RecordView, startKey: string): boolean {
  const before = [...records.initial].filter(([, { entry }]) => entry && !entry.type);
  const isLost = ([key, { entry }]: [string, PageRecord]): boolean =>
    !hasSameSubject(entry as Entry, records.get(key)?.entry);
  const start = before.find(([key]) => key === startKey);
  if (records.indexed() === 0 || before.length === 0 || (start && !isLost(start))) return false;
  // A site that has only moved its pages about still has their content.
  const lost = before.filter(
    ([key, old]) => records.withFingerprint(old.fingerprint ?? "").length === 0 && isLost([key, old]),
  );
  return lost.length >= REPLACED_SHARE * before.length;
}
