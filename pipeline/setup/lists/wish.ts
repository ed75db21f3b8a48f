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

/** Stricter than a browser, since "e.V." and "12.50" must not pass for hosts. */
export function webAddress(typed: string): URL | undefined {
  const text = typed.replace(INVISIBLE, "").trim();
  const isSeveral = /\s/.test(text) && (!SCHEME.test(text) || /\s(https?:|www\.)/i.test(text));
  const url = isSeveral || /[,;]https?:/i.test(text) ? undefined : parseAddress(text);
  return url && (NAMED_HOST.test(url.hostname) || SCHEME.test(text)) ? url : undefined;
}

/** The wish, or what is wrong with the row. */
export function wishOf({ address, name, tags = [], kind }: Row): Wish | string {
  const url = webAddress(address);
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
