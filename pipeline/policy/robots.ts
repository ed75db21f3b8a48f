/** The files in which a site speaks to crawlers: robots.txt (RFC 9309) and /.well-known/tdmrep.json. */
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { parseSignals } from "./directives.ts";
import { shortHash } from "./hash.ts";
import { PACE, REQUEST, SECOND } from "./limits.ts";
import { type PathRule, type RuleFinder, ruleFinder, TooComplex } from "./path-rules.ts";
import { ALLOWED, type Refusal, refuse } from "./reasons.ts";

/** `ruleId` stands for the rule that refused. It can be stored, and tells a later crawl whether that rule is still there. */
export type Ruling = { allowed: true } | (Refusal & { ruleId?: string });

export type Robots = {
  mayFetch: (url: URL) => Ruling;
  /** May be fetched, and no content signal rules out search. */
  mayIndex: (url: URL) => Ruling;
  /** The line that rules out a summary of this page. */
  aiReservation: (url: URL) => string | undefined;
  ruleIds: () => string[];
  crawlDelayMs: number;
  sitemaps: string[];
  /** The file has a rule or a content signal, for whichever bot. */
  hasRules: boolean;
  /** The file is a web page, such as a maintenance notice, with no rule in it. */
  isHtml: boolean;
};

type Group = { rules: PathRule[]; search: PathRule[]; ai: PathRule[]; delays: number[] };

type Groups = { own?: Group; anyone: Group; sitemaps: string[]; hasRules: boolean };

