/**
 * A site's file: a summary line, a line with every linked address, then a record per line, sorted by address.
 * A record gives its links as positions in the second line, since most pages of a site share most of theirs.
 */
import { UserError } from "../errors.ts";
import { addCount, type SkipCounts } from "../policy/reasons.ts";
import type { SiteSummary, StoredSite, Visit } from "./types.ts";

export const FORMAT = 1;

export type Header = SiteSummary & {
  format: number;
  /** Names this writing of the file. A journal counts only beside the revision that it continues. */
  revision: string;
  records: number;
};

export function damaged(file: string, line: number, cause: string): UserError {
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

export function isSoundVisit({ url, checked, links, entry }: Visit): boolean {
  const soundEntry =
    !entry || (typeof entry.title === "string" && typeof entry.excerpt === "string" && Boolean(entry.words));
  return URL.canParse(url) && typeof checked === "string" && Array.isArray(links) && soundEntry;
}

function isSoundHeader({ format, state, indexed, skipped }: Header): unknown {
  return (
    format === FORMAT &&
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
  return header;
}

export function summarise({ state, visits }: StoredSite): SiteSummary {
  const skipped: SkipCounts = { ...state.unrecorded };
  let indexed = 0;
  for (const visit of visits) {
    if (visit.entry) indexed++;
    else if (visit.skipped && !visit.listing) addCount(skipped, visit.skipped);
  }
  return { state, indexed, skipped };
}

export function serialise(site: StoredSite, revision: string): string {
  const visits = site.visits.toSorted((a, b) => (a.url < b.url ? -1 : 1));
  const linked = new Set<string>();
  for (const { links } of visits) for (const link of links) linked.add(link);
  const addresses = [...linked].sort();
  const positions = new Map(addresses.map((address, position) => [address, position]));
  const header: Header = { format: FORMAT, revision, records: visits.length, ...summarise(site) };
  const records = visits.map((visit) => ({ ...visit, links: visit.links.map((link) => positions.get(link)) }));
  return `${[header, { addresses }, ...records].map((line) => JSON.stringify(line)).join("\n")}\n`;
}

export function deserialise(file: string, text: string): { header: Header; visits: Visit[] } {
  const [first = "", second = "", ...lines] = text.trimEnd().split("\n");
  const header = parseHeader(file, first);
  const { addresses } = parseLine<{ addresses: string[] }>(
    file,
    2,
    second,
    (line) => Array.isArray(line.addresses) && line.addresses.every((address) => URL.canParse(address)),
  );
  const visits = lines.map((line, index) => {
    const visit = parseLine<Visit>(file, index + 3, line, isSoundVisit);
    visit.links = visit.links.map((position) => addresses[Number(position)] ?? "");
    if (visit.links.includes("")) throw damaged(file, index + 3, "a link has no address");
    return visit;
  });
  if (visits.length !== header.records) {
    throw damaged(file, lines.length + 2, `it holds ${visits.length} of ${header.records} records`);
  }
  return { header, visits };
}
