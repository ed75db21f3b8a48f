/** What a page asks of crawlers, in meta tags and HTTP headers. Where they disagree, the most restrictive wins. */
import { ALLOWED, refuse, type Verdict } from "./reasons.ts";

/** A `<meta>` element. `name` is its name or http-equiv in lower case. */
export type MetaTag = { name: string; content: string };

export type Headers = Record<string, string | string[] | undefined>;

/** Each directive comes with the tag or header that made it. */
export type Directives = {
  noindex?: string;
  noSearch?: string;
  nofollow?: string;
  noAi?: string;
  maxSnippet?: { limit: number; source: string };
  expires?: { time: number; source: string };
};

const FLAGS = ["noindex", "noSearch", "nofollow", "noAi"] as const;
const WITH_VALUE = /^(max-snippet|max-image-preview|max-video-preview|unavailable[_-]after)$/;
const PLAIN = /^(all|none|(no)?(index|follow|archive|cache|snippet|translate|imageindex|ai|imageai))$/;
const MAX_DATE_LENGTH = 60;

export function headerValues(headers: Headers, name: string): string[] {
  return [headers[name] ?? []].flat();
}

export function combine(a: Directives, b: Directives): Directives {
  const combined = { ...b, ...a };
  if (a.maxSnippet && b.maxSnippet && b.maxSnippet.limit < a.maxSnippet.limit) combined.maxSnippet = b.maxSnippet;
  if (a.expires && b.expires && b.expires.time < a.expires.time) combined.expires = b.expires;
  return combined;
}

/** Whether `now` allows anything that `before` did not. */
export function isLooser(now: Directives, before: Directives): boolean {
  return (
    FLAGS.some((flag) => before[flag] && !now[flag]) ||
    (now.maxSnippet?.limit ?? Infinity) > (before.maxSnippet?.limit ?? Infinity) ||
    (now.expires?.time ?? Infinity) > (before.expires?.time ?? Infinity)
  );
}

/** A date may hold commas and be followed by further directives. One without a zone is read as UTC. */
function readDate(rest: string): number {
  const text = /^.*?(\d{4}|\d-[a-z]{3}-\d)(,? \d\d?:\d\d)?[^,;]*/.exec(rest)?.[0];
  if (!text) return Number.NaN;
  const date = text
    .trim()
    .toUpperCase()
    .replace(/CEST|MESZ/, "+0200")
    .replace(/CET|MEZ/, "+0100");
  if (/(GMT|UTC?|Z|[ECMP][SD]T|:\d\d(\.\d+)? ?[+-]\d\d:?\d\d)$/.test(date)) return Date.parse(date);
  return Date.parse(/\dT\d/.test(date) ? `${date}Z` : `${date} UTC`);
}

function directiveOf(word: string, rest: string, source: string): Directives {
  if (word === "noindex") return { noindex: source };
  if (word === "nofollow") return { nofollow: source };
  if (word === "none") return { noindex: source, nofollow: source };
  if (word === "noai") return { noAi: source };
  if (word === "nosnippet") return { maxSnippet: { limit: 0, source } };
  if (word === "max-snippet") {
    const limit = Number.parseInt(rest, 10);
    return limit >= 0 ? { maxSnippet: { limit, source } } : {};
  }
  const time = word.startsWith("unavailable") ? readDate(rest) : Number.NaN;
  return Number.isNaN(time) ? {} : { expires: { time, source } };
}

/** In a header, `name:` before directives addresses them to one bot. */
function parseList(value: string, source: string, bot?: string): Directives {
  const text = value.toLowerCase();
  let directives: Directives = {};
  let applies = true;
  let isValue = false;
  for (const match of text.matchAll(/([\w.*/+-]+)(\s{0,9}[:=])?/g)) {
    const [whole, word = "", colon] = match;
    const end = match.index + whole.length;
    const wasValue: boolean = isValue;
    isValue = Boolean(colon) && WITH_VALUE.test(word);
    // The "none" of "max-image-preview: none" is no directive.
    if (wasValue && !/[,;]\s*$/.test(text.slice(Math.max(0, match.index - 9), match.index))) continue;
    if (bot && colon && !isValue && /^[a-z*]/.test(word) && !PLAIN.test(word) && !/^(gmt|utc)/.test(word)) {
      applies = [bot.toLowerCase(), "*", "robots"].includes(word.split("/")[0] ?? "");
    } else if (applies) {
      directives = combine(directives, directiveOf(word, text.slice(end, end + MAX_DATE_LENGTH), source));
    }
  }
  return directives;
}

function parseNamed(name: string, value: string, source: string, bot: string): Directives {
  if (name === "x-robots-tag") return parseList(value, source, bot);
  if (name === "robots" || name === bot.toLowerCase()) return parseList(value, source);
  if (name === "tdm-reservation") return value.trim() === "1" ? { noAi: source } : {};
  if (name !== "content-signal" && name !== "content-usage") return {};
  const { search, ai } = parseSignals(value);
  return { ...(search === false && { noSearch: source }), ...(ai === false && { noAi: source }) };
}

const HEADER_NAMES = ["X-Robots-Tag", "TDM-Reservation", "Content-Signal", "Content-Usage"];
const brief = (text: string): string => text.slice(0, 120);

export function headerDirectives(headers: Headers, bot: string): Directives {
  return HEADER_NAMES.flatMap((spelt) => {
    const name = spelt.toLowerCase();
    return headerValues(headers, name).map((value) => parseNamed(name, value, `header ${spelt}: ${brief(value)}`, bot));
  }).reduce(combine, {});
}

export function metaDirectives(meta: MetaTag[], bot: string): Directives {
  return meta
    .map(({ name, content }) =>
      parseNamed(name.trim(), content, `<meta name="${name}" content="${brief(content)}">`, bot),
    )
    .reduce(combine, {});
}

export function mayIndex({ noindex, noSearch, expires }: Directives, now: number): Verdict {
  if (noindex) return refuse("noindex", noindex);
  if (noSearch) return refuse("content-signal", noSearch);
  return expires && expires.time <= now ? refuse("expired", expires.source) : ALLOWED;
}

export type Signals = { search?: boolean; ai?: boolean };

const SIGNAL = /(?<![\w-])(search|ai-input|ai-use)\s*=\s*["']?(yes|no|y|n)\b/gi;

/** Content-Signal and Content-Usage, which robots.txt lines and HTTP headers write alike. */
export function parseSignals(value: string): Signals {
  const signals: Signals = {};
  for (const [, name = "", answer = ""] of value.toLowerCase().matchAll(SIGNAL)) {
    const use = name === "search" ? "search" : "ai";
    signals[use] = signals[use] !== false && answer.startsWith("y");
  }
  return signals;
}
