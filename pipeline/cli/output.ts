/** Results go to standard output and messages to standard error, with other people's text made harmless. */
import { formatProblem, type Problem } from "../registry/problems.ts";

// With these, a page's title or a file's name could steer a terminal.
const CONTROL = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\u2028\u2029]/gu;
// GitHub's runner obeys `::command::` at the start of a line, and `##[command]` anywhere.
const WORKFLOW_COMMAND = /(?<=^\s*:)(?=:)|(?<=#)(?=#\[)/gm;

export function harmless(text: string): string {
  return text.replace(CONTROL, "").replace(WORKFLOW_COMMAND, " ");
}

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function say(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function warnOf(problems: Problem[]): void {
  for (const problem of problems) say(`Warning: ${formatProblem(problem)}`);
}

export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value).replace(CONTROL, escaped).replaceAll("##[", "#\\u0023[")}\n`);
}
