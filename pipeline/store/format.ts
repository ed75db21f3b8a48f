/**
 * A site's file, in JSON Lines: a summary, the traces of erased pages if there are any, every linked address, a record
 * per line, sorted by address, and last the times at which the records were checked and read.
 *
 * A record gives its links as numbers, since most pages of a site share most of theirs. A number depends on its address
 * alone, bar collisions, so the line of a page that has not changed stays the same, and git stores it once.
 */
import { crc32 } from "node:zlib";
import { UserError } from "../errors.ts";
import { hashText } from "../policy/fnv.ts";
import { addCount, type SkipCounts } from "../policy/reasons.ts";
import { earlierLinkNumbers } from "./migrate.ts";
import type { SiteRecord, SiteState, SiteSummary, StoredSite, Trace } from "./types.ts";

export const FORMAT = 3;

export type Header = SiteSummary & {
  format: number;
  /** Names this writing of the file. A journal counts only beside the revision that it continues. */
  revision: string;
  records: number;
  /** Of all other lines. It tells whether they are whole, without parsing them. */
  crc32?: number;
  /** Of this line without this field. */
  ownSum?: number;
};

/** Undefined for anything but a JSON object. */
export function parseLine<Line>(text: string): Line | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

export function isSoundRecord({ url, links, entry }: Partial<SiteRecord>): boolean {
  const soundEntry =
    !entry ||
    [entry.title, entry.excerpt, ...Object.values(entry.words ?? [0])].every((text) => typeof text === "string");
  return URL.canParse(url ?? "") && Array.isArray(links) && soundEntry;
}

/** Undefined for a damaged line. */
export function parseHeader(file: string, text: string): Header | undefined {
  const line = parseLine<Header>(text);
  if (!line) return undefined;
  const { ownSum, ...header } = line;
  const { format, state, indexed, skipped } = header;
  if (format > FORMAT) {
    throw new UserError(
      `${file}: a newer Findling wrote this file (format ${format}; this one reads ${FORMAT}). Upgrade Findling.`,
    );
  }
  if (ownSum !== undefined && ownSum !== crc32(JSON.stringify(header))) return undefined;
  const hasSoundState = state && (!state.run || (state.run.concerns && state.run.failed));
  return format >= 1 && Number.isInteger(indexed) && skipped && hasSoundState ? header : undefined;
}

export function summarise({ state, records }: StoredSite): SiteSummary {
  const skipped: SkipCounts = { ...state.unrecorded };
  let indexed = 0;
  for (const record of records) {
    if (record.entry) indexed++;
    else if (record.skipped && !record.listing) addCount(skipped, record.skipped);
  }
  return { state, indexed, skipped };
}

/** A `read` of 1 stands for the time in `checked`, and 0 for none. */
type Times = { checked: string[]; read: (string | 0 | 1)[] };

/** The numbers of sorted addresses. */
function numberLinks(addresses: string[]): Map<number, string> {
  const range = addresses.length < 250_000 ? 1e6 : 1e9;
  const byNumber = new Map<number, string>();
  for (const address of addresses) {
    let number = hashText(address) % range;
    while (byNumber.has(number)) number++;
    byNumber.set(number, address);
  }
  return byNumber;
}

function inOneOrder<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1))) as T;
}

export function serialise(site: StoredSite, revision: string): string {
  const records = site.records.toSorted((a, b) => (a.url < b.url ? -1 : 1));
  const linked = new Set<string>();
  for (const { links } of records) for (const link of links) linked.add(link);
  const addresses = [...linked].sort();
  const numbers = new Map(Array.from(numberLinks(addresses), ([number, address]) => [address, number]));
  const lines = records.map(({ url, checked: _checked, read: _read, links, entry, ...rest }) => ({
    url,
    ...inOneOrder(rest),
    entry: entry && inOneOrder(entry),
    links: links.map((link) => numbers.get(link)),
  }));
  const times: Times = {
    checked: records.map(({ checked }) => checked),
    read: records.map(({ checked, read }) => (read === checked ? 1 : (read ?? 0))),
  };
  const { traces, ...state } = site.state;
  const body = [...(traces ? [{ traces }] : []), { addresses }, ...lines, times]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
  const summary = summarise({ state, records });
  const header: Header = { format: FORMAT, revision, records: records.length, ...summary, crc32: crc32(body) };
  return `${JSON.stringify({ ...header, ownSum: crc32(JSON.stringify(header)) })}\n${body}`;
}

