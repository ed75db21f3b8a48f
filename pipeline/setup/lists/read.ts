/** Turns the arguments of `add` into wishes. Any bad line stops all of it, before a request is sent. */
import { createReadStream, statSync } from "node:fs";
import { decodeBuffer } from "encoding-sniffer";
import { UserError } from "../../errors.ts";
import { InvalidData, type Problem } from "../../registry/problems.ts";
import { counted, size } from "../../text.ts";
import { looksLikeTable, parseCsvList } from "./csv.ts";
import { parseOpmlList } from "./opml.ts";
import { parseTextList } from "./text.ts";
import { holdsContact, type Row, type Rows, type Wish, wishOf } from "./wish.ts";

export type ListOptions = { column?: string; encoding?: string; name?: string; tags?: string[] };

const MAX_LIST_BYTES = 5_000_000;
const MAX_LINE_LENGTH = 20_000;
const MAX_WISHES = 10_000;
const MAX_PROBLEMS = 50;
const FILE_NAME =
  /^[.~]*[\\/](?!\/)|^[a-z]:\\|^[^.:]*[\\/]|^[^/]*\.(txt|csv|tsv|opml|xml|xlsx?|ods|numbers|list|md|markdown|jsonl?|ya?ml|html?|docx?|odt|rtf|pdf)$/i;

const refusal = (message: string, line?: number): Rows => ({ rows: [], passedOver: [], problems: [{ line, message }] });

export function parseList(file: string, bytes: Buffer, { column, encoding }: ListOptions): Rows {
  if (/\.(xlsx?|ods|numbers|docx?|odt|pdf)$/i.test(file)) return refusal("is not a text file. Save it as CSV UTF-8.");
  const decoded = decodeBuffer(bytes, { defaultEncoding: "utf-8", transportLayerEncodingLabel: encoding });
  const source = decoded.replace(/\r+\n?/g, "\n").replaceAll("\ufeff", "");
  const garbled = source.search(/[\ufffd\0]/);
  if (garbled >= 0) {
    const advice = "is not UTF-8 text. Save it as UTF-8, or name its encoding, as in --encoding windows-1252.";
    return refusal(advice, source.slice(0, garbled).split("\n").length);
  }
  if (/<opml[\s>]/i.test(source)) return parseOpmlList(source);
  if (/^\s*<[?!]|^\s*<(html|rss|feed)\b/i.test(source)) return refusal("is XML or HTML, but not OPML.");
  const long = source.split("\n").findIndex(({ length }) => length > MAX_LINE_LENGTH);
  if (long >= 0)
    return refusal(`has over ${counted(MAX_LINE_LENGTH, "character")}. Use a line for each site.`, long + 1);
  const isTable = column !== undefined || /\.[ct]sv$/i.test(file) || looksLikeTable(source);
  return isTable ? parseCsvList(source, column) : parseTextList(source);
}

async function readList(file: string, options: ListOptions): Promise<Rows> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_LIST_BYTES) return refusal(`is over the limit of ${size(MAX_LIST_BYTES)}. Split it.`);
  }
  const list = parseList(file, Buffer.concat(chunks), options);
  return list.rows.length + list.problems.length > 0 ? list : refusal("holds no web address.");
}

function readArgument(argument: string, options: ListOptions): Rows | Promise<Rows> {
  const stats = /^https?:/i.test(argument) ? undefined : statSync(argument, { throwIfNoEntry: false });
  if (argument === "-" || (stats && !stats.isDirectory())) return readList(argument, options);
  if (FILE_NAME.test(argument)) {
    return refusal(stats ? "is a folder. Name a file in it." : "there is no such file. Give a site with https://.");
  }
  // "a.example, b.example" arrives as two arguments.
  const row: Row = { address: argument.replace(/[,;]$/, "") };
  return { rows: [row], problems: [], passedOver: [] };
}

export async function readWishes(
  args: string[],
  options: ListOptions,
): Promise<{ wishes: Wish[]; passedOver: Problem[] }> {
  const [wishes, problems, passedOver] = [[] as Wish[], [] as Problem[], [] as Problem[]];
  for (const argument of args) {
    const list = await readArgument(argument, options);
    const file = argument === "-" ? "standard input" : argument;
    if (wishes.length + list.rows.length > MAX_WISHES) {
      throw new UserError(`${file}: at most ${counted(MAX_WISHES, "address", "addresses")} can be added at once.`);
    }
    for (const row of list.rows) {
      const isPersonal = options.name === undefined && holdsContact(row.name ?? "");
      if (isPersonal) {
        list.passedOver.push({ line: row.line, message: "the name holds an @ or a phone number, and is left out." });
      }
      const wish = wishOf({
        ...row,
        name: isPersonal ? undefined : (options.name ?? row.name),
        tags: [...(row.tags ?? []), ...(options.tags ?? [])],
      });
      if (typeof wish === "string") list.problems.push({ line: row.line, message: wish });
      else wishes.push(wish);
    }
    for (const note of list.problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0))) problems.push({ file, ...note });
    for (const note of list.passedOver) passedOver.push({ file, ...note });
  }
  if (problems.length === 0) return { wishes, passedOver };
  const more = problems.length > MAX_PROBLEMS ? `${problems.length - MAX_PROBLEMS} more problems follow. ` : "";
  throw new UserError(`${new InvalidData(problems.slice(0, MAX_PROBLEMS)).message}\n${more}Nothing was listed.`);
}
