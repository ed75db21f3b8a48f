import { readFileSync, statSync } from "node:fs";
import type { Command } from "commander";
import { addToSummary } from "../../github/runner.ts";
import { reviewAsAnnotations, reviewAsMarkdown, reviewAsText } from "../../review/render.ts";
import { validateData } from "../../review/validate.ts";
import { counted } from "../../text.ts";
import { type ConnectOption, connectOption, networkFor } from "../fetching.ts";
import { type DataOption, wholeNumber } from "../options.ts";
import { print } from "../output.ts";

type Flags = DataOption & ConnectOption & { base?: string; authorId?: number; changedFiles?: string };

async function validate(dataDir: string): Promise<void> {
  const { sites, removals } = await validateData(dataDir);
  print(`${dataDir}: valid, with ${counted(sites.length, "site")} and ${counted(removals.length, "removal")}`);
}

function readPaths(file: string): string[] {
  const text = readFileSync(file, "utf8");
  return text.split(text.includes("\0") ? "\0" : /\r?\n/).filter(Boolean);
}

async function check(flags: Flags, command: Command): Promise<void> {
  const { data: dataDir, base: baseDir, authorId } = flags;
  if ([baseDir, authorId, flags.changedFiles].every((flag) => flag === undefined)) return validate(dataDir);
  if (baseDir === undefined || authorId === undefined)
    command.error("error: a review needs both --base and --author-id");
  if (!statSync(baseDir, { throwIfNoEntry: false })?.isDirectory()) {
    command.error("error: --base must name the data folder of the base branch, and there is no such folder");
  }

  const changedFiles = flags.changedFiles === undefined ? undefined : readPaths(flags.changedFiles);
  // Loaded only now, since it brings the crawler with it.
  const { review } = await import("../../review/review.ts");
  const result = await review({ dataDir, baseDir, authorId, changedFiles, network: (base) => networkFor(base, flags) });
  print(reviewAsText(result));
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  addToSummary(reviewAsMarkdown(result));
  // `print` would defuse these, as it does every workflow command.
  if (GITHUB_ACTIONS || GITHUB_STEP_SUMMARY) process.stdout.write(`${reviewAsAnnotations(result).join("\n")}\n`);
  if (!result.accepted) process.exitCode = 1;
}

export default function define(command: Command): void {
  command
    .description("validate the data; with --base, review the difference as a pull request")
    .option("--base <dir>", "the data folder as it is before the request")
    .option("--author-id <id>", "the author's numeric GitHub id", wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option("--changed-files <file>", 'all paths that the request changes, as "git diff --name-only -z" lists them')
    .addOption(connectOption)
    .action(check);
}
