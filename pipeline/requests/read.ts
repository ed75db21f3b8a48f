/** Finds the request in the text of an issue or an e-mail. Whatever stands around it is ignored. */
import {
  FIRST_KEY,
  isTask,
  LAST_LINE,
  type OwnerRequest,
  REQUEST_KEYS,
  type RequestFault,
  type RequestKey,
  type RequestLine,
  type RequestTask,
  takesKey,
} from "./request.ts";
import { readValues } from "./values.ts";

/** `request` is missing where there are faults. */
export type RequestReading = { language?: string; request?: OwnerRequest; faults: RequestFault[] };

const KEY_BY_LOWER_CASE = new Map(REQUEST_KEYS.map((key) => [key.toLowerCase(), key]));
const LISTS: RequestKey[] = ["exclude", "include"];
const PROSE: RequestKey[] = ["name", "description", "tags"];

/** Without what mail programs and copying add: quotation marks, invisible characters, a link's target behind it. */
function plainLines(text: string): string[] {
  return text
    .replace(/[\u200b\ufeff]|(?<=\S) ?<https?:\/\/[^\s<>]+>$/gm, "")
    .split(/[\r\n]+/)
    .map((line) =>
      line
        .replace(/\s+/g, " ")
        .replace(/^[ >]+/, "")
        .trim(),
    )
    .filter(Boolean);
}

function splitLine(line: string): [name: string, value: string] | undefined {
  const [, name, value = ""] = /^([a-z-]{1,30}) ?:(?!\/\/) ?(.*)$/is.exec(line) ?? [];
  return name === undefined ? undefined : [name.toLowerCase(), value];
}

function readLines(task: RequestTask, texts: string[], faults: RequestFault[]): RequestLine[] {
  const lines: RequestLine[] = [];
  const seen = new Set<RequestKey>();
  for (const text of texts) {
    const [name, value = ""] = splitLine(text) ?? [];
    const key = KEY_BY_LOWER_CASE.get(name ?? "");
    const last = lines.at(-1);
    if (key && takesKey(task, key)) {
      if (seen.has(key) && !LISTS.includes(key)) faults.push({ code: "repeated", key });
      else lines.push([key, value]);
      seen.add(key);
    } else if (!name && last && (last[1] === "" || PROSE.includes(last[0]))) {
      // Mail programs break long lines.
      last[1] = `${last[1]} ${text}`.trimStart();
    } else faults.push({ code: "unknownLine", value: text });
  }
  if (seen.has("site") === seen.has("page")) faults.push({ code: "needsSite" });
  return lines;
}

export function readRequest(text: string): RequestReading {
  const all = plainLines(text);
  const [start, second] = all.flatMap((line, index) => (splitLine(line)?.[0] === FIRST_KEY ? index : []));
  if (start === undefined) return { faults: [{ code: "noRequest" }] };
  const end = all.findIndex(
    (line, index) => index > start && (line.toLowerCase() === LAST_LINE || line.startsWith("```")),
  );
  const [first = "", ...rest] = all.slice(start, end < 0 ? undefined : end);
  const language = rest
    .map(splitLine)
    .find((field) => field?.[0] === "language")?.[1]
    .toLowerCase();
  if (second !== undefined) return { language, faults: [{ code: "twoRequests" }] };
  const task = splitLine(first)?.[1].toLowerCase() ?? "";
  if (!isTask(task)) return { language, faults: [{ code: "unknownTask", value: task }] };

  const faults: RequestFault[] = [];
  const lines = readLines(task, rest, faults);
  if (faults.length > 0) return { language, faults };
  const values = readValues(task, lines);
  return values.faults.length > 0 ? { language, faults: values.faults } : { language, ...values };
}