type Body = {
  traces?: Trace[];
  addresses: string[];
  records: SiteRecord[];
  times?: Times;
  damaged?: SiteState["damaged"];
};

function parseBody(lines: string[]): Body {
  const body: Body = { addresses: [], records: [] };
  for (const [index, text] of lines.entries()) {
    const line = parseLine<Record<string, unknown>>(text);
    const { traces, addresses, checked, read } = line ?? {};
    if (Array.isArray(traces)) body.traces = traces;
    else if (Array.isArray(addresses) && addresses.every((url) => URL.canParse(url))) body.addresses = addresses;
    else if (Array.isArray(checked) && Array.isArray(read)) body.times = { checked, read };
    else if (line && isSoundRecord(line)) body.records.push(line as SiteRecord);
    else
      body.damaged ??= { line: index + 2, cause: line ? "a field is missing or malformed" : "this line is not JSON" };
  }
  return body;
}

/** The records of a damaged file are all due, and lack the links that cannot be made out. */
export function asDamaged({ state, records }: StoredSite, damaged: SiteState["damaged"]): StoredSite {
  const checked = new Date(0).toISOString();
  const salvaged = records.map(
    (record): SiteRecord => ({ ...record, checked, read: undefined, stale: true, links: record.links.filter(Boolean) }),
  );
  return { state: { ...state, damaged }, records: salvaged };
}

/** Git or an editor may have changed the line endings. */
export function hasRightSum({ crc32: sum }: Header, bytes: Buffer): boolean {
  const body = bytes.subarray(bytes.indexOf(10) + 1);
  return sum === crc32(body) || sum === crc32(`${body.toString().replaceAll("\r\n", "\n").trim()}\n`);
}

/** Of a damaged file it returns whatever can be read, with `damaged` in its state. */
export function deserialise(file: string, bytes: Buffer): StoredSite & Pick<Header, "format" | "revision"> {
  const [first = "", ...lines] = bytes.toString().trim().split("\n");
  const header = parseHeader(file, first);
  const { traces, addresses, records, times, damaged } = parseBody(lines);
  const { format = records.every(({ kind }) => kind) ? FORMAT : FORMAT - 1, revision = "", state = {} } = header ?? {};

  const byNumber = earlierLinkNumbers(format, addresses) ?? numberLinks(addresses);
  for (const [index, record] of records.entries()) {
    const [checked, read] = [times?.checked[index], times?.read[index]];
    if (checked) record.checked = checked;
    if (read) record.read = read === 1 ? checked : read;
    record.links = record.links.map((number) => byNumber.get(Number(number)) ?? "");
  }
  const cause =
    (records.length !== header?.records && `it holds ${records.length} of ${header?.records} records`) ||
    (records.some(({ checked }) => typeof checked !== "string") && "its last line is missing") ||
    (records.some(({ links }) => links.includes("")) && "a link has no address");
  const isAltered = header?.crc32 !== undefined && !hasRightSum(header, bytes);
  const fault = header
    ? (damaged ?? (cause ? { line: lines.length + 1, cause } : isAltered && { cause: "its check sum is wrong" }))
    : { line: 1, cause: "its summary is missing or altered" };
  const site = { state: traces ? { ...state, traces } : state, records };
  return { format, revision, ...(fault ? asDamaged(site, fault) : site) };
}
