/** Which addresses a removal or an exclusion takes for one page. It runs in the browser too. */
import { bareHost } from "./address.ts";

const FOLDER_DOCUMENT = /\/(index|default)\.(s?html?|php\d?|aspx?|jsp|cfm|cgi)$/i;
// A value with digits may be a key, such as the reference number of an advertisement.
const REFERRAL = /^(ref|referr?er|via)=[a-z_.-]*$/i;
// Decoded, these would change how the address is split.
const DECODABLE = /(?:%(?!2[35F]|3F)[0-9A-F]{2})+/gi;

/** Old sites write their addresses in Latin-1. */
function decodeRun(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes.replace(/%(..)/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
}

/** A part of an address as a person reads it: escapes decoded, `+` as a space, and letters composed with their accents. */
export function readable(part: string): string {
  if (!/[%+]|[^ -~]/.test(part)) return part;
  return part
    .replace(DECODABLE, decodeRun)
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
