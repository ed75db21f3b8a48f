/**
 * A label is a term that stands for a value of a page, such as its language. Pagefind looks it up like a word, and its
 * list is a `PageSet`. So a filter downloads the pages of the values that it asks for, and nothing about the others.
 */
import type { PublishedPage, PublishedSite } from "../catalog/types.ts";
import { bareHost, siteKey } from "../policy/address.ts";
import { fileNameOf } from "../policy/documents.ts";
import { shortName } from "./files.ts";

/** The beginnings of a list, from the shortest. */
const beginnings = (items: string[]): string[][] => items.map((_, at) => items.slice(0, at + 1));

const foldersOf = (path: string): string[] =>
  beginnings(path.split("/").slice(0, -1).filter(Boolean)).map((segments) => segments.join("/"));

/** "blog.garten.example", "garten.example" and "example". */
const domainsOf = (url: URL): string[] =>
  beginnings(bareHost(url).split(".").reverse()).map((names) => names.reverse().join("."));

/** Each value is declared here alone: the writer indexes what these functions give. Case never matters. */
const SITE_VALUES = {
  id: ({ id }) => [id],
  address: ({ url }) => [siteKey(new URL(url))],
  domain: ({ url }) => domainsOf(new URL(url)),
  folder: ({ url }) => foldersOf(`${new URL(url).pathname}/`),
  tag: ({ tags }) => tags,
} satisfies Record<string, (site: PublishedSite) => string[]>;

const PAGE_VALUES = {
  folder: ({ url }) => foldersOf(new URL(url).pathname),
  language: ({ language }) => [language],
  /** "doc" also stands for "docx", "xls" for "xlsx" and "ppt" for "pptx". */
  type: ({ type, url }) => {
    const name = type && fileNameOf(new URL(url));
    const ending =
      name &&
      url
        .split(`${name}.`)
        .at(-1)
        ?.match(/^[a-z]+/i)?.[0];
    return ending ? [type, ending, ending.slice(0, 3)] : [type ?? "html"];
  },
  /** "2024", "2024-03" and "2024-03-15", so that a few labels cover any span of time. */
  date: ({ date }) => beginnings(date?.split("-") ?? []).map((fields) => fields.join("-")),
} satisfies Record<string, (page: PublishedPage) => string[]>;

export type ValueName = keyof typeof SITE_VALUES | keyof typeof PAGE_VALUES;

/** The values that are offered in place of one that no page has. */
export const OFFERED_VALUES = ["address", "tag", "language", "type"] as const;
export type OfferedValues = Record<(typeof OFFERED_VALUES)[number], string[]>;

/** No word's term begins with this. */
const LABEL_MARK = "#";

export const isLabel = (term: string): boolean => term.startsWith(LABEL_MARK);

/** Short values are spelled out, so that neighbouring dates lie in one part. */
export function labelOf(name: ValueName, value: string): string {
  const lower = value.toLowerCase();
  return `${LABEL_MARK}${name} ${/^[a-z0-9-]{1,10}$/.test(lower) ? lower : ` ${shortName(lower)}`}`;
}

type ValueVisitor = (name: ValueName, value: string) => void;

function forEachValue<Item>(values: Record<string, (item: Item) => string[]>, item: Item, visit: ValueVisitor): void {
  for (const name in values) for (const value of values[name]?.(item) ?? []) visit(name as ValueName, value);
}

export const forEachSiteValue = (site: PublishedSite, visit: ValueVisitor): void =>
  forEachValue(SITE_VALUES, site, visit);
export const forEachPageValue = (page: PublishedPage, visit: ValueVisitor): void =>
  forEachValue(PAGE_VALUES, page, visit);
