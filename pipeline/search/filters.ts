/** Turns the filters of a query and of a request into the set of pages that pass them. */
import { distance } from "fastest-levenshtein";
import { parseJson } from "../index/bytes.ts";
import { DATA_FILE } from "../index/files.ts";
import type { OfferedValues } from "../index/labels.ts";
import { intersection, type PageSet, union, without } from "../index/page-set.ts";
import type { Index } from "../index/reader.ts";
import { bareHost, parseAddress, siteKey } from "../policy/address.ts";
import type { Filter, Query } from "./query.ts";
import type { SearchAnswer, SearchRequest } from "./types.ts";

// `after:` and `before:`, from the labels of years, months and days.

type Day = { year: number; month: number; day: number };

const ISO_DATE = /^(?<year>\d{4})(?:[-/](?<month>\d\d?)(?:[-/](?<day>\d\d?))?)?$/;
const GERMAN_DATE = /^(?:(?<day>\d\d?)\.)?(?<month>\d\d?)\.(?<year>\d{4})$/;

/** The first day of a year, month or day as people type it: 2024, 2024-03, 2024-03-15, 3.2024 or 15.3.2024. */
function firstDayOf(typed: string): Day | undefined {
  const fields = (ISO_DATE.exec(typed) ?? GERMAN_DATE.exec(typed))?.groups;
  const [year, month, day] = [Number(fields?.year), Number(fields?.month ?? 1), Number(fields?.day ?? 1)];
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 && fields ? { year, month, day } : undefined;
}

const numbers = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);
const dateText = (...fields: number[]): string => fields.map((field) => `${field}`.padStart(2, "0")).join("-");

/** The pages of the named period or later, or those from before it. Neither holds a page without a date. */
async function pagesByDate(index: Index, side: "after" | "before", typed: string): Promise<PageSet> {
  const [first, years] = [firstDayOf(typed), index.manifest.years];
  if (!first || !years) return [];
  const { year, month, day } = first;
  const pagesOf = async (dates: string[]): Promise<PageSet> =>
    union(await Promise.all(dates.map((date) => index.pagesWith("date", date))));
  const yearsWhere = (isWanted: (other: number) => boolean): string[] =>
    numbers(...years)
      .filter(isWanted)
      .map(String);

  const earlierInYear = [
    ...numbers(1, month - 1).map((other) => dateText(year, other)),
    ...numbers(1, day - 1).map((other) => dateText(year, month, other)),
  ];
  if (side === "before") return pagesOf([...yearsWhere((other) => other < year), ...earlierInYear]);
  return without(...(await Promise.all([pagesOf(yearsWhere((other) => other >= year)), pagesOf(earlierInYear)])));
}

type Select = (index: Index, typed: string) => Promise<PageSet>;

/** A domain with all its subdomains, or one folder there. "de" is a domain too. */
async function pagesBelow(index: Index, typed: string): Promise<PageSet> {
  const url = parseAddress(typed);
  if (!url) return index.pagesWith("domain", typed.replace(/^\./, ""));
  const folder = siteKey(url).split("/").slice(1, -1).join("/");
  const inDomain = index.pagesWith("domain", bareHost(url));
  return folder ? intersection(await Promise.all([inDomain, index.pagesWith("folder", folder)])) : inDomain;
}

const OPERATORS = {
  site: async (index, typed) => union(await Promise.all([index.pagesWith("id", typed), pagesBelow(index, typed)])),
  lang: (index, typed) => index.pagesWith("language", typed.split("-")[0] ?? ""),
  tag: (index, typed) => index.pagesWith("tag", typed),
  filetype: (index, typed) => index.pagesWith("type", typed.replace(/^\./, "")),
  after: (index, typed) => pagesByDate(index, "after", typed),
  before: (index, typed) => pagesByDate(index, "before", typed),
} satisfies Record<string, Select>;

/** A listed site alone, by its id or its address. Anything else is read as `site:` would read it. */
async function pagesOfSite(index: Index, typed: string): Promise<PageSet> {
  const url = parseAddress(typed);
  const readings = await Promise.all([
    index.pagesWith("id", typed),
    url ? index.pagesWith("address", siteKey(new URL(url.pathname.replace(/\/index\.\w+$/i, "/"), url))) : [],
    pagesBelow(index, typed),
  ]);
  return readings.find((pages) => pages.length > 0) ?? [];
}

/** Filters of one kind are alternatives; everything else has to hold together. */
export async function filterPages(index: Index, filters: Filter[], request: SearchRequest): Promise<PageSet> {
  const anyOf = async (chosen: Filter[]): Promise<PageSet> =>
    union(await Promise.all(chosen.map(({ kind, value }) => OPERATORS[kind](index, value))));
  const wanted = filters.filter(({ negated }) => !negated);
  const kinds = [...new Set(wanted.map(({ kind }) => kind))];
  const { site, tag, language, after } = request;

  const [unwanted, ...conditions] = await Promise.all([
    anyOf(filters.filter(({ negated }) => negated)),
    ...kinds.map((kind) => anyOf(wanted.filter((filter) => filter.kind === kind))),
    ...(site ? [pagesOfSite(index, site)] : []),
    ...(tag ? [OPERATORS.tag(index, tag)] : []),
    ...(language ? [OPERATORS.lang(index, language)] : []),
    ...(after ? [OPERATORS.after(index, after)] : []),
  ]);
  return without(intersection([[0, index.pageCount], ...conditions]), unwanted);
}

export function isNarrowed(filters: Filter[], { site, tag, language, after }: SearchRequest): boolean {
  return Boolean(site || tag || language || after) || filters.length > 0;
}

const VALUES_OF = { site: "address", lang: "language", tag: "tag", filetype: "type" } as const;
const MAX_OFFERS = 3;

/** Values that hold the typed one come first. */
async function nearestValues(index: Index, { kind, value }: Filter): Promise<string[]> {
  if (kind === "after" || kind === "before")
    return [`${value.match(/\d{4}/)?.[0] ?? index.manifest.years?.[1] ?? ""}`].filter(Boolean);
  const values = (await index.file(DATA_FILE.filterValues, parseJson<OfferedValues>))[VALUES_OF[kind]];
  const all = new Set(values.map((other) => other.toLowerCase().replace(/\/$/, "")));
  const near = Array.from(all, (other) => ({ other, edits: other.includes(value) ? 0 : distance(value, other) }));
  return near
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MAX_OFFERS)
    .map(({ other }) => other);
}

/** The filters with a value that no page has, or with a date that cannot be read. */
export async function unknownFilters(index: Index, { text, filters }: Query): Promise<SearchAnswer["unknownFilters"]> {
  const unknown = filters.map(async (filter) => {
    const { kind, value, negated, written } = filter;
    const isKnown = kind in VALUES_OF ? (await OPERATORS[kind](index, value)).length > 0 : firstDayOf(value);
    if (isKnown) return [];
    const offers = (await nearestValues(index, filter)).map((other) => {
      const offer = `${negated ? "-" : ""}${kind}:${other.includes(" ") ? `"${other}"` : other}`;
      return { filter: offer, query: text.replace(written, () => offer) };
    });
    return { filter: written, offers };
  });
  return (await Promise.all(unknown)).flat();
}
