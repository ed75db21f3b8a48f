import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import { isStartAddress } from "./addresses.ts";
import { type Box, closest, isLink, type TextBlock } from "./layout.ts";
import { type Naming, placeOf, SEPARATOR } from "./naming.ts";
import type { ParsedPage } from "./types.ts";
import { anyOf, lettersOf, whole, wordsOf } from "./wording.ts";

/** Names of a start page, which say less than the site's name does. */
export const START_PAGE = whole(anyOf`home(?:page)? | start(?:seite)? | index | hauptseite | main page
   (?:herzlich )?willkommen | welcome`);
/** A name for machines, as "wissen:rathaus" and "seite_2.htm" are. */
const IDENTIFIER = /^[\p{Ll}\d]+(?:[:_./-][\p{Ll}\d]+)*$/u;
const LARGE_TYPE =
  /^(?:[4-7]|\+\d) |font-size: ?(?:1[89]|[2-9]\d|x*-?large)|(?:title|titel|headline|heading|berschrift)\d?$/;
const MAX_HEADING_LENGTH = 80;
const MAX_HEADINGS = 4;
/** A heading without a heading tag is among the first blocks of the text. */
const LEADING_BLOCKS = 3;
const MAX_PARTS = 8;
/** How many blocks at either end of a page are searched for the site's name. */
const EDGE_BLOCKS = 10;

export type TitleSources = {
  naming: Naming;
  blocks: TextBlock[];
  main: TextBlock[];
  headline: TextBlock | undefined;
  description: string;
  url: string;
};

export function readTitles(sources: TitleSources): Pick<ParsedPage, "title" | "naming"> {
  const { naming, main, headline, url } = sources;
  const { titles, siteName } = naming;
  const inText = main.filter((block, index) => block.level > 0 || (index < LEADING_BLOCKS && isSetLarge(block)));
  const headings = [...new Set(headline?.level ? [headline, ...inText] : inText)].slice(0, MAX_HEADINGS);
  const [stated] = titles;
  const [heading] = headings;
  const bare = stated && withoutSiteName(withoutBracketedName(stated, sources), isStartAddress(url), sources);
  const title = bare && !(heading?.quotable && headingSaysMore(bare, heading, sources)) ? bare : heading?.quotable;
  return {
    title: cutExcerpt(title ?? "", SHOW.titleLength),
    naming: { titles, siteName, headings: headings.map(({ quotable }) => quotable).filter(Boolean) },
  };
}

/** Pages from before style sheets make a heading with `font`, `big` or `b`, and later ones with a class. */
function isSetLarge(block: TextBlock): boolean {
  const isLarge = ({ tag, attribs, start, end }: Box): boolean =>
    end - start === 1 &&
    (/^(?:b|strong|big)$/.test(tag) || LARGE_TYPE.test(`${attribs.size} ${attribs.style} ${attribs.class}`));
  return block.text.length <= MAX_HEADING_LENGTH && !isLink(block) && closest(block.box, isLarge) !== undefined;
}

/** The names that an address gives its page: the last part of the path, and the values of parameters. */
function namesInAddress(url: string): string[] {
  const { pathname, searchParams } = new URL(url);
  const segments = unescape(pathname).split("/").filter(Boolean);
  const file = segments.at(-1) ?? "";
  return [file, file.replace(/\.\w+$/, ""), segments.slice(-2).join(""), ...searchParams.values()].map(lettersOf);
}

