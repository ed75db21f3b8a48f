/** The forms of an address. It runs in the browser too. */

const MAX_LENGTH = 2000;

const TRACKING_PARAMETER =
  /^(utm_\w*|mtm_\w+|pk_(campaign|kwd|keyword|source|medium|content|cid|vid)|piwik_\w+|mc_[ce]id|_ga|_gl|_hs(enc|mi)|(fb|g|d|ms|tw|tt|y)cl(k?id)|[gw]braid|gad_\w+|igshid|mkt_tok|srsltid|wt[._]mc(_id)?|xing_share|ref_src)$/i;
const SESSION_PARAMETER =
  /^(phpsessid|jsessionid|aspsessionid\w*|sess(ion)?_?id|oscsid|xtcsid|modsid|force_sid|cfid|cftoken)$/i;
// These names also serve as real keys, so only a value that looks like a token marks a session.
const SESSION_PAIR = /^(sid|s|session)=(?=\D*\d)[0-9a-z]{24,}$/i;
const SESSION_IN_PATH = /;(jsessionid|phpsessid|sid)=[^/;]*/gi;
const INDEX_FILE = /\/index\.html?$/i;

/** Gives equivalent percent-encodings one spelling (RFC 3986 §6.2.2). */
export function normaliseEscapes(text: string): string {
  if (!text.includes("%")) return text;
  return text.replace(/%([0-9a-f]{2})?/gi, (escaped, hex: string | undefined) => {
    if (!hex) return "%25";
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
  });
}

function saysSomething(pair: string): boolean {
  const name = pair.split("=", 1)[0] ?? "";
  return pair !== "" && !TRACKING_PARAMETER.test(name) && !SESSION_PARAMETER.test(name) && !SESSION_PAIR.test(pair);
}

/** Safari 16 and Firefox 115 lack `URL.parse`. */
function parseUrl(href: string, base?: string | URL): URL | undefined {
  try {
    return new URL(href, base);
  } catch {
    return undefined;
  }
}

/** The http(s) address that `href` stands for, without credentials, fragment, tracking parameters and session ids. */
export function normalise(href: string, base?: string | URL): URL | undefined {
  const url = parseUrl(href, base);
  if (!url || (url.protocol !== "http:" && url.protocol !== "https:")) return undefined;
  // Each setter parses the address again, so only those that change something are called.
  if (url.username || url.password) url.username = url.password = "";
  if (url.href.includes("#")) url.hash = "";
  if (url.hostname.endsWith(".")) url.hostname = url.hostname.replace(/(?<=[^.])\.+$/, "");
  if (/[%;]/.test(url.pathname)) url.pathname = normaliseEscapes(url.pathname).replace(SESSION_IN_PATH, "");
  if (url.href.includes("?")) {
    const query = normaliseEscapes(url.search.slice(1)).split("&").filter(saysSomething).join("&");
    url.search = query && `?${query}`;
  }
  return url.href.length <= MAX_LENGTH ? url : undefined;
}

/** An address as a person types or pastes it; https unless it says otherwise. */
export function parseAddress(typed: string): URL | undefined {
  const text = typed.trim().replace(/^[<"'“„‘]|[>"'”“’]$/g, "");
  const hasScheme = /^[a-z][a-z0-9+.-]*:(?!\d+(\/|$))/i.test(text);
  if (!hasScheme && /^(\/(?!\/)|[^/]*@)/.test(text)) return undefined;
  const url = normalise(hasScheme ? text : `https://${text.replace(/^\/\//, "")}`);
  return url && /^(([\w-]+\.)+[\w-]+|localhost|\[[0-9a-f:]+\])$/.test(url.hostname) ? url : undefined;
}

/** The host without `www.`. In "www.de" that is part of the name. */
export function bareHost({ host }: URL): string {
  return host.replace(/^www\.(?=[^/]*\.)/i, "");
}

/** Most servers read several slashes as one. */
function pathOf({ pathname }: URL): string {
  return pathname.includes("//") ? pathname.replace(/\/{2,}/g, "/") : pathname;
}

/** Equal for addresses that are one page: either scheme, with or without `www.` and `index.html`, in any parameter order. */
export function pageKey(url: URL): string {
  const query = url.search && `?${url.search.slice(1).split("&").sort().join("&")}`;
  return bareHost(url) + pathOf(url).replace(INDEX_FILE, "/") + query;
}

/** The address without scheme, `www.` and trailing slash: what a hashed removal is the hash of. */
export function plainAddress(url: URL): string {
  return bareHost(url) + pathOf(url).replace(/\/$/, "") + url.search;
}

/** Host and path of a site, with a trailing slash. */
export function siteKey(url: URL): string {
  return `${bareHost(url)}${pathOf(url).replace(/\/$/, "")}/`;
}

/** A site's key and those of all folders above it, the longest first. */
export function enclosingKeys(key: string): string[] {
  const keys: string[] = [];
  for (let end = key.indexOf("/"); end >= 0; end = key.indexOf("/", end + 1)) keys.push(key.slice(0, end + 1));
  return keys.reverse();
}

/** The keys of all sites that could hold this address, the longest first. */
export function enclosingSiteKeys(url: URL): string[] {
  return enclosingKeys(siteKey(url));
}

export function isWithin(url: URL, site: URL): boolean {
  return siteKey(url).startsWith(siteKey(site));
}

/** The name that a new site's file gets, without `.yaml`. */
export function siteId(url: URL): string {
  return siteKey(url)
    .toLowerCase()
    .split("/")
    .map((part) => part.replace(/[^a-z0-9.-]+/g, "-").replace(/^[-.]+|[-.]+$/g, ""))
    .filter(Boolean)
    .join("_")
    .slice(0, 100);
}

/** `pageKey` for addresses as they are stored. It remembers its answers, since the pages of a site share most links. */
export function pageKeys(): (address: string) => string {
  const keys = new Map<string, string>();
  return (address) => {
    const key = keys.get(address) ?? pageKey(new URL(address));
    keys.set(address, key);
    return key;
  };
}

const LOCAL = /^[^.]*$|^[\d.]+$|^\[|\.(localhost|local|test|invalid|internal|lan|home\.arpa|ddev\.site|lndo\.site)$/;
const EXAMPLE = /(^|\.)(example\.(com|org|net|de)|beispiel\.de)$/;
const TO_FILL_IN = /^((your|my|ihre|deine|meine)-?(domain|site|website|blog|seite|url)(name)?|domain)\.[a-z]+$/;

/** Hosts that a site's template names by mistake: the author's own machine, or a theme's example. */
export function isPlaceholder(url: URL): boolean {
  const host = bareHost(url);
  // The host includes a port, and no public site is served on one.
  return url.port !== "" || LOCAL.test(host) || EXAMPLE.test(host) || TO_FILL_IN.test(host);
}
