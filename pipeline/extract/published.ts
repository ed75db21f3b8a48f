/** The day on which a page was published: what its markup states, what its address holds, or what a reader sees. */
import { isStartAddress } from "./addresses.ts";
import { findDate, isDateLine, MAX_LINE_LENGTH } from "./dates.ts";
import { isItem, isLink, isProse, type TextBlock } from "./layout.ts";
import type { PageParts } from "./parts.ts";
import { isTimeless } from "./timeless.ts";
import { anyOf, containing, wordList } from "./wording.ts";

/** Where a date is looked for, counted from the headline and from the last block of the main text. */
const OFFSETS = { start: [1, 0, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8], end: [0, 1, 2, 3, -1, -2] };
/** A date under one of these rules is that of another text, or today's. */
const ELSEWHERE = wordList("comments related sidebar page-header branding footer epilogue");
const CHANGED = /update|modified|edited|aktualisiert|ändert|änderung|bearbeitet/i;
/** What stands around the day on which something takes place, ends or began. */
const EVENT = {
  before: containing(
    anyOf`\b(?:ab|bis|seit|vom|zum|am|from|until|since|wann|when|beginn|start)\W*$ | termin | frist | schluss | geboren | [*†]`,
  ),
  after: /\d ?Uhr|^\W*(?:bis|-|–) ?\d/,
  address: /\/(?:termine?|events?|veranstaltung(?:en)?|kalender|calendar)\//i,
};
/** "Oberdorf, den 3.5.2024" by itself or before a text, and "(ab, 3.5.2024)" behind one. */
const DATELINE = {
  before: /^\W?(?:\p{Lu}[\p{L} ./()-]{2,30}(?:, ?| \()(?:den |am )?)?$/u,
  after: /^$|^(?:\)|\)? ?[–—|:-]|\)?\.) (?!\d)/,
  sentence: /^ \p{Lu}/u,
  headline: /^[\d.]{8,10} ?[:–-] \D|\([\d.]{8,10}\)$/,
  closing: /[.!] \((?:[^()]{1,30}, )?([^()]{8,20})\)$/,
};
const IN_ADDRESS = {
  folders: /\/\d{4}\/\d\d?\/\d\d?\//,
  name: /(?<=[/_-])\d{4}[-/_]\d\d[-_]\d\d(?=[/_.-])|(?<=\/)20\d{6}(?=[/_-])/,
};
const MAX_STAMPS = 5;
const HOUR_MS = 3_600_000;

const dayIn = (text = ""): string | undefined => findDate(text.slice(0, MAX_LINE_LENGTH))?.date;

export function findPublicationDate(page: PageParts): string | undefined {
  const { document, blocks, main, kind, url, title } = page;
  const { pathname } = new URL(url);
  const inFolders = IN_ADDRESS.folders.exec(pathname)?.[0];
  const inName = EVENT.address.test(pathname) ? undefined : IN_ADDRESS.name.exec(pathname)?.[0].replaceAll("_", "-");
  const hasTeasers = main.excluded.includes("teaser");
  if (isStartAddress(url) ? hasTeasers : !inFolders && isTimeless(url, title)) return undefined;

  // WordPress tells its pages from its posts. The markup of teasers states their posts' dates.
  const isNoPost = document.bodyClasses.some((name) => name.startsWith("page-id-")) || (hasTeasers && main.isOverview);
  const isOfTeaser = (stamp: string): boolean => {
    const day = dayIn(stamp);
    const places = blocks.flatMap(({ datetime, text }, index) => (dayIn(datetime ?? text) === day ? index : []));
    return places.length > 0 && places.every((index) => main.teasers[index]);
  };
  const { tagged, marked, vague } =
    isStartAddress(url) || (isNoPost && kind !== "single") ? { tagged: [], marked: [], vague: [] } : page.dates;
  const own = hasTeasers ? marked.slice(0, MAX_STAMPS).filter((stamp) => !isOfTeaser(stamp)) : marked;
  const candidates = [...tagged, ...own, inFolders, ...shownDates(page), inName, ...vague].filter(dayIn);
  const [best = ""] = candidates;
  // Systems that store only a day write its start in Central Europe as 22:00 or 23:00 UTC.
  if (/T2[23]:00:00(?:\.0+)?Z$/.test(best)) return dayIn(new Date(Date.parse(best) + 2 * HOUR_MS || 0).toISOString());
  return dayIn(candidates.find((text) => text && !isUtc(text) && isLocalDayOf(best, dayIn(text))) ?? best);
}

