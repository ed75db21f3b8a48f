/** Turns the arguments of `add` into sites: it tells each list's format, and checks the rows that its reader finds. */
import { createReadStream, statSync } from "node:fs";
import { UserError } from "../../errors.ts";
import { readBody } from "../../net/exchange.ts";
import { cutExcerpt } from "../../policy/excerpt.ts";
import { SHOW } from "../../policy/limits.ts";
import { InvalidData, type Problem, quote } from "../../registry/problems.ts";
import { distinctInAnyCase, SITE_LIMITS, siteSchema } from "../../registry/schemas.ts";
import { counted, decodeText, encodingOf, size } from "../../text.ts";
import { looksLikeTable, readCsv } from "./csv.ts";
import { readOpml } from "./opml.ts";
import { readRecords } from "./records.ts";
import { holdsContact, type Remark, type Row, type Rows, webAddress } from "./rows.ts";
import type { ColumnChoice } from "./table.ts";
import { readText } from "./text.ts";

export type ListOptions = ColumnChoice & { encoding?: string; name?: string; tags?: string[] };

/** A row whose address and fields are fit for a site's file. */
export type GivenSite = Row & { url: URL; tags: string[] };

const MAX_LIST_BYTES = 5_000_000;
const MAX_LINE_LENGTH = 20_000;
const MAX_ADDRESSES = 10_000;
const MAX_PROBLEMS_SHOWN = 50;
const FILE_NAME =
  /^[.~]*[\\/](?!\/)|^[a-z]:\\|^[^.:]*[\\/]|^[^/]*\.(txt|csv|tsv|opml|xml|xlsx?|ods|numbers|list|md|markdown|jsonl?|ya?ml|html?|docx?|odt|rtf|pdf)$/i;
