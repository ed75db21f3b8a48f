/** Addresses within the search site, and those of listed pages as they are shown. Runs in the browser too. */
import { toUnicode } from "punycode/punycode.es6.js";

export function sitePath(id: string): string {
  return `sites/${encodeURIComponent(id)}/`;
}

/** Only http and https become links. */
export function safeHref(url: string): string | undefined {
  return /^https?:\/\//i.test(url) ? url : undefined;
}

// Invisible characters, and those that turn the direction of writing, could disguise an address.
const LETTERS = /^[\p{L}\p{N}\p{M}-]+$/u;

function asLetters(encoded: string, decode: (text: string) => string): string {
  try {
    const text = decode(encoded);
    return LETTERS.test(text) ? text : encoded;
  } catch {
    return encoded;
  }
}

/** Without scheme and trailing slash, and with letters in place of escapes and of `xn--`. */
export function readableAddress(url: string): string {
  return url
    .replace(/^https?:\/\/|\/$/g, "")
    .replace(/^[^/]+/, (host) => host.replace(/\bxn--[\w-]+/g, (label) => asLetters(label, toUnicode)))
    .replace(/(%[89a-f][0-9a-f])+/gi, (escaped) => asLetters(escaped, decodeURIComponent));
}

/** What an address adds to the site's name beside it. A site without a name is called by its address, so that part goes. */
export function addressBeside(name: string, url: string): string {
  const address = readableAddress(url);
  const bare = address.replace(/^www\./, "");
  const repeated = name.toLowerCase().replace(/^www\./, "");
  return `${bare.toLowerCase()}/`.startsWith(`${repeated}/`) ? bare.slice(repeated.length) : address;
}

/** Stands in for a logo. */
export function initialOf(name: string): string {
  return /[\p{L}\p{N}]/u.exec(name)?.[0] ?? "";
}

/** The exclusion pattern that covers this one page. */
export function exactPattern({ pathname, search }: URL): string {
  return `${(pathname + search).replaceAll("*", "%2A").replaceAll("$", "%24")}$`;
}
