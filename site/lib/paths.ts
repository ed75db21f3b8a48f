/** Addresses within the search site, and those of listed pages as they are shown. Runs in the browser too. */

export function sitePath(id: string): string {
  return `sites/${encodeURIComponent(id)}/`;
}

export function detailsPath(id: string): string {
  return `${sitePath(id)}details.json`;
}

export const listingPath = detailsPath;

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
