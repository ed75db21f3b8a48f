import { dateOfLine, findDate, isDateLine, MAX_LINE_LENGTH } from "./dates.ts";
import { isItem, isLink, type TextBlock } from "./layout.ts";
import type { MainText } from "./main-text/find.ts";
import type { Rule } from "./main-text/trim.ts";
import type { Declared } from "./meta.ts";
import type { Schema } from "./schema.ts";
import { wordList } from "./wording.ts";

export type DateSources = {
  declared: Declared;
  schema: Schema;
  url: string;
  blocks: TextBlock[];
  main: MainText;
  headline: number;
};

const PUBLISHED_META = wordList(`
  article:published_time og:article:published_time og:published_time citation_publication_date citation_date
  dc.date.issued dcterms.issued dc.date.created dcterms.created publish-date publish_date publishdate pubdate
  publication_date parsely-pub-date sailthru.date datepublished`);
/** These are set to the day of the request by some systems, so what the page shows comes first. */
const VAGUE_META = ["date", "dc.date", "dcterms.date"];

/** Where a date line is looked for, counted from the first and from the last block of the main text. */
const OFFSETS = { start: [1, 0, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8], end: [0, 1, 2, 3, -1] };
/** A date under one of these rules is that of another text, or today's. */
const ELSEWHERE: (Rule | undefined)[] = [
  "comments",
  "teaser",
  "links",
  "related",
  "sidebar",
  "page-header",
  "branding",
  "footer",
  "epilogue",
];
const CHANGED = /^\D*(?:update|modified|edited|aktualisiert|geändert|änderung|bearbeitet)/i;
/** A news item that opens with "Bonn, 11.10.2021 – ". */
const DATELINE = /^(?:\p{Lu}[\p{L} .-]{2,25}, )?\d[^–-]{5,18}\d{4}(?: [–-]|\.) .{80}/u;

/** Where a page states its date of publication, the most reliable place first. */
const STATEMENTS: ((sources: DateSources) => (string | undefined)[])[] = [
  ({ declared }) => declared(...PUBLISHED_META),
  ({ schema }) => schema.values("datePublished"),
  addressDates,
  shownDates,
  ({ schema }) => schema.values("dateCreated"),
  ({ declared }) => declared(...VAGUE_META),
];

function addressDates({ url }: DateSources): (string | undefined)[] {
  return [/\/(\d{4}\/\d\d\/\d\d)\//.exec(url)?.[1]];
}

function shownDates({ blocks, main: { excluded }, headline }: DateSources): (string | undefined)[] {
  const start = headline >= 0 ? headline : excluded.indexOf(undefined);
  const end = excluded.lastIndexOf(undefined);
  const places = [...OFFSETS.start.map((offset) => start + offset), ...OFFSETS.end.map((offset) => end + offset)];
  const isKeptDateLine = (index: number): boolean => {
    const block = blocks[index];
    return block !== undefined && !excluded[index] && !isLink(block) && isDateLine(block.text);
  };
  const hasCalendar = new Set(places.filter(isKeptDateLine)).size > 1;
  return places.map((index) => {
    const [block, rule] = [blocks[index], excluded[index]];
    if (!block || (ELSEWHERE.includes(rule) && rule !== excluded[start])) return undefined;
    const { text, datetime, box } = block;
    // A date in a table, a list or a series in the main text is that of an event.
    if (!rule && (isItem(box) || hasCalendar)) return undefined;
    if (text.length > MAX_LINE_LENGTH) return DATELINE.exec(text)?.[0].slice(0, -80);
    if (CHANGED.test(text)) return undefined;
    if (rule === "byline" || rule === "filing") return datetime ?? text;
    return (/[.!?]$/.test(text) ? undefined : datetime) ?? dateOfLine(text)?.date;
  });
}

export function findPublicationDate(sources: DateSources): string | undefined {
  const { main } = sources;
  // What the markup of a page of teasers states is the date of a post.
  const listsPosts = main.isOverview && main.excluded.includes("teaser");
  for (const statement of listsPosts ? [addressDates, shownDates] : STATEMENTS) {
    for (const text of statement(sources)) {
      const found = text && findDate(text.slice(0, MAX_LINE_LENGTH));
      if (found) return found.date;
    }
  }
  return undefined;
}
