/** The members on a web page or in a Markdown text, which has prose and other links around them. */

import { bareHost } from "../../policy/address.ts";
import { quote } from "../../registry/problems.ts";
import { isPlatform } from "../../report/platforms.ts";
import { isFeedAddress } from "../feed-address.ts";
import { CELL_BREAK, type PageLine, type PageLink, pageLines } from "./page-lines.ts";
import { bareLine, sitesOnLine } from "./text.ts";
import { noRows, type Row, type Rows, refusedList, webAddress } from "./wish.ts";

/** `standsOut` where the line is about the site, and not a sentence that happens to link to it. */
type Candidate = { line: PageLine; rows: Row[]; standsOut: boolean };

const ABOUT_THE_LIST =
  /^\W*(how to|join|contribut|licen[cs]e|credits?|thanks|acknowledg|see also|related|resources|other (web)?rings|faq|mitmachen|lizenz|dank|siehe auch|impressum)/i;
const NO_NAME = /^(web ?s(ite|eite)|home(page)?|blog|link|url|www|site|visit|hier|here|rss|feed)$/i;
const SET_APART_BEFORE = /([\t:|(–—·-]|\s-)\s*$/;
const SET_APART_AFTER = /^\s*[\t:|([,–—·-]/;
const ABSOLUTE = /^(https?:)?\/\//i;
const MAX_NAME_WORDS = 6;

const hasLetters = (text: string): boolean => /\p{L}/u.test(text);
const firstField = (text: string): string | undefined =>
  text
    .split(new RegExp(`${CELL_BREAK}|:\\s|\\s[-–—|·]\\s`))
    .map((field) => field.replace(/^\s+|[\s:(–—-]+$/g, ""))
    .find((field) => hasLetters(field) && !NO_NAME.test(field) && !/^(https?:|www\.)/i.test(field));

function rowOf({ text }: PageLine, { href, start, end }: PageLink, before = ""): Row {
  const label = text.slice(start, end);
  const [shown, target] = [webAddress(label), webAddress(href)];
  const isAddress = shown && target && bareHost(shown) === bareHost(target);
  return { address: href, name: (isAddress ? undefined : firstField(label)) ?? firstField(before), kind: "home" };
}

/** Of a member's links, the site comes before its feed and its profiles. */
function siteLinkAmong(links: PageLink[]): PageLink | undefined {
  const isSite = ({ href }: PageLink): boolean => {
    const url = webAddress(href);
    return url !== undefined && !isFeedAddress(url) && !isPlatform(bareHost(url));
  };
  return links.find(isSite) ?? links[0];
}

function candidateOf(line: PageLine): Candidate | undefined {
  const { text, isItem } = line;
  const links = line.links.filter(({ href }) => ABSOLUTE.test(href));
  const [first, link] = [links[0], siteLinkAmong(links)];
  if (!first || !link) {
    const rows = line.links.length === 0 ? (sitesOnLine(bareLine(text)) ?? []) : [];
    return rows.length > 0 ? { line, rows, standsOut: true } : undefined;
  }
  const between = line.links.map(({ end }, index) => text.slice(end, line.links[index + 1]?.start));
  const [before, after] = [text.slice(0, first.start), text.slice(first.end)];
  // A row of buttons, or names with only dots between them.
  if (!isItem && ![before, ...between].some(hasLetters)) {
    return { line, rows: links.map((each) => rowOf(line, each)), standsOut: true };
  }
  const endsHere = !hasLetters(after) || SET_APART_AFTER.test(after);
  const followsName =
    Boolean(webAddress(text.slice(first.start, first.end))) && before.split(" ").length <= MAX_NAME_WORDS;
  const standsOut = hasLetters(before)
    ? endsHere && (followsName || SET_APART_BEFORE.test(before))
    : endsHere || isItem;
  return { line, rows: [rowOf(line, link, text.slice(0, link.start))], standsOut };
}

/** The lists in which most items stand out, unless more members stand outside of any list, as in a grid of cards. */
function membersAmong(candidates: Candidate[]): Candidate[] {
  const groups = [...Map.groupBy(candidates, ({ line }) => line.group).values()];
  const standingOut = (group: Candidate[]): Candidate[] => group.filter(({ standsOut }) => standsOut);
  const sizeOf = (group: Candidate[]): number => group.reduce((sum, { rows }) => sum + rows.length, 0);
  const listed = groups.filter((group) => group[0]?.line.isItem && standingOut(group).length * 2 > group.length).flat();
  const largestOther = groups
    .filter((group) => !group[0]?.line.isItem)
    .map(standingOut)
    .reduce((largest, group) => (sizeOf(group) > sizeOf(largest) ? group : largest), []);
  return sizeOf(largestOther) > sizeOf(listed) ? [...largestOther, ...listed] : listed;
}

/** The line of the source on which each address first stands. */
function linesOfAddresses(source: string): Map<string, number> {
  const found = source
    .split("\n")
    .flatMap((line, index) => (line.match(/https?:\/\/[^\s"'<>)\]|]+/g) ?? []).map((url) => [url, index + 1] as const));
  return new Map(found.reverse());
}

/** `source` is the text that the HTML was made from. */
export function parsePageList(html: string, source = html): Rows {
  const lines = pageLines(html);
  if (!lines) return refusedList("its elements lie too deep within each other.");
  const all = lines.flatMap((line) => candidateOf(line) ?? []);
  const inContent = membersAmong(all.filter(({ line }) => !line.isAside && !ABOUT_THE_LIST.test(line.heading)));
  const members = new Set(inContent.length > 0 ? inContent : membersAmong(all));

  const lineOf = linesOfAddresses(source);
  const result = noRows();
  for (const candidate of all) {
    for (const row of candidate.rows) {
      const line = lineOf.get(row.address);
      if (members.has(candidate)) result.rows.push({ ...row, line });
      else
        result.passedOver.push({
          line,
          message: `${quote(row.address)} is not in the list of members, and is left out.`,
        });
    }
  }
  const [lists, read] = [new Set([...members].map(({ line }) => line.group)), new Set(all.map(({ line }) => line))];
  for (const line of lines) {
    const isUnread = line.isItem && lists.has(line.group) && !read.has(line) && hasLetters(line.text);
    if (isUnread)
      result.passedOver.push({ message: `${quote(line.text.replace(/\s+/g, " ").trim())} has no web address.` });
  }
  return result;
}
