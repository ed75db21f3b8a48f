/** A site file's `exclude` patterns: robots.txt syntax, applied to every spelling of an address. It runs in the browser too. */
import { essentialParts, readable } from "./same-page.ts";

/** The literal parts of a pattern. `tail` is what a pattern that ends with `$` has after its last `*`. */
type Glob = { pattern: string; head: string; pieces: string[]; tail?: string; isExact: boolean };

function parseGlob(pattern: string): Glob {
  const isAnchored = pattern.endsWith("$");
  const [head = "", ...pieces] = pattern.replace(/\$$/, "").split("*").map(readable);
  const tail = isAnchored ? pieces.pop() : undefined;
  return { pattern, head, pieces: pieces.filter(Boolean), tail, isExact: isAnchored && tail === undefined };
}

/** Taking each piece at its first place leaves the most room for the others, so one pass is enough. */
function matchesGlob({ head, pieces, tail = "" }: Glob, path: string): boolean {
  if (!path.startsWith(head)) return false;
  let position = head.length;
  for (const piece of pieces) {
    const found = path.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return path.length - tail.length >= position && path.endsWith(tail);
}

/** A pattern that excludes an address. Exact patterns are looked up, and each other one takes one pass over the address. */
export function exclusionFinder(patterns: string[]): (url: URL) => string | undefined {
  if (patterns.length === 0) return () => undefined;
  const parsed = patterns.map(parseGlob);
  const exact = new Map(parsed.flatMap(({ isExact, head, pattern }) => (isExact ? [[head, pattern]] : [])));
  const globs = parsed.filter(({ isExact }) => !isExact);

  return (url) => {
    const { path, query } = essentialParts(url);
    const spellings = [...new Set([readable(url.pathname + url.search), path + query])];
    // "/urlaub/" also excludes /urlaub, but "/*/" must not exclude every page.
    const withOtherEnding = (path.endsWith("/") ? path.slice(0, -1) : `${path}/`) + query;
    const matches = (glob: Glob): boolean =>
      spellings.some((spelling) => matchesGlob(glob, spelling)) ||
      (glob.pieces.length === 0 && glob.tail === undefined && matchesGlob(glob, withOtherEnding));
    return [...spellings, withOtherEnding].map((text) => exact.get(text)).find(Boolean) ?? globs.find(matches)?.pattern;
  };
}

/** The one page that a pattern names. One for a folder or with a wildcard names none. */
export function pageNamedBy(pattern: string, siteUrl: string): URL | undefined {
  const namesOne = pattern.startsWith("/") && !pattern.includes("*") && !pattern.endsWith("/");
  return namesOne ? new URL(new URL(siteUrl).origin + pattern.replace(/\$$/, "")) : undefined;
}