/** Whether a title is only the site's name or the page's technical name, so that the heading says more. */
function headingSaysMore(title: string, heading: TextBlock, { naming, main, headline, url }: TitleSources): boolean {
  const [stated = ""] = naming.titles;
  const isHeadline = heading === headline && heading.level === 1;
  // Some sites give every page the same title.
  if (isHeadline && !isStartAddress(url) && naming.isSiteName(stated)) return true;
  if (!(isHeadline || heading === main[0]) || naming.isSiteName(heading.text) || START_PAGE.test(heading.text))
    return false;

  const [wording, names] = [lettersOf(title), namesInAddress(url)];
  const isTechnical = IDENTIFIER.test(title) && (/[:_./]/.test(title) || stated.startsWith(`${title} [`));
  if (isTechnical && (names.includes(wording) || stated.endsWith("]"))) return true;
  if (title !== stated || isStartAddress(url) || wording.includes(lettersOf(heading.text))) return false;
  if (wordsOf(heading.text).some((word) => word.length > 3 && wordsOf(title).includes(word))) return false;
  return names.includes(lettersOf(heading.text));
}

/** DokuWiki and others write "Page [Site]". */
function withoutBracketedName(title: string, { naming, headline }: TitleSources): string {
  const [, page = "", site = ""] = /^(.+) \[([^[\]]+)\]$/.exec(title) ?? [];
  const isName =
    naming.isSiteName(site) || IDENTIFIER.test(page) || lettersOf(page) === lettersOf(headline?.text ?? "");
  return page && isName ? page : title;
}

function withoutSiteName(title: string, isStartPage: boolean, sources: TitleSources): string {
  const { naming, blocks, headline, description } = sources;
  // Parts stand at the even places, and the separators between them at the odd ones.
  const pieces = title.split(SEPARATOR);
  if (pieces.length === 1 || pieces.length > 2 * MAX_PARTS) return title;
  const [first = "", last = ""] = [pieces[0], pieces.at(-1)];
  const [withoutFirst, withoutLast] = [pieces.slice(2).join(""), pieces.slice(0, -2).join("")];
  if (START_PAGE.test(first) || !lettersOf(first)) return withoutFirst || title;
  if (START_PAGE.test(last) || !lettersOf(last)) return withoutLast;
  if (isStartPage && [description, first].some((other) => lettersOf(other) === lettersOf(last))) return withoutLast;
  // A start page is about the site.
  if (isStartPage && naming.isSiteName(first)) return title;

  // A heading in the page's header that repeats the end of the title is the site's name.
  const isMasthead = headline !== undefined && placeOf(headline) === "header" && !title.startsWith(headline.text);
  const otherNames = [isMasthead ? "" : (headline?.text ?? ""), ...naming.titles.slice(1)]
    .map(lettersOf)
    .filter(Boolean);
  const runs = runsOf(pieces, naming);
  for (const otherName of otherNames) {
    const confirmed = runs.find((run) => lettersOf(run) === otherName);
    if (confirmed) return confirmed;
  }
  if (naming.isSiteName(last)) return withoutLast;
  if (naming.isSiteName(first)) return withoutFirst;
  if (pieces.at(-2) === ": " || lettersOf(title) === lettersOf(headline?.text ?? "")) return title;

  const edges = [...blocks.slice(0, EDGE_BLOCKS), ...blocks.slice(-EDGE_BLOCKS)];
  const isAtEdge = edges.some((block) => block.text.includes(last) && (placeOf(block) ?? "content") !== "content");
  const isAppended = pieces.at(-2)?.includes("|") && last.length < withoutLast.length;
  return isAtEdge || isAppended || naming.startsLikeDomain(last) ? withoutLast : title;
}

/** The stretches of a title that could name the page. A colon sets off a site's name, or else joins two halves. */
function runsOf(pieces: string[], { isSiteName }: Naming): string[] {
  const runs: string[] = [];
  for (let from = 0; from < pieces.length; from += 2) {
    if (pieces[from - 1] === ": " && !isSiteName(pieces.slice(0, from - 1).join(""))) continue;
    for (let to = from + 1; to <= pieces.length; to += 2) {
      if (pieces[to] === ": " && !isSiteName(pieces.slice(to + 1).join(""))) continue;
      if (to - from < pieces.length) runs.push(pieces.slice(from, to).join(""));
    }
  }
  return runs.filter((run) => !isSiteName(run) && !START_PAGE.test(run));
}
