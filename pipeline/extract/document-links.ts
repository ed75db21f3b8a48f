/** Links to PDF and office files, and what the page calls each file. */
import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { normalise } from "../policy/address.ts";
import { type DocumentType, documentTypeOf, documentTypeOfMedia } from "../policy/documents.ts";
import { SHOW } from "../policy/limits.ts";
import type { DocumentLink, PageSource } from "./types.ts";
import { anyOf, tidy, wordList, wordsOf } from "./wording.ts";

/** Spares parsing the address of every link. */
const MAY_BE_FILE = /\.(?:pdf|do[ct]|xl[st]|pp[ts]|o[dt][tsp]|rtf)/i;
/** An address that hands out a file without naming it, as `download.php?id=3` does. */
const HANDS_OUT_FILE = /download|dumpfile|getfile|attachment|[?&](?:file|datei|doc|dokument)\w*=/i;
const FORMAT = "(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf)";
const SIZE = "\\d[\\d.,]* ?(?:[kmg]i?b(?:ytes?)?|bytes?)";
const NAMES_FORMAT = new RegExp(`\\b${FORMAT}\\b`, "i");
const FILE_NAME = new RegExp(`^\\S+(?:\\.${FORMAT}|\\.\\.>)$`, "i");
const FILE_FACT = `(?:${FORMAT}(?:[- ](?:datei|dokument|format|file|document))?|${SIZE})`;
/** "(PDF, 120 kB)", ".pdf" or "– 1,2 MB" behind a name. */
const FILE_FACTS = new RegExp(
  `[([] ?${FILE_FACT}\\b[^)\\]]{0,40}[)\\]]|(?:(?: als| as)?[ ,.|/:–-]{1,3}${FILE_FACT}){1,3}$`,
  "gi",
);
const REQUEST = /(?: hier)? (?:herunterladen|downloaden)[.!]?$/;
const DECORATION = /^[ »›>→•*:|–-]+|[ ,:|›>→–-]+$/g;
/** Words that any link to a file could bear. */
const FILLER = new RegExp(
  `^${anyOf`
    hier | here | click | klick(?:en)? | sie | bitte | download(?:en)? | herunterladen | runterladen | laden | öffnen | open
    ansehen | anzeigen | view | lesen | read | mehr | more | weiter(?:lesen)? | link | datei | file | dokument | document
    als | as | zu[mr]? | de[rnm] | die(?:se[rnms]?)? | das | the | this | jetzt | now | icon | symbol | word | excel
    pdf | docx? | xlsx? | pptx? | od[tsp] | rtf | [kmg]i?b | clic | ansicht | drucken | print | version | format`}$`,
);
const ROWS = wordList("li tr dd p div figure");
const MAX_ROW_NODES = 40;

/** All text below a node with the `alt` of its images, or undefined if there is too much to be one file's name. */
function textOf(root: AnyNode): string | undefined {
  const pending = [root];
  let text = "";
  for (let count = 0, node = pending.pop(); node; node = pending.pop()) {
    if (++count > MAX_ROW_NODES) return undefined;
    if (isText(node)) text += node.data;
    if (!isTag(node) || /^(?:script|style|svg)$/.test(node.name) || "data-nosnippet" in node.attribs) continue;
    if (!/^(?:b|i|em|strong|u|sub|wbr|mark)$/.test(node.name)) text += ` ${node.attribs.alt ?? ""} `;
    pending.push(...node.children.slice(0, MAX_ROW_NODES).reverse());
  }
  return tidy(text);
}

/** The text without format and size, or "" if it does not tell this file from any other. */
function asName(text = ""): string {
  if (FILE_NAME.test(text) || /^https?:\/\//.test(text)) return "";
  const name = tidy(
    text
      .slice(0, 2 * SHOW.titleLength)
      .replace(REQUEST, "")
      .replace(FILE_FACTS, " "),
  ).replace(DECORATION, "");
  return wordsOf(name).every((word) => FILLER.test(word)) ? "" : name;
}

function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let { parent } = element; parent && isTag(parent); parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

/** In a list or table of downloads, the name stands beside a link that says only "Download". */
function nameBeside(link: Element, linkText: string): string {
  const row = ancestorsOf(link).find(({ name }) => ROWS.has(name));
  const text = (row && textOf(row)) ?? "";
  const isName = text.length <= SHOW.titleLength / 2 && !/[.!?]$/.test(text);
  return isName && text.endsWith(linkText) ? asName(text.slice(0, text.length - linkText.length).trim()) : "";
}

/** Where the page gives only the file's name, that is returned, unless a server's list of a folder has cut it short. */
function nameOf(link: Element): string {
  if ([link, ...ancestorsOf(link)].some(({ attribs }) => "data-nosnippet" in attribs)) return "";
  const text = textOf(link) ?? "";
  const stated =
    asName(text) || asName(tidy(link.attribs["aria-label"] ?? "")) || asName(tidy(link.attribs.title ?? ""));
  return stated || (FILE_NAME.test(text) ? text.replace(/^.*\.\.>$/, "") : nameBeside(link, text));
}

function typeOf(link: Element, url: string): DocumentType | undefined {
  const { type, download } = link.attribs;
  const byEnding = MAY_BE_FILE.test(url) ? documentTypeOf(new URL(url)) : undefined;
  if (byEnding || type) return byEnding ?? documentTypeOfMedia(type ?? "");
  if (download === undefined && (!HANDS_OUT_FILE.test(url) || /(?:\/|\.html?)$/.test(url))) return undefined;
  const format = NAMES_FORMAT.exec(`${download ?? ""} ${textOf(link) ?? ""}`)?.[0];
  return format ? documentTypeOf(new URL(`/file.${format}`, url)) : undefined;
}

/** `links` are the followed links with their addresses. Of several to one file, the first with a name counts. */
export function findDocuments(links: [Element, string][], known: PageSource["knownDocuments"] = []): DocumentLink[] {
  const types = new Map(known.map(({ url, type }) => [url, type]));
  const knownType = (url: string): DocumentType | undefined =>
    types.size > 0 ? types.get(normalise(url)?.href ?? "") : undefined;
  const documents = new Map<string, DocumentLink>();
  for (const [link, url] of links) {
    const type = documents.get(url)?.text ? undefined : (knownType(url) ?? typeOf(link, url));
    if (type) documents.set(url, { url, type, text: nameOf(link) });
  }
  return [...documents.values()];
}
