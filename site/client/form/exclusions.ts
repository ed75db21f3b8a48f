/** From the lines that an owner types to patterns, and what those do to the indexed pages. */
import { isWithin, parseAddress } from "../../../pipeline/policy/address.ts";
import { exclusionFinder } from "../../../pipeline/policy/exclusions.ts";
import type { ListedPage } from "../../../pipeline/publish/details.ts";
import { exactPattern } from "../../lib/paths.ts";

/** How many indexed pages the patterns match, and the titles of the documents that only those link to. */
type Effect = { matches: number; documents: string[] };

export type PageExclusions = {
  pageCount: number;
  /** A whole address means that one page. Anything else is left as it is, to be judged with the request. */
  patternOf: (line: string) => string;
  effectOf: (patterns: string[]) => Effect;
};

/** `listed` has the pages of the site that holds `siteUrl`. */
export function exclusionsOf(siteUrl: string, listed: ListedPage[]): PageExclusions {
  const [root, addresses] = [new URL(siteUrl), listed.map(([url]) => new URL(url))];
  const isOwn = addresses.map((address) => isWithin(address, root));
  const ownPatterns = new Set(addresses.map(exactPattern));
  let last: { patterns: string; effect: Effect } | undefined;

  function patternOf(line: string): string {
    const address = /^[/*]/.test(line) ? undefined : parseAddress(line);
    if (!address || !isWithin(address, root)) return line;
    const isPattern = /\*|\$$/.test(line) && !ownPatterns.has(exactPattern(address));
    return isPattern ? address.pathname + address.search : exactPattern(address);
  }

  function tryOut(patterns: string[]): Effect {
    const find = exclusionFinder(patterns);
    const isMatched = addresses.map((address, position) => isOwn[position] && find(address));
    const unlinked = listed.filter(
      ([, , keptBy], position) => !isMatched[position] && keptBy?.every((page) => isMatched[page]),
    );
    return { matches: isMatched.filter(Boolean).length, documents: unlinked.map(([, title]) => title) };
  }

  return {
    pageCount: isOwn.filter(Boolean).length,
    patternOf,
    // The form asks after each keystroke in any field.
    effectOf(patterns) {
      const joined = patterns.join("\n");
      if (last?.patterns !== joined) last = { patterns: joined, effect: tryOut(patterns) };
      return last.effect;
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
