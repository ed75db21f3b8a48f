/** The day on which a page was published: what its markup states, what its address holds, or what a reader sees. */
import { findDate, isDateLine, MAX_LINE_LENGTH } from "./dates.ts";
import type { Declarations } from "./declarations.ts";
import type { PageDocument } from "./document.ts";
import { closest, isItem, isLink, isProse, type TextBlock } from "./layout.ts";
import { isStartAddress } from "./lists/address.ts";
import type { MainText } from "./main-text/find.ts";
import type { Rule } from "./main-text/trim.ts";
import { anyOf, containing, whole } from "./wording.ts";

type DateSources = {
  document: PageDocument;
  declarations: Declarations;
  url: string;
  title: string;
  blocks: TextBlock[];
  main: MainText;
  headline: number;
};

/** Where a date is looked for, counted from the headline and from the last block of the main text. */
const OFFSETS = { start: [1, 0, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8], end: [0, 1, 2, 3, -1, -2] };
/** A date under one of these rules is that of another text, or today's. */
const ELSEWHERE: (Rule | undefined)[] = [
  "comments",
  "teaser",
  "related",
  "sidebar",
  "page-header",
  "branding",
  "footer",
  "epilogue",
];
const CHANGED = /update|modified|edited|aktualisiert|ändert|änderung|bearbeitet/i;
/** The day on which something takes place, ends or began. */
const EVENT = containing(
  anyOf`\b(?:ab|bis|seit|vom|zum|am|from|until|since|wann|when|beginn|start)\W*$ | termin | frist | schluss | geboren | [*†]`,
);
const EVENT_ADDRESS = /\/(?:termine?|events?|veranstaltung(?:en)?|kalender|calendar)\//i;
/** What stands before the date in "Oberdorf, den 3.5.2024", and behind it where the text follows. */
const DATELINE = {
  before: /^\W?(?:\p{Lu}[\p{L} ./()-]{2,30}(?:, ?| \()(?:den |am )?)?$/u,
  after: /^(?:\)|\)? ?[–—|:-]|\)?\.) (?!\d)/,
};
/** Generators stamp these like a post. */
const TIMELESS = whole(anyOf`
  impressum | imprint | legal(?:.notice)? | datenschutz\S* | privacy(?:.policy)? | agb | terms(?:.of.\w+)? | disclaimer | haftungsausschluss
  [kc]onta[kc]t(?:.us)? | anfahrt | about(?:.us|.me)? | (?:wir.)?(?:ü|ue?)ber.(?:uns|mich) | (?:der.|unser.)?(?:verein|vorstand|team) | satzung`);
const HOUR_MS = 3_600_000;

