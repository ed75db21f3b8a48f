/** Where a link leads, and what that address says about its page: a list, a start page, a file or perhaps a post. */
import { unescape as decodeLeniently } from "node:querystring";
import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { bareHost, pageKey } from "../policy/address.ts";
import { documentTypeOf } from "../policy/documents.ts";
import type { PageDocument } from "./document.ts";
import { remembering } from "./remembering.ts";
import { anyOf } from "./wording.ts";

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

/** The page that a link stands on. */
export type Origin = { url: string; resolve: Resolver };

/** An article can have any of these addresses, so none is proof. */
export type ListAddress =
  /** One tag, category or author. `slug` is its name as the address spells it. */
  | { kind: "term"; slug: string }
  /** All tags, categories or authors. */
  | { kind: "terms" }
  /** The posts of a year or month, or a later page of any list. */
  | { kind: "period" | "numbered" };

const TAXONOMY = anyOf`
  tags? | tagged | labels? | [ck]at[eé]gor(?:y|ies?|ien|ias?|ieen) | cat | schlagw(?:ort|orte|oerter|örter) | stichworte?
  mots?-cl[eé]s? | [eé]tiquettes? | etiquetas? | auth?ors? | autoren | auteurs? | taxonomy/term | series`;
const PAGE_NUMBER = /\/(?:page|seite|pagina)[/:_-]?\d+\/?(?:index\.html?|\.html?)?$|(?<=\/)index[-_]?\d+\.html?$/i;
const PAGE_PARAMETER = /[?&][^=&]{0,40}(?:paged?|seite|start|offset|skip|page_n\d+|updated-max)\]?=(?![01](?:&|$))\d/i;

const TERM_IN_PATH = new RegExp(
  `/${TAXONOMY}[/:](?:[^/]+/){0,2}?([^/]+?)(?:/archives?)?(?:/|/index\\.\\w+|\\.\\w{3,4})?$`,
  "i",
);
const TERM_IN_QUERY = new RegExp(`[?&](?:${TAXONOMY}(?:_?(?:name|id))?=|\\w+=${TAXONOMY}:)([^&]+)`, "i");
const ALL_TERMS = new RegExp(`/${TAXONOMY}(?:/|/index\\.\\w+|\\.\\w{3,4})?$`, "i");
const PERIOD =
  /\/(?:archiv(?:es?)?|(?:19|20)\d\d(?:[/_-]\d\d?){0,2}(?:_archive)?)(?:\/|\/index\.\w+|\.\w{3,4})?$|[?&]m=\d{4,8}$/i;

export function readListAddress(address: string): ListAddress | undefined {
  const [, path = "", query = ""] = /^[^/]*\/\/[^/]*([^?]*)(.*)/s.exec(decodeLeniently(address)) ?? [];
  const firstPage = path.replace(PAGE_NUMBER, "/");
  const inQuery = TERM_IN_QUERY.exec(query)?.[1];
  if (!inQuery && ALL_TERMS.test(firstPage)) return { kind: "terms" };
  const slug = inQuery ?? TERM_IN_PATH.exec(firstPage)?.[1];
  if (slug) return { kind: "term", slug };
  if (firstPage !== path || PAGE_PARAMETER.test(query)) return { kind: "numbered" };
  return PERIOD.test(path + query) ? { kind: "period" } : undefined;
}

/** The root of a host. */
export function isStartAddress(address: string): boolean {
  return /^https?:\/\/[^/]+\/?(?:index\.\w+)?$/.test(address);
}

const NO_PAGE = /^(?:#|javascript:)|\.(?:jpe?g|png|gif|webp|svg|mp[34]|ogg|zip|gz|txt|ics)$/i;
/** Each entry of a forum or guest book has a link too, but that leads to its author. */
const PROFILE = /[/=](?:(?:u|users?|memberlist|benutzer)[/:?&]|(?:user|member|memberlist|profile?)\.php)/i;
/** /category/sport/a-post looks like a list. */
const BELOW_CATEGORY = /\/[ck]ategor\w+\/[^/]+\/[^/]+/;

const describe = remembering((address) => {
  const url = new URL(address);
  const key = `${pageKey(url).replace(/\/$/, "")}/`;
  const list = BELOW_CATEGORY.test(key) ? undefined : readListAddress(address);
  return {
    host: bareHost(url),
    key,
    isNoPost: isStartAddress(address) || (list !== undefined && list.kind !== "period") || PROFILE.test(address),
    isPeriod: list?.kind === "period",
    isDocument: documentTypeOf(url) !== undefined,
  };
});

/** Pictures, recordings and archives get no entry, so what a page calls them is its own. */
export function leadsToNoPage(href: string): boolean {
  return NO_PAGE.test(href);
}

export function isOnSameHost(address: string, other: string): boolean {
  return describe(address).host === describe(other).host;
}

/**
 * The address of a link that can lead to a post of the same host: not to this page, to one further up or to a list.
 * `also` is for a link whose form speaks for a post. Such a one may end in a year too, as /chronik/2024/ does.
 */
export function postAddress(
  href: string | undefined,
  { url, resolve }: Origin,
  also?: "other-host" | "document",
): string | undefined {
  const address = href && !leadsToNoPage(href) ? resolve(href) : undefined;
  if (!address) return undefined;
  const [own, { host, key, isNoPost, isPeriod, isDocument }] = [describe(url), describe(address)];
  if (isNoPost || (isPeriod && !also) || own.key.startsWith(key)) return undefined;
  return (host === own.host || also === "other-host") && (!isDocument || also === "document") ? address : undefined;
}
