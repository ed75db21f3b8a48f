/** What the readers of all formats return, and what counts as an address in a list. */
import { parseAddress } from "../../policy/address.ts";

export type Row = {
  line?: number;
  address: string;
  name?: string;
  description?: string;
  tags?: string[];
  /** What the list says that the address is. Otherwise it may be any page of the site. */
  kind?: "home" | "feed";
};

/** A `problem` is something that could not be read. A `note` says what was left out on purpose. */
export type Remark = { line?: number; problem: string } | { line?: number; note: string };
export type Rows = (Row | Remark)[];

const NAMED_HOST = /\.([a-z]{2,}|xn--[\w-]+)$/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
// As in "St.Marien" and "Dr.Meier". Of a domain, people capitalise at most a well-known ending.
const ABBREVIATED_NAME = /^(?![Ww]{3}\.)[^/:]*\.(?!(De|At|Ch|Eu|Com|Org|Net|Info)$)\p{Lu}\p{Ll}+$/u;
const PHONE_NUMBER = /(?<![\p{L}\p{N}])[+0]\d[\d ()/–-]{5,}\d/u;

export const hasScheme = (typed: string): boolean => /^\W?https?:/i.test(typed);

/** Stricter than a browser, since "e.V." and "12.50" must not pass for hosts, nor a remark for part of a path. */
export function webAddress(typed: string): URL | undefined {
  const text = typed.replace(INVISIBLE, "").trim();
  const url = /\s|[,;]https?:/i.test(text) || ABBREVIATED_NAME.test(text) ? undefined : parseAddress(text);
  return url && (NAMED_HOST.test(url.hostname) || hasScheme(text)) ? url : undefined;
}

/** An e-mail address or a phone number, which must not get into a site's public name. */
export function holdsContact(text: string): boolean {
  return text.includes("@") || PHONE_NUMBER.test(text);
}

export function splitTags(text: string): string[] {
  return text.split(/[,;|\n]/).flatMap((tag) => tag.trim() || []);
}
