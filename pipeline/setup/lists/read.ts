/** Turns the arguments of `add` into wishes, and names each line that cannot be read. */
import { createReadStream, statSync } from "node:fs";
import { UserError } from "../../errors.ts";
import { InvalidData, type Problem } from "../../registry/problems.ts";
import { counted, size } from "../../text.ts";
import { type FormatOptions, parseList } from "./formats.ts";
import { type LineNote, noRows, type Rows, refusedList, type Wish, wishOf, withUsableFields } from "./wish.ts";

export type ListOptions = FormatOptions & { name?: string; tags?: string[] };
export type Wishes = { wishes: Wish[]; problems: Problem[]; passedOver: Problem[] };

const MAX_LIST_BYTES = 5_000_000;
const MAX_WISHES = 10_000;
const MAX_PROBLEMS_SHOWN = 50;
const FILE_NAME =
  /^[.~]*[\\/](?!\/)|^[a-z]:\\|^[^.:]*[\\/]|^[^/]*\.(txt|csv|tsv|opml|xml|xlsx?|ods|numbers|list|md|markdown|jsonl?|ya?ml|html?|docx?|odt|rtf|pdf)$/i;

async function readList(file: string, options: ListOptions): Promise<Rows> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_LIST_BYTES) return refusedList(`is over the limit of ${size(MAX_LIST_BYTES)}. Split it.`);
  }
  const list = await parseList(file, Buffer.concat(chunks), options);
  return list.rows.length + list.problems.length > 0 ? list : refusedList("holds no web address.");
}

function readArgument(argument: string, options: ListOptions): Rows | Promise<Rows> {
  const stats = /^https?:/i.test(argument) ? undefined : statSync(argument, { throwIfNoEntry: false });
  if (argument === "-" || (stats && !stats.isDirectory())) return readList(argument, options);
  if (FILE_NAME.test(argument)) {
    return refusedList(stats ? "is a folder. Name a file in it." : "there is no such file. Give a site with https://.");
  }
  // "a.example, b.example" arrives as two arguments.
  return { ...noRows(), rows: [{ address: argument.replace(/[,;]$/, "") }] };
}

function wishesIn({ rows, problems, passedOver }: Rows, { name, tags = [] }: ListOptions): Wish[] {
  const said = new Set<string>();
  return rows.flatMap((given) => {
    const { line } = given;
    const row = withUsableFields(given, (message, isOfRow) => {
      if (isOfRow || !said.has(message)) passedOver.push({ line, message });
      said.add(message);
    });
    const wish = wishOf({ ...row, name: name ?? row.name, tags: [...(row.tags ?? []), ...tags] });
    if (typeof wish === "string") problems.push({ line, message: wish });
    return typeof wish === "string" ? [] : wish;
  });
}

/** Throws where nothing at all can be listed. */
export async function readWishes(args: string[], options: ListOptions): Promise<Wishes> {
  const result: Wishes = { wishes: [], problems: [], passedOver: [] };
  for (const argument of args) {
    const list = await readArgument(argument, options);
    const file = argument === "-" ? "standard input" : argument;
    if (result.wishes.length + list.rows.length > MAX_WISHES) {
      throw new UserError(`${file}: at most ${counted(MAX_WISHES, "address", "addresses")} can be added at once.`);
    }
    const placed = (notes: LineNote[]): Problem[] =>
      notes.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).map((note) => ({ file, ...note }));
    result.wishes = result.wishes.concat(wishesIn(list, options));
    result.problems = result.problems.concat(placed(list.problems));
    result.passedOver = result.passedOver.concat(placed(list.passedOver));
  }
  if (result.wishes.length > 0) return result;
  const hidden = result.problems.length - MAX_PROBLEMS_SHOWN;
  const shown = new InvalidData(result.problems.slice(0, MAX_PROBLEMS_SHOWN)).message;
  throw new UserError(`${shown}\n${hidden > 0 ? `${hidden} more problems follow. ` : ""}Nothing was listed.`);
}
