import { type Command, Option } from "commander";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { reportAsMarkdown, reportAsText } from "../../report/render.ts";
import { buildReport } from "../../report/report.ts";
import type { DataOption } from "../options.ts";
import { print, printJson } from "../output.ts";

export default function define(command: Command): void {
  command
    .description("show the last crawl in figures, and what needs the operator")
    .addOption(new Option("--markdown", "print Markdown").conflicts("json"))
    .option("--json", "print JSON")
    .action(({ data, json, markdown }: DataOption & { json?: boolean; markdown?: boolean }) => {
      const report = buildReport(loadUsableRegistry(data));
      if (json) printJson(report);
      else print(markdown ? reportAsMarkdown(report) : reportAsText(report));
    });
}
