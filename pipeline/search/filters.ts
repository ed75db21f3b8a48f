import { folderTerm } from "../analysis/terms.ts";
import type { SiteFacts } from "../index/format.ts";
import type { Index } from "../index/reader.ts";
import type { Filter } from "./query.ts";
import type { SearchRequest } from "./types.ts";

/** Whether a site's pages in a language pass: all, none, or those in the folder of a term. */
type Test = (site: SiteFacts, language: string) => boolean | string;

function placeOf(address: string): { host: string; path: string[] } {
  const text = address.replace(/^(https?:\/\/)?(www\.)?/i, "");
  // The URL parser spells international names and paths the way that they are stored.
  const url = URL.canParse(`http://${text}`) ? new URL(`http://${text}`) : { host: text, pathname: "" };
  return { host: url.host, path: url.pathname.toLowerCase().split("/").filter(Boolean) };
}

function siteTest(value: string): Test {
  const wanted = placeOf(value);
  return (site) => {
    if (site.id.toLowerCase() === value) return true;
    const { host, path } = placeOf(site.url);
    const agrees = path.every((segment, depth) => segment === (wanted.path[depth] ?? segment));
    if (!agrees || !`.${host}`.endsWith(`.${wanted.host}`)) return false;
    return wanted.path.length <= path.length || folderTerm(wanted.path.slice(path.length));
  };
}

function testOf(kind: Filter["kind"], value: string): Test {
  if (kind === "lang") return (_, language) => language === value.split("-")[0];
  return kind === "tag" ? (site) => site.tags.some((tag) => tag.toLowerCase() === value) : siteTest(value);
}

/** A page passes a condition if any of its tests holds, or with `negated` if none does. */
type Condition = { tests: Test[]; negated?: boolean };

/** Filters of one kind are alternatives; everything else has to hold together. */
function conditionsOf(filters: Filter[], { site: id, tag, language }: SearchRequest, sites: SiteFacts[]): Condition[] {
  const testsWhere = (wanted: (filter: Filter) => boolean): Test[] =>
    filters.filter(wanted).map(({ kind, value }) => testOf(kind, value));
  const conditions: Condition[] = [
    ...["site", "lang", "tag"].map((kind) => ({
      tests: testsWhere((filter) => filter.kind === kind && !filter.negated),
    })),
    { tests: testsWhere(({ negated }) => negated), negated: true },
  ];
  // A member's search form gives its address in place of the id.
  if (id)
    conditions.push({
      tests: [sites.some((site) => site.id === id) ? (site) => site.id === id : siteTest(id.toLowerCase())],
    });
  if (tag) conditions.push({ tests: [testOf("tag", tag.toLowerCase())] });
  if (language) conditions.push({ tests: [testOf("lang", language.toLowerCase())] });
  return conditions.filter(({ tests }) => tests.length > 0);
}

async function pagesPassing(index: Index, sites: SiteFacts[], tests: Test[]): Promise<Uint8Array> {
  const passing = new Uint8Array(index.pageCount);
  let first = 0;
  for (const site of sites) {
    for (const [language, count] of site.languages) {
      const end = first + count;
      for (const verdict of tests.map((test) => test(site, language))) {
        if (verdict === true) passing.fill(1, first, end);
        if (typeof verdict !== "string") continue;
        for (const page of (await index.postings(verdict)).pages) if (page >= first && page < end) passing[page] = 1;
      }
      first = end;
    }
  }
  return passing;
}

/** For each page, 1 if it passes the filters of the query and of the request. */
export async function filterPages(index: Index, filters: Filter[], request: SearchRequest): Promise<Uint8Array> {
  const allowed = new Uint8Array(index.pageCount).fill(1);
  if (filters.length === 0 && !request.site && !request.tag && !request.language) return allowed;
  const sites = await index.sites();
  for (const { tests, negated = false } of conditionsOf(filters, request, sites)) {
    const passing = await pagesPassing(index, sites, tests);
    for (let page = 0; page < allowed.length; page++) if (Boolean(passing[page]) === negated) allowed[page] = 0;
  }
  return allowed;
}
