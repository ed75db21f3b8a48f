import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import type { PageDocument } from "./document.ts";
import { remembering } from "./remembering.ts";

/** The absolute http(s) address, without fragment, that a browser would ask for. */
export type Resolver = (href: string | undefined) => string | undefined;

const BEYOND_ASCII = /[^\0-\x7f]+/g;

function withoutFragment(href: string): string {
  const hash = href.indexOf("#");
  return hash < 0 ? href : href.slice(0, hash);
}

/** URL standard §4.4: the query is sent in the page's encoding, and the path always in UTF-8. */
function encodeQuery(href: string, encoding: string): string {
  const query = href.indexOf("?");
  if (query < 0 || /^(?:utf-|replacement)/i.test(encoding)) return href;
  const encode = (letters: string): string => percentEncodeAfterEncoding(encoding, letters, "");
  return href.slice(0, query) + href.slice(query).replace(BEYOND_ASCII, encode);
}

function webAddress(href: string, base?: string): string | undefined {
  const address = URL.parse(href, base)?.href;
  return address?.startsWith("https://") || address?.startsWith("http://") ? address : undefined;
}

const absoluteAddress = remembering(webAddress);

export function resolverOf({ all, encoding }: PageDocument, url: string): Resolver {
  const stated = all("base").find(({ attribs }) => attribs.href !== undefined)?.attribs.href;
  const base = (stated && webAddress(stated, url)) || url;
  const origin = URL.parse(base)?.origin;
  return (written) => {
    if (written === undefined) return undefined;
    const href = encodeQuery(withoutFragment(written), encoding);
    if (/^https?:\/\//.test(href)) return absoluteAddress(href);
    return /^\/\w/.test(href) ? absoluteAddress(origin + href) : webAddress(href, base);
  };
}
