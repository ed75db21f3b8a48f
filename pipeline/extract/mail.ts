/** A message in a mailing list's archive: its headers are no text, and its body is prose although it is preformatted. */
import { findDate } from "./dates.ts";
import { closest, isLink, type TextBlock } from "./layout.ts";
import type { MainText } from "./main-text/find.ts";
import { anyOf, containing, starting, tidy } from "./wording.ts";

export type Mail = { main: MainText; date: string | undefined };

const HEADER = new RegExp(
  `^(${anyOf`
    from | to | cc | date | subject | sender | reply-to | in-reply-to | references | message-id | organi[sz]ation | list-\w+
    mail-followup-to | user-agent | x-[\w-]+ | von | an | datum | betreff`}) ?:`,
  "i",
);
/** Where the next header starts, in a block that holds several. */
const NEXT_HEADER = / (?=(?:From|To|Cc|Date|Subject|Message-I[Dd]|Von|An|Datum|Betreff) ?: )/;
/** The links from one message to the next. */
const NAVIGATION = starting(anyOf`
  (?:date|thread) (?:prev|next|index)\b | (?:prev(?:ious)?|next) (?:by (?:date|thread)|message\b[^:]{0,15}) ?:
  messages sorted by | (?:vorherige|nächste) nachricht\b[^:]{0,20}: | nachrichten sortiert nach
  (?:follow-ups|references|index\(es\)) ?:$ | more information about the \S+ mailing list | mehr informationen über die mailingliste`);
const SORTED_BY = starting("(?:messages sorted by|nachrichten sortiert nach)");
/** What a reply quotes, the line that introduces it, and a greeting. */
const NOT_QUOTABLE = containing(anyOf`
  ^[>|] | \b(?:wrote|writes|schrieb|schreibt)\b.{0,100}:$ | ^(?:hallo|hello|hi|moin|liebe[rs]?|dear|guten)\b.{0,30}[,!]$`);
const SIGNATURE = /^(?:--|_{10,}|-{5,} ?(?:next part|nächster teil) ?-+)$/;
/** Headers and links stand among this many lines at the top. */
const HEAD_LINES = 40;

/** A block of headers or preformatted text as one block to a line, which is no longer taken for source code. */
function linesOf(block: TextBlock): TextBlock[] {
  if (!block.box.inCode) {
    const headers = HEADER.test(block.text) && block.quotable === block.text ? block.text.split(NEXT_HEADER) : [];
    return headers.length > 1 ? headers.map((text) => ({ ...block, text, quotable: text })) : [block];
  }
  const box = { ...block.box, inCode: false };
  if (block.preformatted === undefined) return [{ ...block, box }];
  const lines = block.preformatted
    .replace(/,\n(?=[ \t])/g, ",")
    .split("\n")
    .map(tidy)
    .filter(Boolean);
  return lines.map((text) => ({ ...block, text, quotable: text, linked: 0, box }));
}

/** A table has a header's name and its value in two blocks. */
function readHeaders(lines: TextBlock[]): { values: Map<string, string>; start: number; end: number } {
  const values = new Map<string, string>();
  const start = lines.slice(0, HEAD_LINES).findIndex(({ text }) => HEADER.test(text));
  // The first line of a preformatted body may look like a header too.
  const isAlike = (line: TextBlock | undefined): boolean => !line?.preformatted === !lines[start]?.preformatted;
  let end = start;
  for (
    let match = HEADER.exec(lines[end]?.text ?? "");
    match && isAlike(lines[end]);
    match = HEADER.exec(lines[end]?.text ?? "")
  ) {
    const value = match.input.slice(match[0].length).trim();
    values.set(match[1]?.toLowerCase() ?? "", value || (lines[end + 1]?.text ?? ""));
    end += value ? 1 : 2;
  }
  return { values, start, end };
}

/** Joins the lines that the sender wrote into one block, and those that an excerpt passes over into another. */
function joinLines(lines: TextBlock[]): TextBlock[] {
  const joined: TextBlock[] = [];
  let isSigned = false;
  for (const line of lines) {
    isSigned ||= SIGNATURE.test(line.text);
    const isQuoted = closest(line.box, ({ tag }) => tag === "blockquote") !== undefined;
    const quotable = isSigned || isQuoted || NOT_QUOTABLE.test(line.text) ? "" : line.quotable;
    const last = joined.at(-1);
    if (last && !last.quotable === !quotable) {
      last.text += ` ${line.text}`;
      if (quotable) last.quotable += ` ${quotable}`;
    } else joined.push({ ...line, quotable, level: 0 });
  }
  return joined;
}

/** The lines between the headers and the links to other messages. */
function bodyOf(rest: TextBlock[], lastHeader: TextBlock | undefined): TextBlock[] {
  // Where headers and body share a `pre`, all others are the archive's own.
  if (lastHeader?.preformatted) return rest.filter(({ box }) => box === lastHeader.box);
  const isNavigation = (line: TextBlock): boolean => !line.preformatted && NAVIGATION.test(line.text);
  const start = rest.findIndex((line) => !isNavigation(line));
  const end = rest.findIndex((line, index) => index > start && isNavigation(line));
  return rest.slice(start, end < 0 ? undefined : end).filter((line) => !isLink(line));
}

/** Where the body starts, and the lines that may hold the date. */
function findHead(lines: TextBlock[], title: string): { end: number; dates: string[] } | undefined {
  const top = lines.slice(0, HEAD_LINES);
  const { values, end } = readHeaders(lines);
  const subject = values.get("subject") ?? values.get("betreff");
  const sent = values.get("date") ?? values.get("datum");
  // An article that quotes a message has a title of its own.
  const isOwn = values.size >= 3 && subject && title.includes(subject);
  const isInArchive = values.size >= 2 && top.some(({ text }) => NAVIGATION.test(text));
  if (sent && (isOwn || isInArchive)) return { end, dates: [sent] };

  // Mailman shows no headers. Sender and date stand above its links, and the body is the `pre` below them.
  const sorting = top.findIndex(({ text }) => SORTED_BY.test(text));
  const body = top.findIndex(({ preformatted }) => preformatted);
  if (sorting < 0 || body < sorting) return undefined;
  return {
    end: body,
    dates: top.slice(0, sorting).flatMap(({ text, level }) => (level || NAVIGATION.test(text) ? [] : text)),
  };
}

export function readMail(blocks: TextBlock[], main: MainText, title: string): Mail | undefined {
  if (!blocks.slice(0, HEAD_LINES).some(({ text }) => HEADER.test(text) || SORTED_BY.test(text))) return undefined;
  const lines = blocks.flatMap(linesOf);
  const head = findHead(lines, title);
  if (!head) return undefined;
  const heading = lines.slice(0, head.end).filter(({ level }) => level > 0);
  const body = joinLines(bodyOf(lines.slice(head.end), lines[head.end - 1]));
  return {
    main: { ...main, blocks: [...heading.slice(-1), ...body], isFallback: false },
    date: head.dates.map(findDate).find(Boolean)?.date,
  };
}