const MARKDOWN_SIGNS = [/^#{1,3} /m, /^[-*|] .{0,200}\]\(http/m];
const FORMATS = [
  { format: "table", name: /\.[ct]sv$/i },
  {
    format: "records",
    name: /\.(jsonl?|ya?ml)$/i,
    content: /^\s*(\{|\[\s*["{])|(^|\n)[ -]{0,12}(url|link|website): +["']?https?:/,
  },
  { format: "html", name: /\.html?$/i, content: /^\s*<(!doctype html|html|body|ul|ol|table|div|section)\b/i },
  { format: "markdown", name: /\.(md|markdown)$/i },
];

/** Its parsers take longer to load than most lists take to read. */
const pageReader = (): Promise<typeof import("./page.ts")> => import("./page.ts");

async function readAnyFormat(file: string, source: string, options: ListOptions): Promise<Rows> {
  if (source.includes("\0") || /\.(xlsx?|ods|numbers|docx?|odt|pdf)$/i.test(file)) {
    return [{ problem: "is not a text file. Save it as CSV, or name its encoding, as in --encoding utf-16le." }];
  }
  if (/^\s*<(?!!doctype html|html)/i.test(source) && /<opml[\s>]/i.test(source)) return readOpml(source);
  const { format } =
    FORMATS.find(({ name }) => name.test(file)) ?? FORMATS.find(({ content }) => content?.test(source)) ?? {};
  if (format === "markdown") return (await pageReader()).readMarkdown(source);
  if (format === "html") return (await pageReader()).readHtml(source);
  const records = format === "records" && readRecords(source, options);
  if (records) return records;
  if (/^\s*<[?!]|^\s*<(rss|feed)\b/i.test(source)) return [{ problem: "is XML, but not OPML." }];
  const line = source.split("\n").findIndex(({ length }) => length > MAX_LINE_LENGTH) + 1;
  if (line) return [{ line, problem: `has over ${counted(MAX_LINE_LENGTH, "character")}. Use a line for each site.` }];
  if (options.column !== undefined || format === "table" || looksLikeTable(source)) return readCsv(source, options);
  // A plain list may have Markdown's links too, but no lines of prose.
  const rows = readText(source);
  const isMarkdown = rows.some((row) => "problem" in row) && MARKDOWN_SIGNS.every((sign) => sign.test(source));
  return isMarkdown ? (await pageReader()).readMarkdown(source) : rows;
}

async function readFile(file: string, options: ListOptions): Promise<Rows> {
  const bytes = await readBody(file === "-" ? process.stdin : createReadStream(file), MAX_LIST_BYTES);
  if (bytes.length > MAX_LIST_BYTES) return [{ problem: `is over the limit of ${size(MAX_LIST_BYTES)}. Split it.` }];
  const encoding = encodingOf(bytes, options.encoding);
  const text = decodeText(bytes, encoding)
    .replace(/\r{0,2}\n|\r/g, "\n")
    .replaceAll("\ufeff", "");
  const rows = await readAnyFormat(file, text, options);
  if (rows.every((row) => "note" in row)) return [{ problem: "holds no web address." }];
  const note = `is read as ${encoding}. If the names look wrong, try --encoding macintosh or another.`;
  return options.encoding || encoding.startsWith("UTF") ? rows : [...rows, { note }];
}

function readArgument(argument: string, options: ListOptions): Rows | Promise<Rows> {
  const stats = /^https?:/i.test(argument) ? undefined : statSync(argument, { throwIfNoEntry: false });
  if (argument === "-" || (stats && !stats.isDirectory())) return readFile(argument, options);
  // "a.example, b.example" arrives as two arguments.
  if (!FILE_NAME.test(argument)) return [{ address: argument.replace(/[,;]$/, "") }];
  return [{ problem: stats ? "is a folder. Name a file in it." : "there is no such file. Give a site with https://." }];
}

/** As many distinct tags as a site may have. */
export function joinTags(...lists: string[][]): string[] {
  return distinctInAnyCase(lists.flat()).slice(0, SITE_LIMITS.tags);
}

/** The site of a row, without the texts that must not be published. `remark` is told of those, and of a bad address. */
function siteOf(row: Row, options: ListOptions, remark: (remark: Remark) => void): GivenSite | undefined {
  const { line, kind } = row;
  function usable(field: "name" | "description"): string {
    const text = row[field] ?? "";
    const isDamaged = text.includes("\ufffd");
    if (!isDamaged && !holdsContact(text)) return text;
    const fault = isDamaged ? "has damaged characters" : "holds an @ or a phone number";
    remark({ line, note: `the ${field} ${fault}, and is left out.` });
    return "";
  }
  function isUsableTag(tag: string): boolean {
    const [issue] = siteSchema.shape.tags.safeParse([tag]).error?.issues ?? [];
    if (issue) remark({ note: `${quote(tag)} is left out: a tag ${issue.message}.` });
    return !issue;
  }

  const address = row.address.trim();
  const url = webAddress(address);
  const { data, error } = siteSchema.safeParse({
    url: url?.origin,
    // Feed readers keep whole mottoes as titles.
    name: cutExcerpt(options.name ?? usable("name"), SITE_LIMITS.nameLength) || undefined,
    description: cutExcerpt(usable("description"), SHOW.ownerExcerptLength) || undefined,
    tags: joinTags(row.tags?.filter(isUsableTag) ?? [], options.tags ?? []),
  });
  if (url && data) return { address, url, kind, name: data.name, description: data.description, tags: data.tags };
  const faults = error?.issues.map(({ path, message }) => `"${String(path[0])}" ${message}.`).join(" ");
  const noAddress = address.split(/\s/).some(webAddress)
    ? "holds more than a web address. Delete the rest, or write a space within an address as %20."
    : "is not a web address, such as garten.example or https://garten.example/.";
  remark({ line, problem: quote(address) + (url ? `: ${faults}` : ` ${noAddress}`) });
  return undefined;
}

/** Throws where nothing at all can be listed. */
export async function readGivenSites(
  args: string[],
  options: ListOptions,
): Promise<{ given: GivenSite[]; problems: Problem[]; notes: Problem[] }> {
  const [given, problems, notes]: [GivenSite[], Problem[], Problem[]] = [[], [], []];
  for (const argument of args) {
    const file = argument === "-" ? "standard input" : argument;
    const found = await readArgument(argument, options);
    if (given.length + found.filter((row) => "address" in row).length > MAX_ADDRESSES) {
      throw new UserError(`${file}: at most ${counted(MAX_ADDRESSES, "address", "addresses")} can be added at once.`);
    }
    // A tag may belong to many rows, and is named once.
    const remarks = new Map<string, Remark>();
    const remark = (added: Remark): unknown => remarks.set(JSON.stringify(added), added);
    for (const row of found) {
      const site = "address" in row ? siteOf(row, options, remark) : void remark(row);
      if (site) given.push(site);
    }
    for (const { line, ...said } of [...remarks.values()].sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity))) {
      if ("problem" in said) problems.push({ file, line, message: said.problem });
      else notes.push({ file, line, message: said.note });
    }
  }
  if (given.length > 0) return { given, problems, notes };
  const hidden = problems.length - MAX_PROBLEMS_SHOWN;
  const shown = new InvalidData(problems.slice(0, MAX_PROBLEMS_SHOWN)).message;
  throw new UserError(`${shown}\n${hidden > 0 ? `${hidden} more problems follow. ` : ""}Nothing was listed.`);
}
