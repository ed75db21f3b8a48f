/** PDF and office files: results by the text of a link to them, for as long as there is one. Pure. */

import type { DocumentLink } from "../extract/types.ts";
import { isoTime } from "../net/clock.ts";
import { shortHash } from "../policy/hash.ts";
import { documentEntry } from "../read/document-entry.ts";
import type { ReadPage } from "../read/page.ts";
import { excerptLimitOf } from "../store/restrict.ts";
import type { Entry, IndexedPage, PageFacts, PageRecord } from "../store/types.ts";
import type { Knowledge, NamedDocument, Observation, PageDecision } from "./decision.ts";
import { type FoundDocument, judgePage } from "./fetch-page.ts";
import { placeByCanonical } from "./placement.ts";
import type { RecordView } from "./records.ts";
import { unlessEmpty } from "./revalidate.ts";

const nameOfPage = (address: string, records: RecordView): string => shortHash(records.keyOf(address));

function withName(record: PageFacts, entry: Entry, { link, language, namedBy }: NamedDocument): PageRecord {
  const { title, words } = documentEntry(link, entry);
  return {
    ...record,
    kind: "indexed",
    namedBy,
    fingerprint: shortHash(`${record.url} ${title}`),
    entry: { ...entry, title, words, language },
  };
}

/** The record of the document that a link leads to, if need be through a redirect. */
function documentAt(address: string, records: RecordView): PageRecord | undefined {
  const record = records.at(address);
  const target = record?.skipped === "redirect" && record.sameAs ? records.at(record.sameAs) : record;
  return target?.entry?.type ? target : undefined;
}

/** A document keeps the name that one page gives it, unless that page says only "Download" and another says more. */
export function documentsNamedBy(
  url: string,
  page: ReadPage,
  { records, notes }: Knowledge,
): { named: Map<string, NamedDocument>; retitled: PageRecord[] } {
  const [named, retitled] = [new Map<string, NamedDocument>(), [] as PageRecord[]];
  for (const link of page.documents) {
    const key = records.keyOf(link.url);
    const name = { link, language: page.entry.language, namedBy: nameOfPage(url, records) };
    const earlier = notes.documents.get(key);
    if (!earlier || (!earlier.link.text && link.text)) named.set(key, name);
    const stored = documentAt(link.url, records);
    if (!stored?.entry) continue;
    const saysMore =
      link.text !== "" && stored.entry.title === documentEntry({ ...link, text: "" }, stored.entry).title;
    if (stored.namedBy === name.namedBy || saysMore) retitled.push(withName(stored, stored.entry, name));
  }
  return { named, retitled };
}

/** Without a link's text at hand, a document goes by its file name until the linking page has been read again. */
function provisionalName(
  link: Omit<DocumentLink, "text">,
  linking: PageRecord | undefined,
  records: RecordView,
): { name: NamedDocument; others: PageRecord[] } {
  const namedBy = linking ? nameOfPage(linking.url, records) : "";
  return {
    name: { link: { ...link, text: "" }, language: linking?.entry?.language ?? "und", namedBy },
    others: linking ? [{ ...linking, stale: true }] : [],
  };
}

export function decideDocument(found: FoundDocument, observation: Observation, known: Knowledge): PageDecision {
  const { arrival, canonicalTarget, waiting, now } = observation;
  const { records, notes, privileges, nodeOf } = known;
  const { type, headerDirectives } = found;
  const url = arrival.url.href;
  const bare: PageFacts = { url, checked: isoTime(now), headerDirectives: unlessEmpty(headerDirectives), links: [] };
  const verdict = judgePage(found, now, false);
  if (!verdict.allowed) return { record: { ...bare, kind: "skipped", skipped: verdict.reason } };
  if (known.isStartPage(url)) return { record: { ...bare, kind: "skipped", skipped: "not-html" } };

  const maxSnippet = headerDirectives.maxSnippet?.limit;
  const entry: Entry = {
    ...documentEntry(
      { url, type, text: "" },
      { language: "und", excerptLimit: excerptLimitOf({ maxSnippet }, privileges) },
    ),
    maxSnippet,
    expires: headerDirectives.expires && isoTime(headerDirectives.expires.time),
  };
  const candidate = { url: arrival.url, entry, fingerprint: shortHash(url), waiting };
  const placement = canonicalTarget && placeByCanonical(candidate, canonicalTarget, known);
  if (placement?.skipped) return { record: { ...bare, ...placement, kind: "skipped", skipped: placement.skipped } };

  const stored = records.storedAt(url);
  if (stored?.entry?.type && !stored.stale) {
    const { title, words, language } = stored.entry;
    return {
      record: {
        ...bare,
        kind: "indexed",
        namedBy: stored.namedBy,
        fingerprint: stored.fingerprint,
        entry: { ...entry, title, words, language },
      },
    };
  }
  const noted = [arrival.from, arrival.url].flatMap(({ href }) => notes.documents.get(records.keyOf(href)) ?? []);
  const linking = records.get(nodeOf(arrival.from.href).parent?.key ?? "");
  const { name, others } = noted[0] ? { name: noted[0], others: [] } : provisionalName({ url, type }, linking, records);
  return { record: withName(bare, entry, name), others };
}

/** Documents that no page links to any more, and new records for those whose title came from a link that is gone. */
export function reviewDocuments(records: RecordView): { unlinked: PageRecord[]; changed: PageRecord[] } {
  const documents = [...records.pages()].flatMap(([, record]) => (record.entry?.type ? record : []));
  const linkingPages = new Map(documents.map((record) => [record, [] as PageRecord[]]));
  for (const [, page] of documents.length > 0 ? records.pages() : []) {
    if (page.skipped === "redirect") continue;
    for (const link of page.links) linkingPages.get(documentAt(link, records) as IndexedPage)?.push(page);
  }
  const [unlinked, changed] = [[] as PageRecord[], [] as PageRecord[]];
  for (const [record, pages] of linkingPages) {
    const { url, entry, namedBy } = record;
    if (pages.length === 0) unlinked.push(record);
    else if (entry?.type && !pages.some((page) => nameOfPage(page.url, records) === namedBy)) {
      const { name, others } = provisionalName({ url, type: entry.type }, pages[0], records);
      changed.push(withName(record, entry, name), ...others);
    }
  }
  return { unlinked, changed };
}
