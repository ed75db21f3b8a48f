/** One address that the operator wants listed, as a list or an argument gives it. */
import { parseAddress } from "../../policy/address.ts";
import { cutExcerpt } from "../../policy/excerpt.ts";
import { SHOW } from "../../policy/limits.ts";
import { type Problem, quote } from "../../registry/problems.ts";
import { siteSchema } from "../../registry/schemas.ts";

export type Row = {
  line?: number;
  address: string;
  name?: string;
  description?: string;
  tags?: string[];
  /** What the list says that the address is. Otherwise it may be any page of the site. */
  kind?: "home" | "feed";
};

/** `problems` are what could not be read; `passedOver` are rows that name no site. */
export type Rows = { rows: Row[]; problems: LineNote[]; passedOver: LineNote[] };
export type LineNote = Omit<Problem, "file">;

export type Wish = Pick<Row, "name" | "description" | "kind"> & {
  typed: string;
  url: URL;
  hasScheme: boolean;
  tags: string[];
};

const NAME_LENGTH = 100;
const MAX_TAGS = 20;
const NAMED_HOST = /\.([a-z]{2,}|xn--[\w-]+)$/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const SCHEME = /^\W?https?:/i;
// As in "St.Marien" and "Dr.Meier". Of a domain, people capitalise at most a well-known ending.
const ABBREVIATED_NAME = /^(?![Ww]{3}\.)[^/:]*\.(?!(De|At|Ch|Eu|Com|Org|Net|Info)$)\p{Lu}\p{Ll}+$/u;
const PHONE_NUMBER = /(?<![\p{L}\p{N}])[+0]\d[\d ()/–-]{5,}\d/u;

export function noRows(): Rows {
  return { rows: [], problems: [], passedOver: [] };
}

export function refusedList(message: string, line?: number): Rows {
  return { ...noRows(), problems: [{ line, message }] };
}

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

/** Why a name or description must not be published. */
function faultOf(text: string): string | undefined {
  if (holdsContact(text)) return "holds an @ or a phone number";
  return text.includes("\ufffd") ? "has damaged characters" : undefined;
}

/** The row without the names, descriptions and tags that cannot be used. `note` is told of each; a tag may belong to many rows. */
export function withUsableFields(row: Row, note: (message: string, isOfRow?: true) => void): Row {
  function usable(field: "name" | "description"): string | undefined {
    const fault = faultOf(row[field] ?? "");
    if (fault) note(`the ${field} ${fault}, and is left out.`, true);
    return fault ? undefined : row[field];
  }
  const tags = (row.tags ?? []).filter((tag) => {
    const [issue] = siteSchema.shape.tags.safeParse([tag]).error?.issues ?? [];
    if (issue) note(`${quote(tag)} is left out: a tag ${issue.message}.`);
    return !issue;
  });
  return { ...row, name: usable("name"), description: usable("description"), tags };
}

/** As many distinct tags as a site may have. */
export function joinTags(...lists: string[][]): string[] {
  return [...new Set(lists.flat())].slice(0, MAX_TAGS);
}

/** The wish, or what is wrong with the row. */
export function wishOf({ address, name = "", description = "", tags = [], kind }: Row): Wish | string {
  const [typed, url] = [address.trim(), webAddress(address)];
  if (!url && typed.split(/\s/).some(webAddress)) {
    return `${quote(address)} holds more than a web address. Delete the rest, or write a space within an address as %20.`;
  }
  if (!url) return `${quote(address)} is not a web address, such as garten.example or https://garten.example/.`;
  const { data, error } = siteSchema.safeParse({
    url: url.origin,
    // Feed readers keep whole mottoes as titles.
    name: cutExcerpt(name.trim(), NAME_LENGTH) || undefined,
    description: cutExcerpt(description.trim(), SHOW.ownerExcerptLength) || undefined,
    tags: joinTags(tags),
  });
  if (!data) {
    return error.issues.map(({ path, message }) => `${quote(address)}: "${String(path[0])}" ${message}.`).join(" ");
  }
  return {
    typed,
    url,
    hasScheme: SCHEME.test(typed),
    kind,
    name: data.name,
    description: data.description,
    tags: data.tags,
  };
}

export function splitTags(text: string): string[] {
  return text
    .split(/[,;|\n]/)
    .map((tag) => tag.trim())
    .filter(Boolean);
}
