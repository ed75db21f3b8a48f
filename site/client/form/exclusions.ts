/** From the lines that an owner types to patterns, and what those do to the indexed pages. */
import { isWithin, parseAddress } from "../../../pipeline/policy/address.ts";
import { exclusionFinder } from "../../../pipeline/policy/exclusions.ts";
import { exactPattern } from "../../lib/paths.ts";

export type PageExclusions = {
  pageCount: number;
  /** A whole address means that one page. Anything else is left as it is, to be judged with the request. */
  patternOf: (line: string) => string;
  /** How many indexed pages the patterns match. */
  countMatches: (patterns: string[]) => number;
};

export function exclusionsOf(siteUrl: string, indexed: string[]): PageExclusions {
  const pages = indexed.map((url) => new URL(url));
  const ownPatterns = new Set(pages.map(exactPattern));
  let last: { patterns: string; count: number } | undefined;

  function patternOf(line: string): string {
    const address = /^[/*]/.test(line) ? undefined : parseAddress(line);
    if (!address || !isWithin(address, new URL(siteUrl))) return line;
    const isPattern = /\*|\$$/.test(line) && !ownPatterns.has(exactPattern(address));
    return isPattern ? address.pathname + address.search : exactPattern(address);
  }

  function count(patterns: string[]): number {
    // Trying a thousand ticked pages on five thousand indexed ones would make typing lag, so those are looked up.
    const exact = new Set(patterns.filter((pattern) => ownPatterns.has(pattern)));
    const find = exclusionFinder(patterns.filter((pattern) => !exact.has(pattern)));
    return pages.filter((page) => exact.has(exactPattern(page)) || find(page)).length;
  }

  return {
    pageCount: pages.length,
    patternOf,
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
  const counts = new Map<string, number>();
  for (const pattern of patterns) {
    const folder = /^(\/[^*?]+\/)[^/$]+\/?\$?$/.exec(pattern)?.[1];
    if (folder) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const [fullest] = [...counts].sort((a, b) => b[1] - a[1]);
  return fullest && `${fullest[0]}*`;
}
