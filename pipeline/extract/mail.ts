/** A message in a mailing list's archive: its headers are no text, and its body is prose although it is preformatted. */
import { findDate } from "./dates.ts";
import { type Block, closest, isLink } from "./layout.ts";
import type { MainText } from "./main-text/find.ts";
import { anyOf, containing, starting, tidy } from "./wording.ts";

export type Mail = { main: MainText; date: string | undefined };

const HEADER = new RegExp(
  `^(${anyOf`
    from | to | cc | date | subject | sender | reply-to | in-reply-to | references | message-id | organi[sz]ation | list-\w+
    mail-followup-to | user-agent | x-[\w-]+ | von | an | datum | betreff`}) ?:`,
  "i",
);
/** The links from one message to the next. */
const NAVIGATION = starting(anyOf`
  (?:date|thread) (?:prev|next|index)\b | (?:prev(?:ious)?|next) (?:by (?:date|thread)|message\b[^:]{0,15}) ?:
  messages sorted by | (?:vorherige|nächste) nachricht\b[^:]{0,20}: | nachrichten sortiert nach
  (?:follow-ups|references|index\(es\)) ?:$ | more information about the \S+ mailing list | mehr informationen über die mailingliste`);
/** What a reply quotes, the line that introduces it, and a greeting. */
const NOT_QUOTABLE = containing(anyOf`
  ^[>|] | \b(?:wrote|writes|schrieb|schreibt)\b.{0,100}:$ | ^(?:hallo|hello|hi|moin|liebe[rs]?|dear|guten)\b.{0,30}[,!]$`);
const SIGNATURE = /^(?:--|_{10,}|-{5,} ?(?:next part|nächster teil) ?-+)$/;
/** Headers and links stand among this many lines at the top. */
const HEAD_LINES = 40;

/** A preformatted block as one block to a line, which is no longer taken for source code. */
function linesOf(block: Block): Block[] {
  if (!block.box.inCode) return [block];
  const box = { ...block.box, inCode: false };
  if (block.preformatted === undefined) return [{ ...block, box }];
  const lines = block.preformatted.split("\n").map(tidy).filter(Boolean);
  return lines.map((text) => ({ ...block, text, quotable: text, linked: 0, box }));
}

/** A table has a header's name and its value in two blocks. */
function readHeaders(lines: Block[]): { values: Map<string, string>; start: number; end: number } {
  const values = new Map<string, string>();
  const start = lines.slice(0, HEAD_LINES).findIndex(({ text }) => HEADER.test(text));
  let end = start;
  for (let match = HEADER.exec(lines[end]?.text ?? ""); match; match = HEADER.exec(lines[end]?.text ?? "")) {
    const value = match.input.slice(match[0].length).trim();
    values.set(match[1]?.toLowerCase() ?? "", value || (lines[end + 1]?.text ?? ""));
    end += value ? 1 : 2;
  }
  return { values, start, end };
}

/** Joins the lines that the sender wrote into one block, and those that an excerpt passes over into another. */
function joinLines(lines: Block[]): Block[] {
  const joined: Block[] = [];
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

export function readMail(blocks: Block[], main: MainText, title: string): Mail | undefined {
  const top = blocks.slice(0, HEAD_LINES);
  const hasNavigation = top.some(({ text }) => NAVIGATION.test(text));
  if (!hasNavigation && !top.some(({ text }) => /^(?:from|subject|date|to|von|betreff) ?:/i.test(text)))
    return undefined;

  const lines = blocks.flatMap(linesOf);
  const { values, start, end } = readHeaders(lines);
  const subject = values.get("subject") ?? values.get("betreff");
  const sent = values.get("date") ?? values.get("datum");
  // An article that quotes a message has a title of its own.
  const hasHeaders = values.size >= 3 && sent && (hasNavigation || (subject && title.includes(subject)));
  // Mailman shows no headers. Its sender and date stand above the links, and the body is the first `pre` below them.
  const firstLink = lines.findIndex(({ text }) => NAVIGATION.test(text));
  const firstPre = lines.findIndex(({ preformatted }) => preformatted !== undefined);
  if (!hasHeaders && !(firstLink >= 0 && firstPre > firstLink)) return undefined;

  const rest = lines.slice(hasHeaders ? end : firstPre);
  const bodyStart = rest.findIndex(({ text }) => !NAVIGATION.test(text));
  const bodyEnd = rest.findIndex(({ text }, index) => index > bodyStart && NAVIGATION.test(text));
  const body = rest.slice(bodyStart, bodyEnd < 0 ? undefined : bodyEnd).filter((line) => !isLink(line));
  const head = lines.slice(0, hasHeaders ? start : firstLink);
  const stated = hasHeaders ? [sent] : head.filter(({ level }) => !level).map(({ text }) => text);
  return {
    main: {
      ...main,
      blocks: [...head.filter(({ level }) => level > 0).slice(-1), ...joinLines(body)],
      makeshift: false,
    },
    date: stated.map(findDate).find(Boolean)?.date,
  };
}
