/** The members on a web page or in a Markdown text, which has prose and other links around them. */
import { type AnyNode, isTag, isText } from "domhandler";
import { markdownToHtml } from "satteri";
import { parseDocument, TooComplexError } from "../../extract/document.ts";
import { bareHost } from "../../policy/address.ts";
import { isPlatform } from "../../policy/platforms.ts";
import { quote } from "../../registry/problems.ts";
import { isFeedAddress } from "../boundary.ts";
import { type Row, type Rows, webAddress } from "./rows.ts";
import { bareLine, sitesOnLine } from "./text.ts";

/** `group` is the same for the items of one list, and for other lines that lie in the same kinds of elements. */
type Place = { group: string; isItem: boolean; isAside: boolean };
/** `standsOut` where the line is about its sites, and not a sentence that happens to link to them. */
type Line = Place & { text: string; rows: Row[]; standsOut: boolean };

const LIST = /^(ul|ol|dl|menu|table)$/;
const ITEM = /^(li|dt|tr)$/;
const INLINE = /^(a|abbr|b|cite|code|em|font|i|img|mark|s|small|span|strong|sub|sup|u)$/;
const ASIDE = /^(nav|header|footer)$/;
const UNREAD = /^(head|thead|script|style|pre|template|svg)$/;
/** How a link stands in the text of a line. No list holds a zero byte. */
const LINK = /\0([^\0]*)\0([^\0]*)\0/g;
const ABOUT_THE_LIST =
  /^\W*(how to|join|contribut|licen[cs]e|credits?|thanks|acknowledg|see also|related|resources|other (web)?rings|faq|mitmachen|lizenz|dank|siehe auch|impressum)/i;