export function findPublicationDate(sources: DateSources): string | undefined {
  const { document, declarations, main, url, title } = sources;
  const { pathname, search } = new URL(url);
  const slug = search ? "" : (/([^/.]+)(?:\/|\/index\.\w+|\.\w+)?$/.exec(pathname)?.[1] ?? "");
  const inFolders = findDate(/\/\d{4}\/\d\d?\/\d\d?\//.exec(pathname)?.[0] ?? "")?.date;
  if (!inFolders && (TIMELESS.test(title) || TIMELESS.test(slug))) return undefined;
  const listsPosts = main.excluded.includes("teaser") && (main.isOverview || isStartAddress(url));
  if (listsPosts && isStartAddress(url)) return undefined;

  // What the markup of a page of teasers states is the date of a post. WordPress tells its pages from its posts.
  const isPage =
    document.bodyClasses.includes("page") && document.bodyClasses.some((name) => name.startsWith("page-id-"));
  const isStampSound = !isStartAddress(url) && (declarations.kind === "single" || !(isPage || listsPosts));
  const { published, vague } = isStampSound ? declarations.dates : { published: [], vague: [] };
  const inSlug = EVENT_ADDRESS.test(pathname)
    ? undefined
    : /(?<=[/_-])\d{4}[-/_]\d\d[-_]\d\d(?=[/_.-])|(?<=\/)20\d{6}(?=[/_-])/.exec(pathname);
  const shown = shownDates(sources);
  const candidates = [...published, inFolders, ...shown, inSlug?.[0].replaceAll("_", "-"), ...vague].flatMap(
    (text = "") => {
      const date = findDate(text.slice(0, MAX_LINE_LENGTH))?.date;
      return date ? { text, date } : [];
    },
  );
  const [best] = candidates;
  return candidates.find(({ text, date }) => best && !isUtc(text) && isLocalDayOf(best.text, date))?.date ?? best?.date;
}

function isUtc(stamp: string): boolean {
  return /\d:\d\d.*(?:Z|UTC|GMT|\+00:?00)$/.test(stamp);
}

/** Whether a moment given in UTC falls on a day somewhere on earth. */
function isLocalDayOf(stamp: string, day: string): boolean {
  const hours = (Date.parse(stamp) - Date.parse(day)) / HOUR_MS;
  // Midnight stands for a day without a time.
  return isUtc(stamp) && !stamp.includes("00:00:00") && hours >= -14 && hours < 24 + 12;
}

/** The dates at the headline and at the start and the end of the text, the likeliest first. */
function shownDates({ blocks, main: { excluded }, headline }: DateSources): (string | undefined)[] {
  const [first, last] = [excluded.indexOf(undefined), excluded.lastIndexOf(undefined)];
  const start = headline >= 0 && headline <= last ? headline : first;
  const body = blocks.findIndex((block, index) => index >= start && !excluded[index] && isProse(block));
  const near = [...OFFSETS.start.map((offset) => start + offset), body, ...OFFSETS.end.map((offset) => last + offset)];
  const kept = [...new Set(near)].flatMap((index) => (excluded[index] ? [] : (blocks[index] ?? [])));
  const dated = kept.filter(({ text }) => isDateLine(text) || findDate(text.slice(0, 30))?.before === "");
  const hasCalendar = new Set(dated.map(({ text }) => findDate(text)?.date)).size > 1;
  const marked = blocks.flatMap(({ datetime }, index) =>
    datetime && index > start && index <= last && !excluded[index] ? index : [],
  );
  if (marked.length === 1) near.push(...marked);

  return near.map((index) => {
    const [block, rule] = [blocks[index], excluded[index]];
    if (!block || (ELSEWHERE.includes(rule) && rule !== excluded[start])) return undefined;
    const { text, datetime, box, level } = block;
    // A date in a table, a list or a series in the main text is that of an event.
    if (
      CHANGED.test(findDate(text.slice(0, MAX_LINE_LENGTH))?.before ?? text) ||
      (!rule && (isItem(box) || hasCalendar))
    )
      return undefined;
    if (rule === "byline" || rule === "filing") return datetime ?? text;
    if ((rule === "links" || rule === "aside") && index > Math.max(start + 1, body - 1)) return undefined;
    const isLine = text.length <= MAX_LINE_LENGTH && !/\p{L}[.!?]$/u.test(text);
    if (isLine && (datetime || isDateLine(text))) return datetime ?? text;

    const found =
      findDate(index === last && !isLine ? text.slice(-40) : text.slice(0, MAX_LINE_LENGTH)) ??
      findDate(text.slice(0, 60));
    if (!found || level || isLink(block) || closest(box, isItem)?.tag === "li") return undefined;
    const { date, before, after } = found;
    if (
      DATELINE.before.test(before) &&
      (isLine ? before && !after.trim() : DATELINE.after.test(after) && index <= body)
    )
      return date;
    if (index === last && /[.!] \((?:[^()]+, )?$/.test(before) && after === ")") return date;
    // Between the headline and the text, a line with a date is the byline.
    const isByline = isLine && index >= start - 1 && index < body && index <= start + 2;
    return isByline && !EVENT.test(before) && !/\d(?:[:.]\d\d)? ?Uhr|^\W*(?:bis|-|–) ?\d/.test(after)
      ? date
      : undefined;
  });
}
