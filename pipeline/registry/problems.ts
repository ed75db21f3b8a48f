import { closest, distance } from "fastest-levenshtein";
import { UserError } from "../errors.ts";

export type Problem = { file: string; line?: number; message: string };

export function formatProblem({ file, line, message }: Problem): string {
  return `${file}${line ? `:${line}` : ""}: ${message}`;
}

/** Everything that is wrong with the files that people write, at once. */
export class InvalidData extends UserError {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map(formatProblem).join("\n"));
    this.problems = problems;
  }
}

/** Someone's text inside a message: quoted, short and on one line. */
export function quote(value: unknown): string {
  const text = String(value);
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 79)}…` : text);
}

/** Names the known word of which `typed` may be a misspelling. Without one, the advice is `otherwise`. */
export function didYouMean(typed: string, known: string[], otherwise: string): string {
  const word = typed.slice(0, 200).toLowerCase();
  const lowered = known.map((candidate) => candidate.toLowerCase());
  const nearest = closest(word, lowered);
  const isClose = nearest && distance(word, nearest) <= Math.max(1, Math.min(3, word.length / 2));
  return isClose ? `Did you mean "${known[lowered.indexOf(nearest)]}"?` : otherwise;
}
