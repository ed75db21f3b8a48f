/** Text from bytes, and figures and tables as people read them. */
import { isUtf8 } from "node:buffer";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";

/** The encoding that a byte order mark, `charset` or the markup names, in that order. */
export function encodingOf(bytes: Uint8Array, charset?: string): string {
  const options = {
    transportLayerEncodingLabel: charset,
    defaultEncoding: isUtf8(bytes) ? "UTF-8" : "windows-1252",
    maxPrescanBytes: 65_536,
  };
  return sniffEncoding(bytes, options);
}

/** The text of a page, a list or a message. `charset` is what a header or the user says of it. */
export function decodeText(bytes: Uint8Array, charset?: string): string {
  return new TextDecoder(encodingOf(bytes, charset)).decode(bytes);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 100) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function size(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

/** Someone's text as one line of Markdown that forms no link, mention, markup or table cell of its own. */
export function markdownText(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\\`*_{}[\]<>()!|~&$#]|^[-+=]/g, "\\$&")
    .replace(/@|:(?=\S)|\\#|\bwww(?=\.)|\bGH-/gi, "$&&#8203;");
}

/** The first row holds the headings. Columns of figures are set flush right. */
export type Table = { rows: string[][]; figures: (column: number) => boolean };

export function plainTable({ rows, figures }: Table): string {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0)) ?? [];
  const pad = (cell: string, column: number): string =>
    figures(column) ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function markdownTable({ rows: [headings = [], ...rows], figures }: Table): string {
  const rule = headings.map((_, column) => (figures(column) ? "--:" : "---"));
  return [headings, rule, ...rows.map((row) => row.map(markdownText))]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}
