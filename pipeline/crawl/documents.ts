/** PDF and office files, which are results for as long as a page links to them. Pure. */

import { isoTime } from "../net/clock.ts";
import { shortHash } from "../policy/hash.ts";
import { documentEntry } from "../read/document-entry.ts";
import { excerptLimitOf } from "../store/restrict.ts";
import type { Entry, PageFacts, PageRecord } from "../store/types.ts";
import type { Knowledge, Observation } from "./decision.ts";
import { type FoundDocument, judgePage } from "./fetch-page.ts";
import { placeByCanonical } from "./placement.ts";
import type { RecordView } from "./records.ts";
import { unlessEmpty } from "./revalidate.ts";

export function documentRecord(found: FoundDocument, observation: Observation, known: Knowledge): PageRecord {
  const { arrival, canonicalTarget, waiting, now } = observation;
  const { type, headerDirectives } = found;
  const url = arrival.url.href;
  const facts: PageFacts = { url, checked: isoTime(now), headerDirectives: unlessEmpty(headerDirectives), links: [] };
  const verdict = judgePage(found, now, false);
  if (!verdict.allowed) return { ...facts, kind: "skipped", skipped: verdict.reason };
  if (known.isStartPage(url)) return { ...facts, kind: "skipped", skipped: "not-html" };

  const maxSnippet = headerDirectives.maxSnippet?.limit;
  const entry: Entry = {
    ...documentEntry(url, type, excerptLimitOf({ maxSnippet }, known.privileges)),
    maxSnippet,
    expires: headerDirectives.expires && isoTime(headerDirectives.expires.time),
  };
  const fingerprint = shortHash(url);
  const placement =
    canonicalTarget && placeByCanonical({ url: arrival.url, entry, fingerprint, waiting }, canonicalTarget, known);
  return placement?.skipped
    ? { ...facts, ...placement, kind: "skipped", skipped: placement.skipped }
    : { ...facts, kind: "indexed", fingerprint, entry };
}

/** The documents that no page links to any more, directly or through a redirect. */
export function unlinkedDocuments(records: RecordView): PageRecord[] {
  const unlinked = new Set<PageRecord>(records.pages().flatMap(([, record]) => (record.entry?.type ? [record] : [])));
  for (const [, page] of records.pages()) {
    if (unlinked.size === 0) break;
    for (const link of page.skipped === "redirect" ? [] : page.links) {
      const target = records.leadsTo(link);
      if (target) unlinked.delete(target);
    }
  }
  return [...unlinked];
}