const NO_NAME = /^(web ?s(ite|eite)|home(page)?|blog|link|url|www|site|visit|hier|here|rss|feed)$|^(https?:|www\.)/i;
const SET_APART_BEFORE = /[\t:|(–—·-] *$/;
const SET_APART_AFTER = /^\s*[\t:|([,–—·-]/;
const MAX_NAME_WORDS = 6;

const hasLetters = (text: string): boolean => /\p{L}/u.test(text);
const shown = (text: string): string => text.replace(LINK, "$2");
const firstField = (text: string): string | undefined =>
  text
    .split(/\t|:\s|\s[-–—|·]\s/)
    .map((field) => field.replace(/^\s+|[\s:(–—-]+$/g, ""))
    .find((field) => hasLetters(field) && !NO_NAME.test(field));

function rowOf([, address = "", label = ""]: RegExpExecArray, before = ""): Row {
  const [named, target] = [webAddress(label), webAddress(address)];
  const isAddress = named && target && bareHost(named) === bareHost(target);
  return { address, name: (isAddress ? undefined : firstField(label)) ?? firstField(shown(before)), kind: "home" };
}

function isSiteLink([, address = ""]: RegExpExecArray): boolean {
  const url = webAddress(address);
  return url !== undefined && !isFeedAddress(url) && !isPlatform(bareHost(url));
}

function sitesIn(text: string, isItem: boolean): Pick<Line, "rows" | "standsOut"> {
  const links = [...text.matchAll(LINK)].filter(([, address = ""]) => /^(https?:)?\/\//i.test(address));
  const [first] = links;
  if (!first) return { rows: text.includes("\0") ? [] : (sitesOnLine(bareLine(text)) ?? []), standsOut: true };
  // A row of buttons, or names with only dots between them.
  if (!isItem && !hasLetters(text.replace(LINK, "")))
    return { rows: links.map((link) => rowOf(link)), standsOut: true };
  const [before, after] = [shown(text.slice(0, first.index)), text.slice(first.index).replace(LINK, "")];
  const endsHere = !hasLetters(after) || SET_APART_AFTER.test(after);
  const followsName = Boolean(webAddress(first[2] ?? "")) && before.split(" ").length <= MAX_NAME_WORDS;
  const isSetApart = endsHere && (followsName || SET_APART_BEFORE.test(before));
  // Of a member's links, the site comes before its feed and its profiles.
  const link = links.find(isSiteLink) ?? first;
  return {
    rows: [rowOf(link, text.slice(0, link.index))],
    standsOut: hasLetters(before) ? isSetApart : endsHere || isItem,
  };
}

/** Cuts a page into lines as a reader sees them: a list item, a row of a table, or a stretch of other text. */
function linesOf(nodes: AnyNode[]): Line[] {
  const lines: Line[] = [];
  let [text, heading, lists] = ["", "", 0];

  function endLine({ group, isItem, isAside }: Place): void {
    const place = { group, isItem, isAside: isAside || ABOUT_THE_LIST.test(heading) };
    if (text.trim()) lines.push({ ...place, text, ...sitesIn(text, isItem) });
    text = "";
  }

  function read(node: AnyNode, place: Place, isInLink: boolean): void {
    if (isText(node)) text += node.data.replace(/\s+/g, " ");
    if (!isTag(node) || UNREAD.test(node.name)) return;
    const { name, attribs, children } = node;
    const readChildren = (inner: Place, isLink = isInLink): void => {
      for (const child of children) read(child, inner, isLink);
    };
    if (name === "a" && attribs.href && !isInLink) {
      text += `\0${attribs.href.trim()}\0`;
      readChildren(place, true);
      text += "\0";
    } else if (name === "img" && isInLink) text += `${attribs.alt ?? ""}\t`;
    else if (INLINE.test(name)) readChildren(place);
    else if (isInLink || (place.isItem && !LIST.test(name))) {
      text += "\t";
      readChildren(place);
      text += "\t";
    } else {
      const group = LIST.test(name) ? `list ${++lists}` : `${place.group} ${name}`;
      const inner = { group, isItem: ITEM.test(name), isAside: place.isAside || ASIDE.test(name) };
      endLine(place);
      readChildren(inner);
      if (/^h[1-6]$/.test(name)) heading = text.replace(LINK, "");
      endLine(inner);
    }
  }

  const top = { group: "", isItem: false, isAside: false };
  for (const node of nodes) read(node, top, false);
  endLine(top);
  return lines;
}

/** The lists in which most items stand out, unless more members stand outside of any list, as in a grid of cards. */
function membersAmong(lines: Line[]): Line[] {
  const groups = [...Map.groupBy(lines, ({ group }) => group).values()];
  const standingOut = (group: Line[]): Line[] => group.filter(({ standsOut }) => standsOut);
  const sizeOf = (group: Line[]): number => group.reduce((sum, { rows }) => sum + rows.length, 0);
  const listed = groups.filter((group) => group[0]?.isItem && standingOut(group).length * 2 > group.length).flat();
  const others = groups.filter((group) => !group[0]?.isItem).map(standingOut);
  const [largest = []] = others.sort((a, b) => sizeOf(b) - sizeOf(a));
  return sizeOf(largest) > sizeOf(listed) ? [...largest, ...listed] : listed;
}

/** The line of the source on which each address first stands. */
function linesOfAddresses(source: string): Map<string, number> {
  const found = source
    .split("\n")
    .flatMap((line, index) => (line.match(/https?:\/\/[^\s"'<>)\]|]+/g) ?? []).map((url) => [url, index + 1] as const));
  return new Map(found.reverse());
}

/** `source` is the text that the HTML was made from. */
export function readHtml(html: string, source = html): Rows {
  let lines: Line[];
  try {
    lines = linesOf(parseDocument({ bytes: Buffer.from(html), charset: "utf-8", url: "" }).root.children);
  } catch (error) {
    if (error instanceof TooComplexError) return [{ problem: `has ${error.message}.` }];
    throw error;
  }
  const withSites = lines.filter(({ rows }) => rows.length > 0);
  const inContent = membersAmong(withSites.filter(({ isAside }) => !isAside));
  const members = new Set(inContent.length > 0 ? inContent : membersAmong(withSites));
  const [lists, lineOf] = [new Set(members.values().map(({ group }) => group)), linesOfAddresses(source)];

  return lines.flatMap((found): Rows => {
    const text = shown(found.text).replace(/\s+/g, " ").trim();
    const isUnread = found.rows.length === 0 && found.isItem && lists.has(found.group) && hasLetters(text);
    if (isUnread) return [{ note: `${quote(text)} has no web address.` }];
    return found.rows.map((row) => {
      const line = lineOf.get(row.address);
      const note = `${quote(row.address)} is not in the list of members, and is left out.`;
      return members.has(found) ? { ...row, line } : { line, note };
    });
  });
}

export async function readMarkdown(source: string): Promise<Rows> {
  // People write one site to a line, though Markdown would join such lines into a paragraph.
  const lines = source.replace(/\n(?=\S{0,80}\.\w\w|\[)/g, "  \n");
  return readHtml((await markdownToHtml(lines)).html, source);
}
