/** Patterns in robots.txt syntax, as robots.txt, content signals and a site's exclusions use them. */
import robotsParserModule from "robots-parser";
import { normaliseEscapes } from "./address.ts";

// The package's types describe an ES module, and it is a CommonJS one.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

export type PathRule = { allow: boolean; pattern: string /** Where it stands, for explanations. */; source: string };

/** The rule that decides for an address. Throws `TooComplex`. */
export type RuleFinder = (url: URL) => PathRule | undefined;

export class TooComplex extends Error {}

const ORIGIN = "http://site.invalid";
// In characters compared. Real files stay below the first figure; a hostile one uses up the second within a second.
const FREE_WORK_PER_ADDRESS = 100_000;
const EXTRA_WORK = 300_000_000;

/** One spelling for patterns and paths, and one that the library leaves alone. */
function encode(text: string): string {
  return normaliseEscapes(encodeURI(text.toWellFormed()).replaceAll("%25", "%")).replaceAll("'", "%27");
}

type Prepared = {
  rule: PathRule;
  pattern: string;
  head: string;
  pieces: string[];
  matches?: (path: string) => boolean;
};

function prepare(rule: PathRule): Prepared {
  const pattern = encode(rule.pattern).replace(/\$(?!$)/g, "%24");
  const [head = "", ...pieces] = pattern.replace(/\$$/, "").split("*");
  return { rule, pattern, head, pieces: pieces.filter(Boolean) };
}

function matcherFor(pattern: string): (path: string) => boolean {
  const robots = robotsParser(`${ORIGIN}/robots.txt`, `User-agent: *\nDisallow: ${pattern.replace(/\*+/g, "*")}`);
  return (path) => robots.isAllowed(ORIGIN + path) === false;
}

/** The longest matching rule wins; `tieWinner` says whether one that allows or one that forbids wins a tie. */
export function ruleFinder(rules: PathRule[], tieWinner: "allow" | "forbid" = "allow"): RuleFinder {
  const winsTie = ({ rule }: Prepared): number => Number(rule.allow === (tieWinner === "allow"));
  const prepared = rules
    .filter(({ pattern }) => pattern !== "")
    .map(prepare)
    .sort((a, b) => b.pattern.length - a.pattern.length || winsTie(b) - winsTie(a));
  if (prepared.length === 0) return () => undefined;
  let extraWork = 0;

  return (url) => {
    // RFC 9309 §2.2.3: a pattern names a literal * or $ by its percent-encoding.
    const path = encode(url.href.slice(url.origin.length)).replaceAll("*", "%2A").replaceAll("$", "%24");
    let work = -FREE_WORK_PER_ADDRESS;
    const found = prepared.find((candidate) => {
      if (extraWork + Math.max(0, work) > EXTRA_WORK) {
        extraWork = Infinity;
        throw new TooComplex();
      }
      work += 2;
      // The library takes pattern length times path length, so it sees only rules whose literal parts all occur.
      if (!path.startsWith(candidate.head)) return false;
      work += path.length * candidate.pieces.length;
      if (!candidate.pieces.every((piece) => path.includes(piece))) return false;
      work += path.length * candidate.pattern.length * 4;
      candidate.matches ??= matcherFor(candidate.pattern);
      return candidate.matches(path);
    });
    extraWork += Math.max(0, work);
    return found?.rule;
  };
}