function isUtc(stamp: string): boolean {
  return /\d:\d\d.*(?:Z|UTC|GMT|\+00:?00)$/.test(stamp);
}

/** Whether a moment given in UTC falls on a day somewhere on earth. Midnight stands for a day without a time. */
function isLocalDayOf(stamp: string, day = ""): boolean {
  const hours = (Date.parse(stamp) - Date.parse(day)) / HOUR_MS;
  return isUtc(stamp) && !stamp.includes("00:00:00") && hours >= -14 && hours < 24 + 12;
}

/** The dates at the headline and at the start and the end of the text, the likeliest first. */
function shownDates({ blocks, main: { excluded, teasers }, headline, title }: PageParts): (string | undefined)[] {
  const last = excluded.lastIndexOf(undefined);
  const start = headline >= 0 && headline <= last ? headline : excluded.indexOf(undefined);
  const body = blocks.findIndex((block, index) => index >= start && !excluded[index] && isProse(block));
  const near = [...OFFSETS.start.map((offset) => start + offset), body, ...OFFSETS.end.map((offset) => last + offset)];
  const kept = near.flatMap((index) => (excluded[index] ? [] : (blocks[index]?.text ?? [])));
  const days = kept.filter((text) => isDateLine(text) || findDate(text.slice(0, 30))?.before === "").map(dayIn);
  const hasCalendar = new Set(days).size > 1;

  // Several paragraphs that open with a date are a page of news.
  const isNews =
    blocks.filter(
      (block, index) => !excluded[index] && isProse(block) && findDate(block.text.slice(0, 30))?.before === "",
    ).length > 1;

  const shown = near.map((index) => {
    const [block, rule] = [blocks[index], excluded[index]];
    if (!block || teasers[index] || (rule && ELSEWHERE.has(rule) && rule !== excluded[start])) return undefined;
    if (CHANGED.test(findDate(block.text.slice(0, MAX_LINE_LENGTH))?.before ?? block.text)) return undefined;
    // A date in a table, in a list or among other dates in the main text is that of an event.
    if (!rule && (isItem(block.box) || hasCalendar)) return undefined;
    if ((rule === "links" || rule === "aside") && index > Math.max(start + 1, body - 1)) return undefined;
    if (rule === "byline" || rule === "filing") return stampOf(block);
    return dateOfBlock(block, {
      isByline: index >= start - 1 && index <= start + 2 && index < body,
      opensText: index <= body + 2 && !isNews,
    });
  });
  // "3.5.2024: Sommerfest" and "Sommerfest (3.5.2024)" are how lists of news write a headline.
  const inHeadline = DATELINE.headline.test(title) ? title : undefined;
  return [...shown, inHeadline, DATELINE.closing.exec(blocks[last]?.text.slice(-60) ?? "")?.[1]];
}

/** Beside a `datetime` in UTC, the text tells the local day. */
function stampOf({ text, datetime }: TextBlock): string {
  const shown = dayIn(text);
  return !datetime || (isUtc(datetime) && shown && shown !== dayIn(datetime)) ? text : datetime;
}

/** `isByline` says that the block stands between the headline and the text, where any line with a date is one. */
function dateOfBlock(
  block: TextBlock,
  { isByline, opensText }: Record<"isByline" | "opensText", boolean>,
): string | undefined {
  const { text, datetime, level } = block;
  const isLine = text.length <= MAX_LINE_LENGTH && !/\p{L}[.!?]$/u.test(text);
  if (isLine && (datetime || isDateLine(text))) return stampOf(block);
  const found = level || isLink(block) ? undefined : findDate(text.slice(0, MAX_LINE_LENGTH));
  if (!found) return undefined;
  const { date, before, after } = found;
  const isSetOff = DATELINE.after.test(after) || (!before && DATELINE.sentence.test(after));
  const isDateline = DATELINE.before.test(before) && isSetOff && (isLine ? !after : opensText);
  return isDateline || (isByline && isLine && !EVENT.before.test(before) && !EVENT.after.test(after))
    ? date
    : undefined;
}
