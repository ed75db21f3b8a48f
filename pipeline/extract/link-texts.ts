/** What a page calls the addresses that it links to, and which of them are PDF or office files. */
import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { inWords } from "../policy/address-words.ts";
import { type DocumentType, documentTypeOf, documentTypeOfMedia } from "../policy/documents.ts";
import { SHOW } from "../policy/limits.ts";
import { isUnseen } from "./flow.ts";
import { remembering } from "./remembering.ts";
import type { DocumentLink, ParsedPage } from "./types.ts";
import { anyOf, decodedAgain, tidy, wordList, wordsOf } from "./wording.ts";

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
const DECORATION = /^[^\p{L}\p{N}"„(]+|(?:[ ,:|&›»>\p{So}→–-]|\ufe0f)+$/gu;
/** Words that any link to a file could bear. */
const FILLER = new RegExp(
  `^${anyOf`
    hier | here | click | klick(?:en)? | sie | bitte | download(?:en)? | herunterladen | runterladen | laden | öffnen | open
    ansehen | anzeigen | view | lesen | read | mehr | more | weiter(?:lesen)? | link | datei | file | dokument | document
    als | as | zu[mr]? | de[rnm] | die(?:se[rnms]?)? | das | the | this | jetzt | now | icon | symbol | word | excel
    pdf | docx? | xlsx? | pptx? | od[tsp] | rtf | [kmg]i?b | clic | ansicht | drucken | print | version | format`}$`,
);
const LINES = wordList("p div li dd dt tr h1 h2 h3 h4 h5 h6 figcaption");
const INSIDE_WORDS = wordList("b i em strong u sub wbr mark");
const MAX_NODES = 60;

/** The lines of text in an element, with the `alt` of its images. None if there is too much to be about one link. */
function linesOf(root: Element): string[] {
  const pending: (AnyNode | string)[] = [root];
  let text = "";
  for (let count = 0, node = pending.pop(); node; node = pending.pop()) {
    if (typeof node === "string") text += node;
    else if (++count > MAX_NODES) return [];
    else if (isText(node)) text += node.data;
    else if (isTag(node) && !isUnseen(node) && !("data-nosnippet" in node.attribs)) {
      const gap = LINES.has(node.name) ? "\0" : INSIDE_WORDS.has(node.name) ? "" : " ";
      if (gap) pending.push(gap);
      pending.push(...node.children.slice(0, MAX_NODES).reverse());
      text += gap + (node.attribs.alt ?? "");
    }
  }
  return text.split("\0").map(decodedAgain).map(tidy).filter(Boolean);
}

/** The text without format and size, or "" if it does not tell this file from any other. */
const asName = remembering((text: string): string => {
  if (FILE_NAME.test(text) || /^https?:\/\//.test(text)) return "";
  const name = tidy(
    text
      .slice(0, 2 * SHOW.titleLength)
      .replace(REQUEST, "")
      .replace(FILE_FACTS, " "),
  ).replace(DECORATION, "");
  return wordsOf(name).every((word) => FILLER.test(word) || /^\d+$/.test(word)) ? "" : name;
});

function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let { parent } = element; parent && isTag(parent); parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

function isUnquotable({ attribs, parent }: Element): boolean {
  return attribs["data-nosnippet"] !== undefined || (parent !== null && isTag(parent) && isUnquotable(parent));
}

function ownName(link: Element): string {
  const { attribs, children } = link;
  if (isUnquotable(link)) return "";
  const [only] = children;
  const lines = children.length === 1 && only && isText(only) ? [tidy(decodedAgain(only.data))] : linesOf(link);
  return (
    lines.map(asName).find(Boolean) || asName(tidy(attribs["aria-label"] ?? "")) || asName(tidy(attribs.title ?? ""))
  );
}

/** In a list of downloads, a file's name is the first line of the row or card that has no other file. */
function nameBeside(link: Element, filesIn: Map<Element, Set<string>>): string {
  const ancestors = ancestorsOf(link);
  if (isUnquotable(link)) return "";
  const linkText = linesOf(link).join(" ");
  if (FILE_NAME.test(linkText)) return linkText.endsWith("..>") ? "" : inWords(linkText.replace(/\.\w+$/, ""));
  const own = ancestors.filter((outer) => filesIn.get(outer)?.size === 1);
  const row =
    own.find(({ name }) => name === "li" || name === "tr") ??
    (own.length < ancestors.length ? own.at(-1) : link.parent);
  const line = (row && isTag(row) ? linesOf(row) : []).find((text) => /\p{L}/u.test(text) && asName(text)) ?? "";
  const isName = line.length <= SHOW.titleLength / 2 && !/[.!?]$/.test(line);
  return isName ? asName(line.endsWith(linkText) ? line.slice(0, line.length - linkText.length).trim() : line) : "";
}

function typeOf(link: Element, url: string): DocumentType | undefined {
  const { type, download } = link.attribs;
  const byEnding = MAY_BE_FILE.test(url) ? documentTypeOf(new URL(url)) : undefined;
  if (byEnding || type) return byEnding ?? documentTypeOfMedia(type ?? "");
  if (download === undefined && (!HANDS_OUT_FILE.test(url) || /(?:\/|\.html?)$/.test(url))) return undefined;
  const format = NAMES_FORMAT.exec(`${download ?? ""} ${linesOf(link).join(" ")}`)?.[0];
  return format ? documentTypeOf(new URL(`/file.${format}`, url)) : undefined;
}

/** `links` are the followed links with their addresses. Of several to one address, the first with a name counts. */
export function readLinkTexts(links: [Element, string][]): Pick<ParsedPage, "linkTexts" | "documents"> {
  const linkTexts = new Map<string, string>();
  const documents = new Map<string, DocumentLink>();
  const toFiles: [Element, string][] = [];
  const filesIn = new Map<Element, Set<string>>();
  for (const [link, url] of links) {
    const text = linkTexts.has(url) ? "" : ownName(link);
    if (text) linkTexts.set(url, text);
    const type = typeOf(link, url);
    if (!type) continue;
    documents.set(url, { url, type });
    toFiles.push([link, url]);
    for (const outer of ancestorsOf(link)) filesIn.set(outer, (filesIn.get(outer) ?? new Set()).add(url));
  }
  const sharing = Map.groupBy(documents.keys(), (url) => linkTexts.get(url));
  const unnamed = new Set([...sharing].flatMap(([text, urls]) => (!text || urls.length > 1 ? urls : [])));
  for (const [link, url] of toFiles) {
    const text = unnamed.has(url) && nameBeside(link, filesIn);
    if (text && unnamed.delete(url)) linkTexts.set(url, text);
  }
  return { linkTexts, documents: [...documents.values()] };
}
