/** Turns the filters of a query and of a request into the set of pages that pass them. */
import { intersection, type PageSet, union, without } from "../index/page-set.ts";
import type { Index } from "../index/reader.ts";
import { bareHost, parseAddress, siteKey } from "../policy/address.ts";
import { pagesByDate } from "./date-filter.ts";
import type { Filter } from "./query.ts";
import type { SearchRequest } from "./types.ts";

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
  filetype: (index, typed) => index.pagesWith("type", typed),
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
  return Boolean(site || tag || language || after) || filters.some(({ negated }) => !negated);
}
