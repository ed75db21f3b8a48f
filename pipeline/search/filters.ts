import type { SiteFacts } from "./format.ts";
import type { Filter } from "./query.ts";
import type { Index } from "./reader.ts";
import type { SearchRequest } from "./types.ts";

type Test = (site: SiteFacts, language: string) => boolean;

function placeOf(address: string): { host: string; path: string } {
  const [host = "", ...path] = address
    .toLowerCase()
    .replace(/^(https?:\/\/)?(www\.)?/, "")
    .split("/");
  // The URL parser spells an international host name the way that sites are stored.
  const stored = URL.canParse(`http://${host}`) ? new URL(`http://${host}`).host : host;
  return { host: stored, path: `${path.join("/")}/`.replace(/\/+$/, "/").replace(/^\/$/, "") };
}

function testOf({ kind, value }: Filter): Test {
  if (kind === "lang") return (_, language) => language === value.split("-")[0];
  if (kind === "tag") return (site) => site.tags.some((tag) => tag.toLowerCase() === value);
  const wanted = placeOf(value);
  return (site) => {
    if (site.id === value) return true;
    const { host, path } = placeOf(site.url);
    return `.${host}`.endsWith(`.${wanted.host}`) && (path.startsWith(wanted.path) || wanted.path.startsWith(path));
  };
}

/** Filters of one kind are alternatives; everything else has to hold together. */
function testsOf(filters: Filter[], { site: id, tag, language }: SearchRequest): Test[] {
  const tests: Test[] = [];
  for (const kind of ["site", "lang", "tag"]) {
    const any = filters.filter((filter) => filter.kind === kind && !filter.negated).map(testOf);
    if (any.length > 0) tests.push((...page) => any.some((test) => test(...page)));
  }
  for (const test of filters.filter(({ negated }) => negated).map(testOf)) tests.push((...page) => !test(...page));
  if (id) tests.push((site) => site.id === id);
  if (tag) tests.push(testOf({ kind: "tag", value: tag.toLowerCase(), negated: false }));
  if (language) tests.push(testOf({ kind: "lang", value: language.toLowerCase(), negated: false }));
  return tests;
}

/** For each page, 1 if it passes the filters of the query and of the request. */
export async function filterPages(index: Index, filters: Filter[], request: SearchRequest): Promise<Uint8Array> {
  const tests = testsOf(filters, request);
  const allowed = new Uint8Array(index.pageCount);
  if (tests.length === 0) return allowed.fill(1);
  let first = 0;
  for (const site of await index.sites()) {
    for (const [language, pages] of site.languages) {
      if (tests.every((test) => test(site, language))) allowed.fill(1, first, first + pages);
      first += pages;
    }
  }
  return allowed;
}
