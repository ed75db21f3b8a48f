/** PDF and office files: results by the text of a link to them, for as long as there is one. Pure. */

import type { DocumentLink } from "../extract/types.ts";
import { isoTime } from "../net/clock.ts";
import { shortHash } from "../policy/hash.ts";
import { documentEntry } from "../read/document-entry.ts";
import type { ReadPage } from "../read/page.ts";
import { excerptLimitOf } from "../store/restrict.ts";
import type { Entry, Visit } from "../store/types.ts";
import type { Knowledge, NamedDocument, Observation, PageDecision } from "./decision.ts";
import { type FoundDocument, judgePage } from "./fetch-page.ts";
import { placeByCanonical } from "./placement.ts";
import type { RecordView } from "./records.ts";
import { unlessEmpty } from "./revalidate.ts";

const nameOfPage = (address: string, records: RecordView): string => shortHash(records.keyOf(address));

function withName(visit: Visit, entry: Entry, { link, language, namedBy }: NamedDocument): Visit {
  const { title, words } = documentEntry(link, entry);
  return {
    ...visit,
    namedBy,
    fingerprint: shortHash(`${visit.url} ${title}`),
    entry: { ...entry, title, words, language },
  };
}

/** The record of the document that a link leads to, if need be through a redirect. */
function documentAt(address: string, records: RecordView): Visit | undefined {
  const visit = records.at(address);
  const target = visit?.skipped === "redirect" && visit.twinOf ? records.at(visit.twinOf) : visit;
  return target?.entry?.type ? target : undefined;
}

/** A document keeps the name that one page gives it, unless that page says only "Download" and another says more. */
export function documentsNamedBy(
  url: string,
  page: ReadPage,
  { records, notes }: Knowledge,
): { named: Map<string, NamedDocument>; retitled: Visit[] } {
  const [named, retitled] = [new Map<string, NamedDocument>(), [] as Visit[]];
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
  linking: Visit | undefined,
  records: RecordView,
): { name: NamedDocument; others: Visit[] } {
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
  const bare: Visit = { url, checked: isoTime(now), headerDirectives: unlessEmpty(headerDirectives), links: [] };
  const verdict = judgePage(found, now, false);
  if (!verdict.allowed) return { record: { ...bare, skipped: verdict.reason } };
  if (known.isStartPage(url)) return { record: { ...bare, skipped: "not-html" } };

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
  if (placement?.skipped) return { record: { ...bare, ...placement } };

  const stored = records.storedAt(url);
  if (stored?.entry?.type && !stored.stale) {
    const { title, words, language } = stored.entry;
    return {
      record: {
        ...bare,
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
export function reviewDocuments(records: RecordView): { unlinked: Visit[]; changed: Visit[] } {
  const documents = [...records.pages()].flatMap(([, visit]) => (visit.entry?.type ? visit : []));
  const linkingPages = new Map(documents.map((visit) => [visit, [] as Visit[]]));
  for (const [, page] of documents.length > 0 ? records.pages() : []) {
    if (page.skipped === "redirect") continue;
    for (const link of page.links) linkingPages.get(documentAt(link, records) as Visit)?.push(page);
  }
  const [unlinked, changed] = [[] as Visit[], [] as Visit[]];
  for (const [visit, pages] of linkingPages) {
    const { url, entry, namedBy } = visit;
    if (pages.length === 0) unlinked.push(visit);
    else if (entry?.type && !pages.some((page) => nameOfPage(page.url, records) === namedBy)) {
      const { name, others } = provisionalName({ url, type: entry.type }, pages[0], records);
      changed.push(withName(visit, entry, name), ...others);
    }
  }
  return { unlinked, changed };
}
