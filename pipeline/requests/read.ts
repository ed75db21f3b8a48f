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

/** Without the quotation marks of a forwarded mail, and the invisible characters that copying brings along. */
function plainLines(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) =>
      line
        .replace(/[\u200b\ufeff]/g, "")
        .replace(/^[\s>]+/, "")
        .trim()
        .replace(/\s+/g, " "),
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
  const fields = all.map(splitLine);
  const language = fields.find((field) => field?.[0] === "language")?.[1].toLowerCase();
  const starts = fields.flatMap((field, index) => (field?.[0] === FIRST_KEY ? index : []));
  const [start] = starts;
  if (start === undefined) return { language, faults: [{ code: "noRequest" }] };
  if (starts.length > 1) return { language, faults: [{ code: "twoRequests" }] };
  const task = fields[start]?.[1].toLowerCase() ?? "";
  if (!isTask(task)) return { language, faults: [{ code: "unknownTask", value: task }] };

  const rest = all.slice(start + 1);
  const end = rest.findIndex((line) => line.toLowerCase() === LAST_LINE || line.startsWith("```"));
  const faults: RequestFault[] = [];
  const lines = readLines(task, end < 0 ? rest : rest.slice(0, end), faults);
  if (faults.length > 0) return { language, faults };
  const values = readValues(task, lines);
  return values.faults.length > 0 ? { language, faults: values.faults } : { language, ...values };
}
