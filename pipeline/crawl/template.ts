/**
 * Applies a site's template to its pages. A page is judged when it is read, by the pages known so far, and once more
 * when the crawl has seen them all. For that, what the pages could show is kept in memory until then.
 */
import type { DocumentType } from "../policy/documents.ts";
import type { ReadPage } from "../read/page.ts";
import { choose, isShared, marksOf, type Template } from "../read/template.ts";
import { asIndexed, asSkipped, type PageRecord } from "../store/types.ts";
import type { Frontier } from "./frontier.ts";
import type { RecordView } from "./records.ts";

/** A page that was read in this crawl, and that nothing but the template could keep out. */
type Read = Pick<ReadPage, "fingerprint" | "entry" | "candidates">;

/** What the pages of this crawl have said that is needed later, by page key. It is never stored. */
export type Notes = {
  read: Map<string, Read>;
  /** The files that links announce, whatever their addresses look like. */
  documents: Map<string, DocumentType>;
  /** For each linked page, a few different texts of links to it, each with the key of a page that has it. */
  linkTexts: Map<string, Map<string, string>>;
};

const LINK_TEXTS_PER_PAGE = 3;

/** The template as it will be once the page's marks have replaced those of its record. */
function including(marks: string, old: PageRecord | undefined, template: Template): Template {
  const [added, removed] = [new Set(marks.split(" ")), new Set(old?.marks?.split(" "))];
  return {
    ...template,
    pages: template.pages + Number(!old?.marks),
    count: (mark) => template.count(mark) + Number(added.has(mark)) - Number(removed.has(mark)),
  };
}

export function withTemplate(record: PageRecord, read: Read, records: RecordView, isStartPage: boolean): PageRecord {
  const { entry, candidates } = read;
  const template = including(marksOf(candidates, isStartPage), records.at(record.url), records.template());
  const { shown, hasOwnWords, ...marks } = choose(candidates, template, { ...entry, isStartPage });
  if (!hasOwnWords) return { ...asSkipped(record, "empty"), ...marks };
  return { ...asIndexed(record, { ...entry, summary: record.entry?.summary, ...shown }), ...marks };
}

export function notePage(record: PageRecord, page: ReadPage, notes: Notes, { keyOf }: RecordView): void {
  const { fingerprint, entry, candidates } = page;
  const from = keyOf(record.url);
  if (record.marks) notes.read.set(from, { fingerprint, entry, candidates });
  for (const { url, type } of page.documents) notes.documents.set(keyOf(url), type);
  for (const [link, text] of record.sameAs ? [] : page.linkTexts) {
    const key = keyOf(link);
    const noted = notes.linkTexts.get(key) ?? new Map<string, string>();
    if (key !== from && noted.size < LINK_TEXTS_PER_PAGE && !noted.has(text))
      notes.linkTexts.set(key, noted.set(text, from));
  }
}

/**
 * The records that change now that all pages are known. One that was not read has to be, if it shows what is shared
 * now, or was left out for what is no longer so.
 */
export function reviewPages(records: RecordView, notes: Notes, { isStartPage, isLinked }: Frontier): PageRecord[] {
  const template = records.template();
  return [...records.pages].flatMap(([key, record]) => {
    const read = notes.read.get(key);
    if (record.marks && read && read.fingerprint === record.fingerprint) {
      const isStart = isStartPage(record.url);
      // A generator makes a page of every sponsor or author. A page that a visitor can reach is found by its title.
      if (read.candidates.isTitleOnly && !isStart && !isLinked(record.url))
        return { ...asSkipped(record, "empty"), marks: record.marks };
      const reviewed = withTemplate(record, read, records, isStart);
      return isShownAlike(record, reviewed) ? [] : reviewed;
    }
    const isOutdated = record.shownMarks
      ? record.shownMarks.split(" ").some((mark) => isShared(mark, template) === Boolean(record.entry))
      : record.marks && !record.entry && isLinked(record.url);
    return isOutdated && !record.stale ? { ...record, stale: true } : [];
  });
}

function isShownAlike(a: PageRecord, b: PageRecord): boolean {
  const fields = ["title", "untitled", "excerpt", "language", "siteName", "describesSite"] as const;
  return a.shownMarks === b.shownMarks && fields.every((field) => a.entry?.[field] === b.entry?.[field]);
}

/** The linking records, with the texts of their links to entries that have no title of their own. */
export function withNeededLinkTexts(records: RecordView, { linkTexts }: Notes): PageRecord[] {
  const changed = new Map<string, PageRecord>();
  for (const [key, texts] of linkTexts) {
    const target = records.get(key);
    if (!target || !records.leadsTo(target.url)?.entry?.untitled) continue;
    for (const [text, from] of texts) {
      const source = changed.get(from) ?? records.get(from);
      const link = source?.links.find((address) => records.keyOf(address) === key);
      if (source && link && !source.linkTexts?.[link])
        changed.set(from, { ...source, linkTexts: { ...source.linkTexts, [link]: text } });
    }
  }
  return [...changed.values()];
}
