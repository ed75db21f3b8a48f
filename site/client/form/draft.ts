/** The request that the answers come to, or a sentence on what stands in its way. */
import {
  type RequestKey,
  type RequestLine,
  type RequestTask,
  readValues,
  requestText,
  SINGLE_KEYS,
  takesKey,
  type ValueFault,
} from "../../../pipeline/requests/request.ts";
import { byId, pageLanguage, setText } from "../dom.ts";
import { folderPattern } from "./exclusions.ts";
import type { Indexed } from "./indexed.ts";
import { field, settings, t } from "./settings.ts";
import { inLetters, type Target } from "./target.ts";

/** `waits`: the operator has to accept it, whatever the proof shows. */
export type RequestDraft = { text: string; waits: boolean };

const MERGED_UNSEEN: RequestKey[] = ["exclude", "start", "excerptLength", "aiSummaries"];
/** An issue holds 65,536 characters, and a site's file 64 KiB. */
const MAX_REQUEST_BYTES = 60 * 1024;

/** The patterns of a line, which may be copied from the site's file: `- "*.pdf$"` or `exclude: [/a/*, /b/*]`. */
function withoutYaml(line: string): string[] {
  const bare = line.trim().replace(/^(exclude:\s*|- +)/, "");
  const items = /^\[(.*)\]$/.exec(bare)?.[1]?.split(/,\s*(?=["'/*])/) ?? [bare];
  return items.map((item) => item.trim().replace(/^(["'])(.*)\1$/, "$2"));
}

export function patternsIn(key: "exclude" | "include", { exclusions }: Indexed): string[] {
  const typed = field(key).value.split("\n").flatMap(withoutYaml);
  return [...new Set(typed.filter(Boolean).map(exclusions.patternOf))];
}

/** A field has its key as its id. */
function valueIn(key: RequestKey): string {
  const { type, checked, value } = field(key);
  return type === "checkbox" ? (checked ? "yes" : "") : value.replace(/\s+/g, " ").trim();
}

/** Only what differs from the site's present settings, so that the request leaves everything else alone. */
function changedLines(task: RequestTask, indexed: Indexed): RequestLine[] {
  const single = SINGLE_KEYS.flatMap((key): RequestLine[] => {
    const value = valueIn(key);
    if (value === (indexed.values[key] ?? "")) return [];
    return [[key, key === "aiSummaries" ? value || "no" : value]];
  });
  const patterns = (["exclude", "include"] as const).flatMap((key) =>
    patternsIn(key, indexed).map((pattern): RequestLine => [key, pattern]),
  );
  const deleted = (["logo", "header"] as const).flatMap((key): RequestLine[] =>
    field("no-images").checked && !valueIn(key) ? [[key, ""]] : [],
  );
  const starts = field("start")
    .value.split("\n")
    .flatMap((line): RequestLine[] => (line.trim() ? [["start", line.trim()]] : []));
  return [...single, ...deleted, ...starts, ...patterns].filter(([key]) => takesKey(task, key));
}

function shorteningHint(indexed: Indexed): string {
  return t("useFolder", { pattern: folderPattern(patternsIn("exclude", indexed)) ?? t("someFolder") });
}

function explain({ code, key, value = "", most = 0 }: ValueFault, indexed: Indexed): string {
  const input = field(key === "site" || key === "page" ? "address" : key);
  input.setAttribute("aria-invalid", "true");
  const shown = [...value].length > 60 ? `${[...value].slice(0, 59).join("")}…` : value;
  const label = input.labels?.[0]?.textContent?.trim() ?? "";
  const message = t(code, { field: label, value: shown, length: value.length, most });
  // The last step may be a screen away, so it is said beside the field too.
  input.closest(".field")?.after(byId("fault"));
  setText(byId("fault"), message);
  return code === "tooMany" && key === "exclude" ? `${message} ${shorteningHint(indexed)}` : message;
}

export function draftOf(
  task: RequestTask,
  target: Target,
  isOnePage: boolean,
  indexed: Indexed,
): RequestDraft | string {
  const changes = changedLines(task, indexed);
  if (task === "exclude" && changes.length === 0) return t("needPatterns");
  const subject: RequestLine =
    isOnePage && target.page ? ["page", inLetters(target.page)] : ["site", inLetters(target.url)];
  const lines: RequestLine[] = [subject, ...changes, ["language", pageLanguage]];
  const [fault] = readValues(task, lines).faults;
  if (fault) return explain(fault, indexed);
  const text = requestText(task, lines);
  const bytes = new TextEncoder().encode(text).length;
  if (bytes > MAX_REQUEST_BYTES) {
    return `${t("tooLarge", { size: Math.ceil(bytes / 1024), most: MAX_REQUEST_BYTES / 1024 })} ${shorteningHint(indexed)}`;
  }
  const waits =
    !settings.autoMerge ||
    task === "restore" ||
    (task === "remove" ? !isOnePage && target.nested.length > 0 : target.standing === "new") ||
    changes.some(([key]) => !MERGED_UNSEEN.includes(key));
  return { text, waits };
}
