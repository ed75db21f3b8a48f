/** Whether two addresses are one page: by their spelling, and by the likeness of what they say. It runs in the browser too. */
import { bareHost } from "./address.ts";
import { unescaped } from "./address-words.ts";
import { hashText } from "./fnv.ts";

const FOLDER_DOCUMENT = /\/(index|default)\.(s?html?|php\d?|aspx?|jsp|cfm|cgi)$/i;
// A value with digits may be a key, such as the reference number of an advertisement.
const REFERRAL = /^(ref|referr?er|via)=[a-z_.-]*$/i;
// Decoded, these would change how the address is split.
const DECODABLE = /(?:%(?!2[35F]|3F)[0-9A-F]{2})+/gi;

/** A part of an address as a person reads it: escapes decoded, `+` as a space, and letters composed with their accents. */
export function readable(part: string): string {
  if (!/[%+]|[^ -~]/.test(part)) return part;
  return part
    .replace(DECODABLE, unescaped)
    .replace(/%[23]f/g, (escaped) => escaped.toUpperCase())
    .replaceAll("+", " ")
    .normalize("NFC");
}

/** The readable path without its folder's index file, and the query in one order and without a note of the referrer. */
export function essentialParts({ pathname, search }: URL): { path: string; query: string } {
  const pairs = search
    .slice(1)
    .split("&")
    .filter((pair) => pair !== "" && !REFERRAL.test(pair));
  return {
    path: readable(pathname.replace(/\/{2,}/g, "/")).replace(FOLDER_DOCUMENT, "/"),
    query: pairs.length > 0 ? `?${pairs.map(readable).sort().join("&")}` : "",
  };
}

/** Escapes what a browser does, and `*`, which in a removal's hash stands for a whole site. */
function escaped(text: string): string {
  return text.replace(/[^!-~]|["<>*]/gu, (sign) => (sign === "*" ? "%2A" : encodeURIComponent(sign)));
}

/** Equal for all spellings of a page's address. For a plain address it is the address without scheme, `www.` and trailing slash. */
export function samePageKey(url: URL): string {
  const { path, query } = essentialParts(url);
  return bareHost(url) + escaped(path.replace(/\/$/, "") + query);
}

/** Equal for all spellings of a folder's address. It ends with a slash. */
export function sameFolderKey(url: URL): string {
  return `${bareHost(url)}${escaped(essentialParts(url).path.replace(/\/$/, ""))}/`;
}

/** What is kept of a page's words once they are erased: their number, and a sample as numbers that many words share. */
export type Sketch = { size: number; sample: number[] };

/** From which likeness a page counts as a variant of another, as a former copy that was only edited, or as on its subject. */
export const LIKENESS = { variant: 0.5, editedCopy: 0.4, sameSubject: 0.25 } as const;

const SAMPLE_SIZE = 48;
const MIN_TEMPLATE_PAGES = 3;

/** How many numbers there are for a page's words: enough that few words of another page match by chance. */
function rangeFor(size: number): number {
  let range = 4096;
  while (range < 32 * size) range *= 2;
  return range;
}

const ascending = (a: number, b: number): number => a - b;

export function sketchOf(words: Set<string>): Sketch {
  const hashes = Array.from(words, hashText).sort(ascending).slice(0, SAMPLE_SIZE);
  return { size: words.size, sample: [...new Set(hashes.map((hash) => hash % rangeFor(words.size)))].sort(ascending) };
}

function countShared(words: Set<string>, other: Set<string> | Sketch): number {
  if (other instanceof Set) return [...words].filter((word) => other.has(word)).length;
  const numbers = new Set(Array.from(words, (word) => hashText(word) % rangeFor(other.size)));
  const share = other.sample.filter((number) => numbers.has(number)).length / other.sample.length;
  return Math.min(share * other.size, words.size);
}

/** From 0 to 1: the cosine of two pages' distinct words. It is an estimate where one is known by its sketch. */
export function likeness(words: Set<string>, other: Set<string> | Sketch): number {
  if (words.size === 0 || other.size === 0) return Number(words.size === other.size);
  return countShared(words, other) / Math.sqrt(words.size * other.size);
}

/** Returns what takes the site's template out of a page's words. Words that most pages have make no two of them alike. */
export function withoutTemplateOf(pages: Set<string>[]): (words: Set<string>) => Set<string> {
  const counts = new Map<string, number>();
  for (const words of pages) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const needed = Math.max(MIN_TEMPLATE_PAGES, Math.floor(pages.length / 2) + 1);
  const template = new Set([...counts.keys()].filter((word) => (counts.get(word) ?? 0) >= needed));
  return (words) => new Set([...words].filter((word) => !template.has(word)));
}