// A misspelt key or a missing colon still shows what the owner wants.
const LINE = /^([a-z]+(?:[-_ ](?:agent|delay|signal|usage|map))?)(?:\s*:|\s)\s*(.*)$/is;
const DISALLOW = /^di(ss?|as)all?[oa]w$/;
/** A tag in a line that is no comment. An error message from PHP has no more markup than `<b>` and `<br>`. */
const HTML = /^[^#<\r\n]*<(?:[!?]|[a-z][a-z\d]*[\s/>])/im;

const emptyGroup = (): Group => ({ rules: [], search: [], ai: [], delays: [] });

function addLine(group: Group, key: string, value: string, source: string): void {
  if (key === "allow" || DISALLOW.test(key)) {
    group.rules.push({ allow: key === "allow", pattern: value, source });
  } else if (key === "crawldelay") {
    const seconds = Number.parseFloat(value.replace(",", "."));
    if (seconds >= 0) group.delays.push(seconds);
  } else if (key === "contentsignal" || key === "contentusage") {
    const pattern = /^[/*]\S*/.exec(value)?.[0] ?? "/";
    const signals = parseSignals(value);
    for (const use of ["search", "ai"] as const) {
      const allow = signals[use];
      if (allow !== undefined) group[use].push({ allow, pattern, source });
    }
  }
}

function readGroups(text: string, bot: string): Groups {
  const [own, anyone, sitemaps] = [emptyGroup(), emptyGroup(), [] as string[]];
  let named = false;
  let hasRules = false;
  let agents = new Set<string>();
  let lines: [key: string, value: string, source: string][] = [];
  let sawRule = false;

  const endGroup = (): void => {
    const isOwn = agents.has(bot.toLowerCase());
    named ||= isOwn;
    for (const line of lines) {
      if (isOwn) addLine(own, ...line);
      if (agents.has("*") || agents.size === 0) addLine(anyone, ...line);
    }
    [agents, lines, sawRule] = [new Set(), [], false];
  };

  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = written.split("#", 1)[0]?.trim() ?? "";
    const [, spelt, value = ""] = LINE.exec(line) ?? [];
    const key = spelt?.toLowerCase().replace(/[-_ ]/, "");
    if (key === "useragent") {
      if (sawRule || agents.size === 0) endGroup();
      agents.add(/^(\*(?!\S)|[a-z_-]*)/.exec(value.toLowerCase())?.[0] ?? "");
    } else if (key === "sitemap") {
      sitemaps.push(value);
    } else if (key) {
      const isRule = key === "allow" || DISALLOW.test(key);
      // draft-ietf-aipref-attach §3 makes Content-Usage a rule, so it too ends the list of a group's agents.
      sawRule ||= isRule || key === "contentusage";
      hasRules ||= (isRule && agents.size > 0) || key === "contentusage" || key === "contentsignal";
      // RFC 9309 §2.2.2: a rule before the first group is ignored. A delay or a signal there speaks to all.
      if (!isRule || agents.size > 0) lines.push([key, value, `robots.txt:${index + 1}: ${line.slice(0, 200)}`]);
    }
  }
  endGroup();
  return { own: named ? own : undefined, anyone, sitemaps, hasRules };
}

/** A line that the size limit cuts would say something else than it does, so it is left out. */
function decode(bytes: Uint8Array): string {
  // UTF-8, unless a byte order mark says UTF-16.
  const decoded = legacyHookDecode(bytes.subarray(0, REQUEST.robotsBytes), "utf-8");
  // A broken byte order mark may open the file. Further down, one is not white space, as `trim` would have it.
  // Without its zero bytes, UTF-16 that lacks the mark reads like ASCII.
  const text = decoded
    .replace(/^\ufffd/, "")
    .replaceAll("\ufeff", "\ufffd")
    .replaceAll("\0", "");
  if (bytes.length <= REQUEST.robotsBytes) return text;
  return text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"), 0));
}

/** Most servers read several slashes as one, so an address has to be allowed in both spellings. */
function forbidding(find: RuleFinder, url: URL): PathRule | undefined {
  const spellings = [url];
  if (url.pathname.includes("//"))
    spellings.push(new URL(url.origin + url.pathname.replace(/\/{2,}/g, "/") + url.search));
  return spellings.map(find).find((rule) => rule && !rule.allow);
}

type Judge = { rule: (url: URL) => Ruling; all: () => string[] };

function judge(rules: PathRule[], reason: "disallowed" | "content-signal"): Judge {
  const find = ruleFinder(rules, reason === "disallowed" ? "allow" : "forbid");
  // A new Allow line may lift any Disallow, so those lines are part of each rule's id.
  const allowing = rules.filter(({ allow, pattern }) => allow && pattern);
  const exceptions = shortHash(allowing.map(({ pattern }) => pattern).join("\n"));
  const name = ({ pattern }: PathRule): string => shortHash(`${reason} ${pattern} ${exceptions}`);
  return {
    all: () => rules.filter(({ allow }) => !allow).map(name),
    rule(url) {
      try {
        const rule = forbidding(find, url);
        return !rule ? ALLOWED : { ...refuse(reason, rule.source), ruleId: name(rule) };
      } catch (error) {
        if (error instanceof TooComplex) return refuse("robots-unavailable", "its patterns take too long to apply");
        throw error;
      }
    },
  };
}

export function parseRobots(bytes: Uint8Array, bot: string): Robots {
  const text = decode(bytes);
  const { own, anyone, sitemaps, hasRules } = readGroups(text, bot);
  // The bot's own group replaces the rules for all. Where it is silent on delay or signals, theirs still hold.
  const { rules } = own ?? anyone;
  const [search, ai] = [own?.search.length ? own.search : anyone.search, own?.ai.length ? own.ai : anyone.ai];
  const delay = (own?.delays.length ? own.delays : anyone.delays).reduce((a, b) => Math.max(a, b), 0);

  const fetching = judge(rules, "disallowed");
  const indexing = judge(search, "content-signal");
  const summarising = judge(ai, "content-signal");
  return {
    mayFetch: fetching.rule,
    mayIndex(url) {
      const ruling = fetching.rule(url);
      return ruling.allowed ? indexing.rule(url) : ruling;
    },
    aiReservation(url) {
      const ruling = summarising.rule(url);
      return ruling.allowed ? undefined : ruling.detail;
    },
    ruleIds: () => [...fetching.all(), ...indexing.all()],
    crawlDelayMs: Math.min(delay * SECOND, PACE.maxCrawlDelayMs),
    sitemaps,
    hasRules,
    isHtml: !hasRules && HTML.test(text),
  };
}

const tdmRepSchema = z.array(z.object({ location: z.string(), "tdm-reservation": z.coerce.number() }));

/** Whether tdmrep.json reserves text and data mining for an address. A file that was meant as JSON and cannot be understood reserves everything. */
export function parseTdmRep(text: string): (url: URL) => boolean {
  if (!/^\s*[[{]/.test(text)) return () => false;
  let finders: { reserved: boolean; find: RuleFinder }[];
  try {
    finders = tdmRepSchema.parse(JSON.parse(text)).map((rule) => ({
      reserved: rule["tdm-reservation"] !== 0,
      find: ruleFinder([{ allow: false, pattern: rule.location.replace(/^(?![/*])/, "/"), source: "" }]),
    }));
  } catch {
    return () => true;
  }
  return (url) => {
    try {
      // In this format the first rule that matches decides.
      return finders.find(({ find }) => find(url))?.reserved ?? false;
    } catch (error) {
      if (error instanceof TooComplex) return true;
      throw error;
    }
  };
}
