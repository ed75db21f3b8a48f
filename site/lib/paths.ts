/** Addresses within the search site, and those of listed pages as they are shown. Runs in the browser too. */

type Installation = { url: string; languages: string[] };

/** The path of the search page in a language. The first language is at the root. */
export function homePath({ url, languages }: Installation, language: string): string {
  return new URL(url).pathname + (language === languages[0] ? "" : `${language}/`);
}

export function sitePath(id: string): string {
  return `sites/${encodeURIComponent(id)}/`;
}

export function listingPath(id: string): string {
  return `${sitePath(id)}listing.json`;
}

/** Only http and https become links. */
export function safeHref(url: string): string | undefined {
  return /^https?:\/\//i.test(url) ? url : undefined;
}

/** Without scheme and trailing slash, and with letters in place of their escapes. */
export function readableAddress(url: string): string {
  const plain = url.replace(/^https?:\/\/|\/$/g, "");
  return plain.replace(/(%[89a-f][0-9a-f])+/gi, (escaped) => {
    try {
      const text = decodeURIComponent(escaped);
      // Invisible characters, and those that turn the direction of writing, could disguise an address.
      return /^[\p{L}\p{N}\p{M}]+$/u.test(text) ? text : escaped;
    } catch {
      return escaped;
    }
  });
}

/** Stands in for a logo. */
export function initialOf(name: string): string {
  return /[\p{L}\p{N}]/u.exec(name)?.[0] ?? "";
}

/** The exclusion pattern that covers this one page. */
export function exactPattern({ pathname, search }: URL): string {
  return `${(pathname + search).replaceAll("*", "%2A").replaceAll("$", "%24")}$`;
}
