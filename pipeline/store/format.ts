/**
 * A site's file: a summary line, a line with every linked address, a record per line, sorted by address, and a last
 * line with the times at which the records were checked and read.
 *
 * A record gives its links as numbers, since most pages of a site share most of theirs. A number depends on its address
 * alone, bar collisions, so the line of a page that has not changed stays the same, and git stores it once.
 * In format 1 the number was the position in the second line, and the times stood in the records.
 */
import { hashText } from "../analysis/likeness.ts";
import { UserError } from "../errors.ts";
import { addCount, type SkipCounts } from "../policy/reasons.ts";
import { migrateCounts, migrateRecord, migrateState } from "./migrate.ts";
import type { SiteRecord, SiteSummary, StoredSite } from "./types.ts";

export const FORMAT = 3;

export type Header = SiteSummary & {
  format: number;
  /** Names this writing of the file. A journal counts only beside the revision that it continues. */
  revision: string;
  records: number;
};

function damaged(file: string, line: number, cause: string): UserError {
  return new UserError(
    `${file}:${line}: the file is damaged: ${cause}. Restore it ("findling pull"), or delete it to crawl the site anew.`,
  );
}

export function parseLine<T>(file: string, number: number, line: string, isSound: (value: T) => unknown): T {
  let value: T;
  try {
    value = JSON.parse(line);
  } catch {
    throw damaged(file, number, "this line is not JSON");
  }
  if (typeof value !== "object" || value === null || !isSound(value))
    throw damaged(file, number, "a field is missing or malformed");
  return value;
}

export function isSoundRecord({ url, checked, links, entry }: SiteRecord): boolean {
  const soundEntry =
    !entry || (typeof entry.title === "string" && typeof entry.excerpt === "string" && Boolean(entry.words));
  return URL.canParse(url) && typeof checked === "string" && Array.isArray(links) && soundEntry;
}

function isSoundHeader({ format, state, indexed, skipped }: Header): unknown {
  return (
    [1, 2, FORMAT].includes(format) &&
    Number.isInteger(indexed) &&
    skipped &&
    state &&
    (!state.run || (state.run.concerns && state.run.failed))
  );
}

export function parseHeader(file: string, line: string): Header {
  const header = parseLine<Header>(file, 1, line, (read) => read.format > FORMAT || isSoundHeader(read));
  if (header.format > FORMAT) {
    throw new UserError(
      `${file}: a newer Findling wrote this file (format ${header.format}; this one reads ${FORMAT}). Upgrade Findling.`,
    );
  }
  return { ...header, state: migrateState(header.state), skipped: migrateCounts(header.skipped) };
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
  const header: Header = { format: FORMAT, revision, records: records.length, ...summarise(site) };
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
  return `${[header, { addresses }, ...lines, times].map((line) => JSON.stringify(line)).join("\n")}\n`;
}

export function deserialise(file: string, text: string): { header: Header; records: SiteRecord[] } {
  const [first = "", second = "", ...rest] = text.trimEnd().split("\n");
  const header = parseHeader(file, first);
  const { addresses } = parseLine<{ addresses: string[] }>(
    file,
    2,
    second,
    (line) => Array.isArray(line.addresses) && line.addresses.every((address) => URL.canParse(address)),
  );
  const isFormat1 = header.format === 1;
  const hasTimes = !isFormat1 && rest.at(-1)?.startsWith('{"checked"');
  const lines = hasTimes ? rest.slice(0, -1) : rest;
  const records = lines.map((line, index) => migrateRecord(parseLine<SiteRecord>(file, index + 3, line, () => true)));
  if (records.length !== header.records) {
    throw damaged(file, lines.length + 2, `it holds ${records.length} of ${header.records} records`);
  }
  if (!isFormat1 && !hasTimes) throw damaged(file, lines.length + 2, "its last line is missing");
  const isSound = ({ checked, read }: Times): boolean => Array.isArray(checked) && Array.isArray(read);
  const times = hasTimes ? parseLine<Times>(file, rest.length + 2, rest.at(-1) ?? "", isSound) : undefined;

  const byNumber = isFormat1 ? new Map(addresses.entries()) : numberLinks(addresses);
  for (const [index, record] of records.entries()) {
    const [checked, read] = [times?.checked[index], times?.read[index]];
    if (checked) record.checked = checked;
    if (read) record.read = read === 1 ? checked : read;
    if (!isSoundRecord(record)) throw damaged(file, index + 3, "a field is missing or malformed");
    record.links = record.links.map((number) => byNumber.get(Number(number)) ?? "");
    if (record.links.includes("")) throw damaged(file, index + 3, "a link has no address");
  }
  return { header, records };
}
