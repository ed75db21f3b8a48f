/** Patterns in robots.txt syntax, as robots.txt, content signals and tdmrep.json use them. robots-parser matches them. */
import robotsParserModule from "robots-parser";
import { normaliseEscapes } from "./address.ts";

// The package's types describe an ES module, and it is a CommonJS one.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

export type PathRule = { allow: boolean; pattern: string /** Where it stands, for explanations. */; source: string };

/** The rule that decides for an address. Throws `TooComplex`. */
export type RuleFinder = (url: URL) => PathRule | undefined;

export class TooComplex extends Error {}

// Only the path matters. Without a port, the library would parse each address twice.
const ORIGIN = "http://site.invalid:1";
// In characters compared. Real files stay below the first figure; a hostile one uses up the second within seconds.
const FREE_WORK_PER_ADDRESS = 100_000;
const EXTRA_WORK = 300_000_000;

/** One spelling for patterns and paths, and one that the library leaves alone. */
function encode(text: string): string {
  if (!/[^\w/.~?=&*$-]/.test(text)) return text;
  return normaliseEscapes(encodeURI(text.replace(/\p{Cs}/gu, "\ufffd")).replaceAll("%25", "%")).replaceAll("'", "%27");
}

/** A path that matches starts with `head`, ends with `tail` and holds `longest`, though that alone is not enough. */
type Prepared = Record<"pattern" | "head" | "tail" | "longest", string> & {
  rule: PathRule;
  matches?: (path: string) => boolean;
};

function prepare(rule: PathRule): Prepared {
  const pattern = encode(rule.pattern).replace(/\$(?!$)/g, "%24");
  const [head = "", ...parts] = pattern.replace("$", "").split("*");
  const tail = pattern.endsWith("$") ? (parts.pop() ?? head) : "";
  return { rule, pattern, head, tail, longest: parts.reduce((a, b) => (b.length > a.length ? b : a), "") };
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
    const path = encode(url.href.slice(url.origin.length)).replace(/[*$]/g, (sign) => (sign === "*" ? "%2A" : "%24"));
    let work = -FREE_WORK_PER_ADDRESS;
    const found = prepared.find((candidate) => {
      if (extraWork + Math.max(0, work) > EXTRA_WORK) {
        extraWork = Infinity;
        throw new TooComplex();
      }
      work += 2;
      // The library's work is pattern length times path length, so it is not asked about rules that cannot match.
      if (!path.startsWith(candidate.head) || !path.endsWith(candidate.tail)) return false;
      work += candidate.longest ? path.length : 0;
      if (!path.includes(candidate.longest, candidate.head.length)) return false;
      work += path.length * candidate.pattern.length * 4;
      candidate.matches ??= matcherFor(candidate.pattern);
      return candidate.matches(path);
    });
    extraWork += Math.max(0, work);
    return found?.rule;
  };
}
