/** Field types for the files that people write. YAML gives every value as text; the field decides what it means. */
import { z } from "zod";
import { parseAddress } from "../policy/address.ts";

const INVISIBLE = /[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069\ufeff]/gu;
const BOOLEANS: Record<string, boolean> = { true: true, yes: true, on: true, ja: true };
for (const word of ["false", "no", "off", "nein"]) BOOLEANS[word] = false;

function fromText<T extends z.ZodType>(convert: (text: string) => unknown, schema: T): z.ZodPreprocess<T> {
  return z.preprocess((value) => (typeof value === "string" ? convert(value.trim()) : value), schema);
}

function oneLine(value: string): string {
  return value.replace(/\s+/g, " ").replace(INVISIBLE, "").normalize("NFC").trim();
}

function limited(maxLength: number): z.ZodString {
  return z
    .string("must be text")
    .min(1, "must not be empty")
    .max(maxLength, `must have at most ${maxLength} characters`);
}

export function text(maxLength: number): z.ZodPreprocess<z.ZodString> {
  return fromText(oneLine, limited(maxLength));
}

/** Text that keeps its line breaks. */
export function lines(maxLength: number): z.ZodPreprocess<z.ZodString> {
  return fromText((value) => value.split("\n").map(oneLine).filter(Boolean).join("\n"), limited(maxLength));
}

export function matching(pattern: RegExp, expected: string): z.ZodPreprocess<z.ZodString> {
  return fromText((value) => value, z.string(`must be ${expected}`).regex(pattern, `must be ${expected}`));
}

export function wholeNumber(min: number, max: number, expected?: string): z.ZodPreprocess<z.ZodInt> {
  const error = `must be ${expected ?? `a whole number from ${min} to ${max}, in digits only`}`;
  return fromText(
    (value) => (/^\d+$/.test(value) ? Number(value) : value),
    z.int(error).min(min, error).max(max, error),
  );
}

export const githubId = wholeNumber(1, Number.MAX_SAFE_INTEGER, "a numeric GitHub id, not a user name");

export const day = fromText((value) => value, z.iso.date("must be a day, written as 2027-01-31"));

export const flag = fromText((value) => BOOLEANS[value.toLowerCase()] ?? value, z.boolean("must be true or false"));

/** A list; a single value, or several on a line with `separator` between them, counts as one. */
export function list<T extends z.ZodType>(
  item: T,
  maxItems: number,
  separator = /\s*[,;]\s*/,
): z.ZodPreprocess<z.ZodArray<T>> {
  return fromText(
    (value) => value.split(separator).filter(Boolean),
    z.array(item, "must be a list, such as [one, two]").max(maxItems, `must have at most ${maxItems} items`),
  );
}

/** A web address, normalised. `shape` adjusts it in place, or returns what is wrong with it. */
export function address(shape: (url: URL) => string | undefined = () => undefined): z.ZodType<string, string> {
  const expected = "must be a web address, such as https://garten.example/";
  return z.string(expected).transform((typed, context) => {
    const url = parseAddress(typed);
    const message = url ? shape(url) : expected;
    if (message) context.addIssue({ code: "custom", message, input: typed });
    return url?.href ?? typed;
  });
}

export function asFolder(url: URL): string | undefined {
  url.pathname = url.pathname.replace(/\/(index|default)\.\w{3,5}$/i, "/");
  if (url.search || /\.(s?html?|php\d?|aspx?|jsp|cfm|pdf|xml)$/i.test(url.pathname)) {
    return `must be a host or a folder, such as ${url.origin}/, and not a single page`;
  }
  url.pathname = `${url.pathname}/`.replace(/\/{2,}/g, "/");
  return undefined;
}

/** Port 80 and 443 are the only ones that the crawler connects to. */
export function asSite(url: URL): string | undefined {
  return url.port ? "must not name a port, since only ports 80 and 443 are crawled" : asFolder(url);
}
