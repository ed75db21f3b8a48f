/** Addresses that are not worth a request, as far as their look tells. */
import { ALLOWED, refuse, type Verdict } from "./reasons.ts";

// Endings such as .js, .txt and .xml are missing on purpose: articles are named after node.js and robots.txt too.
const NOT_HTML = new RegExp(
  `\\.(${[
    "jpe?g|png|gif|webp|avif|svgz?|ico|bmp|tiff?|heic|psd|xcf|eps",
    "odg|epub|mobi|ps|csv|ics|vcf|gpx|km[lz]|bib",
    "mp[34]|m4[av]|og[gva]|opus|wav|flac|aac|midi?|avi|mov|mkv|webm|wm[av]|flv|mpe?g|m3u8?|swf",
    "zip|rar|7z|tar|t?gz|bz2|xz|zst|iso|dmg|exe|msi|apk|deb|rpm|jar|bin|torrent",
    "min\\.(css|js)|rss|atom|rdf|woff2?|ttf|otf|eot|wasm",
  ].join("|")})$|[/.](feed|rss|atom|index|sitemap)\\.(xml|json)$`,
  "i",
);

/** Parameters that show a page's content once more, or that act on it. */
const VARIANT_PARAMETER = new RegExp(
  `[?&;](${[
    "(\\w{0,30}(_|%5B))?(sort(_?(by|order|dir|field|key)|ierung|ing)?|order_?by)(%5D)?=",
    "order=(?!\\d+(&|$))",
    "(dir|direction)=(asc|desc)\\b",
    "C=[NMSD][;&]O=",
    "(replytocom|share|like_comment|add-to-cart|add_to_wishlist|ical|outlook-ical|print|printable|oldid|diff|redirect_to|filter_\\w+)=",
    "(action|do|view|tmpl|format)=(edit|history|login|logout|register|print|diff|revisions|raw|component|feed|pdf)(&|$)",
  ].join("|")})`,
  "i",
);
const MACHINERY = /\/(wp-login\.php|xmlrpc\.php|wp-admin\/|wp-json\/|cdn-cgi\/)|\/trackback\/?$|\/comments\/feed\/?$/i;
const MAX_SEGMENTS = 16;
const MAX_REPEATS = 2;
const MAX_PARAMETERS = 8;

const DATE_AT_END = /(?<!\d)[12]\d{3}[/_-](0?[1-9]|1[0-2]|w\d\d?)([/_-]\d\d?)?(\.\w{3,4}|\/)?$/i;
const DATE_PARAMETER =
  /[?&;][^=&]{0,40}(year|jahr|month|monat|week|woche|day|date|datum)(%5D)?=-?\d|=[12]\d{3}(-|%2F|\/)[01]?\d(?!\d)/i;
const CALENDAR_WITH_NUMBER = /[ck]alend[ae]r[^?]{0,40}(\/-?\d+\/?$|\?(.*&)?(?!\w*id=)\w+=-?\d)/i;

function repeatsItself(segments: string[]): boolean {
  const counts = new Map<string, number>();
  return segments.some((segment) => {
    counts.set(segment, (counts.get(segment) ?? 0) + 1);
    return (counts.get(segment) ?? 0) > MAX_REPEATS && !/^\d*$/.test(segment);
  });
}

export function isWorthRequesting({ pathname, search }: URL): Verdict {
  const ending = NOT_HTML.exec(pathname)?.[0];
  if (ending) return refuse("not-html", `the address ends in ${ending}`);
  if (/[?&]attachment_id=/.test(search)) return refuse("archive", "attachment_id");
  const variant =
    VARIANT_PARAMETER.exec(search.replaceAll("[", "%5B").replaceAll("]", "%5D")) ?? MACHINERY.exec(pathname);
  if (variant) return refuse("trap", variant[0]);
  const segments = pathname.split("/");
  if (segments.length > MAX_SEGMENTS || repeatsItself(segments)) return refuse("trap", "the path repeats itself");
  return search.split("&").length > MAX_PARAMETERS ? refuse("trap", "too many parameters") : ALLOWED;
}

/** The address stands for a stretch of time, as a calendar's sheets do. */
export function isDated(address: string): boolean {
  return (
    DATE_AT_END.test(address) ||
    DATE_PARAMETER.test(address) ||
    CALENDAR_WITH_NUMBER.test(address.replace(/^[^/]*/, ""))
  );
}
