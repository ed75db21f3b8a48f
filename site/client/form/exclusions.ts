/** From the lines that an owner types to patterns, and what those do to the indexed pages. */
import { isWithin, pageKey, parseAddress } from "../../../pipeline/policy/address.ts";
import { ruleFinder, TooComplex } from "../../../pipeline/policy/path-rules.ts";
import { exactPattern } from "../../lib/paths.ts";

export type Exclusions = {
  pageCount: number;
  /** A whole address means that one page. Anything else is left for the schema to judge. */
  patternsOf: (line: string) => string[];
  /** How many indexed pages the patterns match. Undefined where they take too long to apply. */
  countMatches: (patterns: string[]) => number | undefined;
};

const NEEDS_NO_SLASH = /^\/$|\.(s?html?|php|aspx?)$/i;

/** Addresses are shown without their trailing slash, so a copied one does not tell whether it has any. */
function looseKey(url: URL): string {
  return pageKey(url).replace(/\/+(?=\?|$)/g, "");
}

function bothSpellings(address: URL): URL[] {
  if (NEEDS_NO_SLASH.test(address.pathname)) return [address];
  const other = new URL(address);
  other.pathname = address.pathname.endsWith("/") ? address.pathname.slice(0, -1) : `${address.pathname}/`;
  return [address, other];
}

export function exclusionsOf(siteUrl: string, indexed: string[]): Exclusions {
  const pages = indexed.map((url) => new URL(url));
  const byKey = Map.groupBy(pages, looseKey);
  // The crawler tries a pattern on both forms of an address.
  const forms = pages.map((page) => [page, new URL(`http://${pageKey(page)}`)]);
  const ownPatterns = new Set(forms.flat().map(exactPattern));
  let last: { patterns: string; count?: number } | undefined;

  function patternsOf(line: string): string[] {
    const address = /^[/*]/.test(line) ? undefined : parseAddress(line);
    if (!address) return [line];
    const known = byKey.get(looseKey(address));
    if (known) return known.map(exactPattern);
    if (line.endsWith("$") && !line.includes("*")) return patternsOf(line.replace(/\$+$/, ""));
    if (!isWithin(address, new URL(siteUrl))) return [line.replace(/^https?:\/\//i, "")];
    return line.includes("*") ? [address.pathname + address.search] : bothSpellings(address).map(exactPattern);
  }

  function count(patterns: string[]): number | undefined {
    // Trying a thousand ticked pages on five thousand indexed ones would make typing lag, so those are looked up.
    const exact = ownPatterns.intersection(new Set(patterns));
    const others = patterns.filter((pattern) => !exact.has(pattern));
    const find = ruleFinder(others.map((pattern) => ({ allow: false, pattern, source: "" })));
    try {
      return forms.filter((urls) => urls.some((url) => exact.has(exactPattern(url)) || find(url))).length;
    } catch (error) {
      if (error instanceof TooComplex) return undefined;
      throw error;
    }
  }

  return {
    pageCount: pages.length,
    patternsOf,
    // The form asks after each keystroke in any field.
    countMatches(patterns) {
      const joined = patterns.join("\n");
      if (last?.patterns !== joined) last = { patterns: joined, count: count(patterns) };
      return last.count;
    },
  };
}

/** The pattern for the folder that most of these lie in. */
export function folderPattern(patterns: string[]): string | undefined {
  const folders = patterns.flatMap((pattern) => /^(\/[^*?]+\/)[^/$]+\/?\$?$/.exec(pattern)?.[1] ?? []);
  const [fullest] = [...Map.groupBy(folders, (folder) => folder)].sort((a, b) => b[1].length - a[1].length);
  return fullest && `${fullest[0]}*`;
}
