/** A site file's `exclude` patterns: robots.txt syntax, applied to every spelling of an address. It runs in the browser too. */
import { type Glob, matchesGlob, parseGlob } from "./path-rules.ts";
import { essentialParts, readable } from "./same-page.ts";

/** The first pattern that excludes an address. It takes at most one pass over the address for each pattern. */
export function exclusionFinder(patterns: string[]): (url: URL) => string | undefined {
  if (patterns.length === 0) return () => undefined;
  const globs = patterns.map((pattern): Glob & { pattern: string; namesPage: boolean } => ({
    ...parseGlob(pattern, readable),
    pattern,
    namesPage: !pattern.replace(/\*+$/, "").includes("*"),
  }));

  return (url) => {
    const { path, query } = essentialParts(url);
    const spellings = [...new Set([readable(url.pathname + url.search), path + query])];
    // "/urlaub/" also excludes /urlaub, but "/*/" must not exclude every page.
    const withOtherEnding = (path.endsWith("/") ? path.slice(0, -1) : `${path}/`) + query;
    return globs.find(
      (glob) =>
        spellings.some((spelling) => matchesGlob(glob, spelling)) ||
        (glob.namesPage && matchesGlob(glob, withOtherEnding)),
    )?.pattern;
  };
}
