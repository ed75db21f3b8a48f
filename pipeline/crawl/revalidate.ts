/** What a 304 does to a record: it keeps entry and links, and the directives that came with it apply. */
import { isoTime } from "../net/clock.ts";
import { combine, type Directives, isLooser, mayIndex } from "../policy/directives.ts";
import type { Privileges } from "../registry/privileges.ts";
import { restrictEntry } from "../store/restrict.ts";
import { asSkipped, type Entry, type PageRecord } from "../store/types.ts";
import type { Unchanged } from "./fetch-page.ts";

export function unlessEmpty(directives: Directives): Directives | undefined {
  return Object.keys(directives).length > 0 ? directives : undefined;
}

function tighten(entry: Entry, { maxSnippet, noAi, expires }: Directives, privileges: Privileges): Entry {
  if (!maxSnippet && !noAi && !expires) return entry;
  const ends = [entry.expires, expires && isoTime(expires.time)].filter(Boolean).sort()[0];
  const limit = maxSnippet ? Math.min(maxSnippet.limit, entry.maxSnippet ?? Infinity) : entry.maxSnippet;
  return restrictEntry(
    { ...entry, maxSnippet: limit, aiReserved: noAi ? true : entry.aiReserved, expires: ends },
    privileges,
  );
}

export function revalidate(stored: PageRecord, answer: Unchanged, privileges: Privileges, now: number): PageRecord {
  const { headerDirectives: directives, validators, canonical } = answer;
  const verdict = mayIndex(directives, now);
  const namesNewCanonical =
    stored.entry !== undefined &&
    canonical !== undefined &&
    !stored.canonicalMistake &&
    ![stored.url, stored.canonical].includes(canonical.href);
  const tightened = stored.entry ? { ...stored, entry: tighten(stored.entry, directives, privileges) } : stored;
  return {
    ...(verdict.allowed ? tightened : asSkipped(stored, verdict.reason)),
    ...(directives.nofollow && {
      links: [],
      outbound: undefined,
      listings: undefined,
      hiddenBy: undefined,
      label: undefined,
      linkTexts: undefined,
      nofollow: true,
    }),
    checked: isoTime(now),
    read: stored.read ?? stored.checked,
    etag: stored.etag ?? validators.etag,
    failingSince: undefined,
    headerDirectives: unlessEmpty(combine(stored.headerDirectives ?? {}, directives)),
    // A 304 need not repeat every header, so only the whole answer can tell whether a demand is gone.
    stale: isLooser(directives, stored.headerDirectives ?? {}) || namesNewCanonical ? true : undefined,
  };
}
