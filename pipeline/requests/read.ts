/** Finds the request in the text of an issue or an e-mail. Whatever stands around it is ignored. */
import {
  FIRST_KEY,
  isTask,
  LAST_LINE,
  type OwnerRequest,
  PROSE,
  REQUEST_KEYS,
  type RequestFault,
  type RequestKey,
  type RequestLine,
  type RequestTask,
  readValues,
  takesKey,
} from "./request.ts";

/** `request` is missing where there are faults. */
export type RequestReading = { language?: string; request?: OwnerRequest; faults: RequestFault[] };

const KEY_BY_LOWER_CASE = new Map(REQUEST_KEYS.map((key) => [key.toLowerCase(), key]));
const LISTS: RequestKey[] = ["exclude", "include", "start"];
/** Mail programs break lines at 72 to 78 characters, and earlier in what they quote. */
const USUAL_MARGIN = 60;
const NARROWEST_MARGIN = 40;
/** Mail programs write a link's target behind its text or below it, each in its own kind of brackets. */
const LINK_TARGET = /(?<=[^\s:>])[\s>]*[<[]https?:\/\/[^\s<>]+[>\]]$| (?<=: \S+ )\(https?:\S+\)$/gm;
const UNQUOTED_REQUEST = new RegExp(`^ *${FIRST_KEY}:`, "im");
const QUOTED_REQUEST = new RegExp(`^ *>[ >]*${FIRST_KEY}:[^]*?(${LAST_LINE}|(?![^]))`, "gim");

/** Without what mail programs and copying add: quotation marks, invisible characters and links' targets. */
function plainLines(text: string): string[] {
  // A reply that corrects a request quotes the old one.
  return (UNQUOTED_REQUEST.test(text) ? text.replace(QUOTED_REQUEST, "") : text)
    .replace(/[\u200b\ufeff]/g, "")
    .replace(LINK_TARGET, "")
    .split(/[\r\n]+/)
    .map((line) => line.replace(/\s+/g, " ").replace(/^[ >]+| $/g, ""))
    .filter(Boolean);
}

function splitLine(line: string): [name: string, value: string] | undefined {
  const [, name, value = ""] = /^([a-z-]{1,30}) ?:(?!\/\/) ?(.*)$/is.exec(line) ?? [];
  return name === undefined ? undefined : [name, value];
}

/** The value of `line` with `text` added, if that can be the rest of it. `previous` is the text's line before. */
function joined([key, value]: RequestLine, previous: string, text: string, margin: number): string | undefined {
  if (value === "" && !/^[\w-]+: /.test(text)) return text;
  const wouldNotFit = `${previous} ${text.split(" ", 1)}`.length > margin;
  if (PROSE.includes(key)) return wouldNotFit || !splitLine(text) ? `${value} ${text}` : undefined;
  // An address or a pattern is broken at the margin, or after a hyphen or a slash before it.
  const isBroken = previous.length >= margin || (/[-/?]$/.test(previous) && wouldNotFit);
  const isOwnPattern = /^[/*]/.test(text) && previous.length < USUAL_MARGIN;
  return isBroken && !isOwnPattern && !text.includes(" ") && !value.endsWith("$") ? value + text : undefined;
}

/** `texts` begins with the request's first line. */
function readLines(task: RequestTask, texts: string[], faults: RequestFault[]): RequestLine[] {
  const lines: RequestLine[] = [];
  const seen = new Set<RequestKey>();
  const isAsWritten = texts[0]?.startsWith(FIRST_KEY);
  const longest = texts.reduce((most, { length }) => Math.max(most, length), NARROWEST_MARGIN);
  for (const [index, text] of texts.slice(1).entries()) {
    const [name, value = ""] = splitLine(text) ?? [];
    const key = KEY_BY_LOWER_CASE.get(name?.toLowerCase() ?? "");
    const last = lines.at(-1);
    const longer = last && joined(last, texts[index] ?? "", text, Math.min(longest, USUAL_MARGIN));
    // "Name: Anna" is the rest of a description, unless a phone's keyboard has given every line a capital.
    const isKey = key && takesKey(task, key) && (name === key || !longer || !isAsWritten);
    if (isKey) {
      if (seen.has(key) && !LISTS.includes(key)) faults.push({ code: "repeated", key });
      else lines.push([key, value]);
      seen.add(key);
    } else if (longer) last[1] = longer;
    else faults.push({ code: "unknownLine", value: text });
  }
  if (seen.has("site") === seen.has("page")) faults.push({ code: "needsSite" });
  return lines;
}

/** In lower case. Undefined for a line with another key. */
function valueFor(key: string, line: string): string | undefined {
  const [name, value] = splitLine(line.toLowerCase()) ?? [];
  return name === key ? value : undefined;
}

export function readRequest(text: string): RequestReading {
  const all = plainLines(text);
  const [start, second] = all.flatMap((line, index) => (valueFor(FIRST_KEY, line) === undefined ? [] : index));
  if (start === undefined) return { faults: [{ code: "noRequest" }] };
  const end = all.findIndex((line, index) => index > start && line.toLowerCase() === LAST_LINE);
  const texts = all.slice(start, end < 0 ? undefined : end);
  const language = texts.map((line) => valueFor("language", line)).findLast(Boolean);
  if (second !== undefined) return { language, faults: [{ code: "twoRequests" }] };
  // What is left of "exclude: /intern/*" could be "exclude: /".
  if (end < 0) return { language, faults: [{ code: "cutOff" }] };
  const task = valueFor(FIRST_KEY, all[start] ?? "") ?? "";
  if (!isTask(task)) return { language, faults: [{ code: "unknownTask", value: task }] };

  const faults: RequestFault[] = [];
  const lines = readLines(task, texts, faults);
  const values = faults.length > 0 ? { faults } : readValues(task, lines);
  return values.faults.length > 0 ? { language, faults: values.faults } : { language, ...values };
}
