import { type Command, Option } from "commander";
import { UserError } from "../../errors.ts";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { INTERFACE_LANGUAGES } from "../../registry/schemas.ts";
import { reportAsMarkdown, reportAsText } from "../../report/render.ts";
import { buildReport } from "../../report/report.ts";
import { openMessages } from "../../wording/messages.ts";
import type { DataOption } from "../options.ts";
import { print, printJson } from "../output.ts";

type ReportFlags = DataOption & { json?: boolean; markdown?: boolean; language: string };

function runReport({ data, json, markdown, language }: ReportFlags): void {
  const registry = loadUsableRegistry(data);
  const known = [...new Set([...registry.config.languages, ...INTERFACE_LANGUAGES])];
  if (!known.includes(language)) throw new UserError(`--language must be one of ${known.join(", ")}.`);
  const say = openMessages(language, data);
  const report = buildReport(registry, say);
  if (json) printJson(report);
  else print(markdown ? reportAsMarkdown(report, say) : reportAsText(report, say));
}

export default function define(command: Command): void {
  command
    .description("show the last crawl in figures, and what needs the operator")
    .addOption(new Option("--markdown", "print Markdown").conflicts("json"))
    .option("--json", "print JSON")
    .option("--language <code>", "one of the interface languages", "en")
    .action(runReport);
}
