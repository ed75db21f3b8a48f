import { type Command, Option } from "commander";
import { UserError } from "../../errors.ts";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { INTERFACE_LANGUAGES } from "../../registry/schemas.ts";
import { damagedFiles } from "../../removal/erase.ts";
import { findCandidates } from "../../report/candidates.ts";
import { reportAsMarkdown, reportAsText } from "../../report/render.ts";
import { buildReport } from "../../report/report.ts";
import { plainTable } from "../../text.ts";
import { openMessages } from "../../wording/messages.ts";
import { type DataOption, wholeNumber } from "../options.ts";
import { print, printJson, say, warnOf } from "../output.ts";

type ReportFlags = DataOption & { json?: boolean; markdown?: boolean; language: string };

function runReport({ data, json, markdown, language }: ReportFlags): void {
  const registry = loadUsableRegistry(data);
  const known = [...new Set([...registry.config.languages, ...INTERFACE_LANGUAGES])];
  if (!known.includes(language)) throw new UserError(`--language must be one of ${known.join(", ")}.`);
  const say = openMessages(language, data);
  const report = buildReport(registry, say);
  if (json) printJson(report);
  else print(markdown ? reportAsMarkdown(report, say) : reportAsText(report, say));
  warnOf(damagedFiles(data));
}

export default function define(command: Command): void {
  command
    .description("show the last crawl in figures, and what needs the operator")
    .addOption(new Option("--markdown", "print Markdown").conflicts("json"))
    .option("--json", "print JSON")
    .option("--language <code>", "one of the interface languages", "en")
    .action(runReport);
}

const NAMED_LINKERS = 3;
const CANDIDATE_HEADINGS = ["Sites", "On every page", "Candidate", "Linked from"];

function showCandidates({ data, limit, json }: DataOption & { limit: number; json?: boolean }): void {
  const all = findCandidates(loadUsableRegistry(data));
  const shown = all.slice(0, limit);
  const rows = shown.map(({ host, linkedFrom, onEveryPageOf = [] }) => [
    String(linkedFrom.length - onEveryPageOf.length),
    String(onEveryPageOf.length),
    host,
    linkedFrom.slice(0, NAMED_LINKERS).join(", ") + (linkedFrom.length > NAMED_LINKERS ? ", …" : ""),
  ]);
  if (json) shown.forEach(printJson);
  else if (rows.length > 0) print(plainTable({ rows: [CANDIDATE_HEADINGS, ...rows], figures: (column) => column < 2 }));
  const advice = '"findling add" lists one; "declined" in the config keeps one off this list.';
  say(all.length === 0 ? "No listed site links to an unlisted one." : `${shown.length} of ${all.length}. ${advice}`);
}

export function candidates(command: Command): void {
  command
    .description("rank unlisted sites by how many listed sites link to them")
    .option("--limit <count>", "how many to show", wholeNumber(1, 1_000_000), 50)
    .option("--json", "print a line of JSON per candidate")
    .action(showCandidates);
}
