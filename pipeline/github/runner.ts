/** The files through which a step talks to GitHub's runner. Anywhere else these do nothing. */
import { appendFileSync } from "node:fs";

// GitHub drops a step's whole summary when it is over 1 MiB.
const MAX_SUMMARY_BYTES = 1_000_000;

/** Sets an output of the step to one line of text. */
export function setOutput(name: string, text: string): void {
  const file = process.env.GITHUB_OUTPUT;
  if (file) appendFileSync(file, `${name}=${text.replace(/[\r\n]+/g, " ")}\n`);
}

/** As many whole lines as fit. */
export function linesWithin(text: string, maxBytes: number): string {
  const bytes = Buffer.from(text);
  return bytes.length <= maxBytes ? text : bytes.toString("utf8", 0, Math.max(0, bytes.lastIndexOf("\n", maxBytes)));
}

export function addToSummary(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  const shown = linesWithin(markdown, MAX_SUMMARY_BYTES);
  if (file) appendFileSync(file, `${shown}\n\n${shown === markdown ? "" : "`findling report` shows the rest.\n"}`);
}

export function runAddress(): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = process.env;
  return server && repository && run ? `${server}/${repository}/actions/runs/${run}` : undefined;
}
