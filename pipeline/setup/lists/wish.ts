/** One address that the operator wants listed, as a list or an argument gives it. */
import { parseAddress } from "../../policy/address.ts";
import { cutExcerpt } from "../../policy/excerpt.ts";
import { type Problem, quote } from "../../registry/problems.ts";
import { siteSchema } from "../../registry/schemas.ts";

export type Row = {
  line?: number;
  address: string;
  name?: string;
  tags?: string[];
  /** What the list says that the address is. Otherwise it may be any page of the site. */
  kind?: "home" | "feed";
};

/** `problems` stop the whole list; `passedOver` are rows that name no site. */
export type Rows = { rows: Row[]; problems: LineNote[]; passedOver: LineNote[] };
export type LineNote = Omit<Problem, "file">;

export type Wish = Pick<Row, "name" | "kind"> & { typed: string; url: URL; hasScheme: boolean; tags: string[] };

const NAME_LENGTH = 100;
const NAMED_HOST = /\.([a-z]{2,}|xn--[\w-]+)$/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const SCHEME = /^\W?https?:/i;
// As in "St.Marien" and "Dr.Meier". Of a domain, people capitalise at most a well-known ending.
const ABBREVIATED_NAME = /^(?![Ww]{3}\.)[^/:]*\.(?!(De|At|Ch|Eu|Com|Org|Net|Info)$)\p{Lu}\p{Ll}+$/u;
const PHONE_NUMBER = /(?<![\p{L}\p{N}])[+0]\d[\d ()/–-]{5,}\d/u;

/** Stricter than a browser, since "e.V." and "12.50" must not pass for hosts, nor a remark for part of a path. */
export function webAddress(typed: string): URL | undefined {
  const text = typed.replace(INVISIBLE, "").trim();
  const url = /\s|[,;]https?:/i.test(text) || ABBREVIATED_NAME.test(text) ? undefined : parseAddress(text);
  return url && (NAMED_HOST.test(url.hostname) || SCHEME.test(text)) ? url : undefined;
}

/** An e-mail address or a phone number, which must not get into a site's public name. */
export function holdsContact(text: string): boolean {
  return text.includes("@") || PHONE_NUMBER.test(text);
}

/** The wish, or what is wrong with the row. */
export function wishOf({ address, name, tags = [], kind }: Row): Wish | string {
  const url = webAddress(address);
  if (!url && address.trim().split(/\s/).some(webAddress)) {
    return `${quote(address)} holds more than a web address. Delete the rest, or write a space within an address as %20.`;
  }
  if (!url) return `${quote(address)} is not a web address, such as garten.example or https://garten.example/.`;
  // Feed readers keep whole mottoes as titles.
  const fields = { url: url.origin, name: cutExcerpt(name?.trim() ?? "", NAME_LENGTH) || undefined, tags };
  const { data, error } = siteSchema.safeParse(fields);
  if (data)
    return {
      typed: address.trim(),
      url,
      hasScheme: SCHEME.test(address.trim()),
      kind,
      name: data.name,
      tags: data.tags,
    };
  return error.issues.map(({ path, message }) => `${quote(address)}: "${String(path[0])}" ${message}.`).join(" ");
}

export function splitTags(text: string): string[] {
  return text
    .split(/[,;|\n]/)
    .map((tag) => tag.trim())
    .filter(Boolean);
}
