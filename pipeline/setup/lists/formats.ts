/** Tells the format of a list from its name and content, and has it parsed. */
import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";
import { counted } from "../../text.ts";
import { looksLikeTable, parseCsvList } from "./csv.ts";
import { parseOpmlList, withPlainOutlines } from "./opml.ts";
import { parsePageList } from "./page.ts";
import { parseRecordList } from "./records.ts";
import type { ColumnChoice } from "./table.ts";
import { parseTextList } from "./text.ts";
import { type Rows, refusedList } from "./wish.ts";

export type FormatOptions = ColumnChoice & { encoding?: string };

const MAX_LINE_LENGTH = 20_000;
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

function formatOf(file: string, source: string): string | undefined {
  const byName = FORMATS.find(({ name }) => name.test(file));
  return (byName ?? FORMATS.find(({ content }) => content?.test(source)))?.format;
}

async function parseMarkdownList(source: string): Promise<Rows> {
  const { markdownToHtml } = await import("satteri");
  // People write one site to a line, though Markdown would join such lines into a paragraph.
  const lines = source.replace(/\n(?=\S{0,80}\.\w\w|\[)/g, "  \n");
  return parsePageList((await markdownToHtml(lines)).html, source);
}

export function parseList(file: string, bytes: Buffer, options: FormatOptions): Rows | Promise<Rows> {
  if (/\.(xlsx?|ods|numbers|docx?|odt|pdf)$/i.test(file))
    return refusedList("is not a text file. Save it as CSV UTF-8.");
  const decoded = decodeBuffer(bytes, { defaultEncoding: "utf-8", transportLayerEncodingLabel: options.encoding });
  const text = decoded.replace(/\r+\n?/g, "\n").replaceAll("\ufeff", "");
  const isOpml = /^\s*<(?!!doctype html|html)/i.test(text) && /<opml[\s>]/i.test(text);
  const source = isOpml ? withPlainOutlines(text) : text;
  // In valid UTF-8, a replacement character was there before the file was saved.
  const garbled = source.search(isUtf8(bytes) ? /\0/ : /[\ufffd\0]/);
  if (garbled >= 0) {
    const advice = "is not UTF-8 text. Save it as UTF-8, or name its encoding, as in --encoding windows-1252.";
    return refusedList(advice, source.slice(0, garbled).split("\n").length);
  }
  if (isOpml) return parseOpmlList(source);

  const format = formatOf(file, source);
  if (format === "markdown") return parseMarkdownList(source);
  if (format === "html") return parsePageList(source);
  const records = format === "records" ? parseRecordList(source, options) : undefined;
  if (records) return records;
  if (/^\s*<[?!]|^\s*<(rss|feed)\b/i.test(source)) {
    return refusedList("is XML, but not OPML.");
  }
  const long = source.split("\n").findIndex(({ length }) => length > MAX_LINE_LENGTH);
  if (long >= 0) {
    return refusedList(`has over ${counted(MAX_LINE_LENGTH, "character")}. Use a line for each site.`, long + 1);
  }
  const isTable = options.column !== undefined || format === "table" || looksLikeTable(source);
  if (isTable) return parseCsvList(source, options);
  // A plain list may have Markdown's links too, but no lines of prose.
  const list = parseTextList(source);
  const isMarkdown = list.problems.length > 0 && MARKDOWN_SIGNS.every((sign) => sign.test(source));
  return isMarkdown ? parseMarkdownList(source) : list;
}
