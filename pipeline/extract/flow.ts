import { type AnyNode, type Element, isTag, isText } from "domhandler";
import type { PageDocument } from "./document.ts";
import { type Box, closest, type Layout, type Link, type Picture, type TextBlock } from "./layout.ts";
import { decodedAgain, tidy, wordList } from "./wording.ts";

const WITHOUT_TEXT = wordList(`
  annotation applet audio canvas datalist embed iframe map meta link object option rp rt script select style svg
  template textarea title video`);
const BLOCKS = wordList(`
  address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main marquee menu nav noframes noscript ol p pre section
  summary table tbody td tfoot th thead tr ul`);
const PHRASES = wordList("a b button em i label small span strong sup");
const CODE = wordList("code kbd pre samp tt");
/** Words for screen readers, icon fonts and the ¶ beside a heading, which would otherwise land inside a sentence. */
const UNSEEN_PHRASE =
  /sr-only|screen-?reader|visually-?hidden|element-invisible|material-(?:icons|symbols)|headerlink|mw-editsection/i;
const ENDS_IN_WORD = /(?:\p{L}{3}|\d{3})$/u;
const RAISED_SUFFIX = /^(?:st|nd|rd|th|[eè]me|er?)$/;
const MAX_HEADING_LENGTH = 300;
const PANEL_CLASS = /accordion|akkordeon|collaps|(?:^|[\s_-])tabs?(?:$|[\s_-])|toggle|faq|spoiler|question|frage/i;
/** React streams the segment "S:1" at the end of a page, and a script moves it to the place "B:1" or "P:1". */
const STREAMED = /^(\w*)[BP](:[\da-f]+)$/;
const MAX_STREAMED_DEPTH = 4;

export function isHidden({ hidden, style }: Record<string, string>): boolean {
  return hidden !== undefined || (style !== undefined && /display:\s*none|visibility:\s*hidden/i.test(style));
}

/** What the enclosing elements make of a piece of text. */
type Context = { box: Box; level: number; link: Record<string, string> | undefined; nosnippet: boolean };

/** Gathers pieces of text until the end of a block. */
class BlockWriter {
  readonly blocks: TextBlock[] = [];
  #text = "";
  #quotable: string | undefined;
  #length = 0;
  #linkedLength = 0;
  #lines: Link[][] = [];
  #line: Link[] = [];
  /** The text since the start of the line or its last link. */
  #unlinked = "";
  #level = 0;
  #datetime: string | undefined;
  #box: Box | undefined;
  /** The innermost box that has been open since the first piece. */
  #stillOpen: Box | undefined;
  /** The tag of the inline element, or "br", that ended right before this point. */
  #justEnded = "";

  write(data: string, context: Context): void {
    const length = data.trim().length;
    if (length === 0 && !this.#box) return;
    if (context.nosnippet) this.#quotable = `${this.#quotable ?? this.#text} `;
    else if (this.#quotable !== undefined) this.#quotable += data;
    if (context.link) this.#writeLink(data, context.link);
    else this.#unlinked += data;
    this.#text += data;
    if (length === 0 && this.#justEnded === "br") return;
    this.#justEnded = "";
    if (length === 0) return;
    if (!this.#box) this.#level = context.level;
    this.#stillOpen ??= context.box;
    this.#box = this.#stillOpen;
    if (context.box.tag === "time") this.#datetime ??= context.box.attribs.datetime;
    this.#length += length;
    if (context.link) this.#linkedLength += length;
  }

  #writeLink(text: string, attribs: Record<string, string>): void {
    const last = this.#line.at(-1);
    if (last?.attribs === attribs) last.text += text;
    else if (text.trim()) {
      if (last) last.after = this.#unlinked;
      this.#line.push({ href: attribs.href ?? "", attribs, text, before: this.#unlinked, after: "" });
    }
    this.#unlinked = "";
  }

  #endLine(): void {
    const last = this.#line.at(-1);
    if (last) last.after = this.#unlinked;
    if (last || this.#unlinked.trim()) this.#lines.push(this.#line);
    this.#line = [];
    this.#unlinked = "";
  }

  /** Two line breaks in a row are how older pages make paragraphs. */
  lineBreak(context: Context): void {
    if (this.#justEnded === "br" && !context.level) this.endBlock();
    this.write(context.box.inCode ? "\n" : " ", context);
    if (!context.link) this.#endLine();
    this.#justEnded = "br";
  }

  /** Links and styled spans that touch are set apart by their style sheet, unlike the parts of one word. */
  startInline(element: Element, context: Context): void {
    if (element.name === "sup" && !context.box.inCode && this.#isFootnote(element)) this.write(" ", context);
    if (!this.#justEnded || context.box.inCode) return;
    const first = element.firstChild;
    const isStyled = (element.name === "span" && element.attribs.class !== undefined) || element.name === "time";
    const startsAnew = isStyled && first && isText(first) && /^\p{Lu}\p{Ll}|^[\d$€£]/u.test(first.data);
    if (startsAnew || (element.name === "a" && this.#justEnded === "a")) this.write(" ", context);
  }

  /** A raised mark behind a word or a number is no part of it. In m², 10³, 1st and Mme it is. */
  #isFootnote({ firstChild }: Element): boolean {
    const isSuffix = firstChild && isText(firstChild) && RAISED_SUFFIX.test(firstChild.data);
    return !isSuffix && ENDS_IN_WORD.test(this.#text.slice(-5));
  }

  endInline(tag: string, closed: Box | undefined): void {
    if (closed && this.#stillOpen === closed) this.#stillOpen = closed.parent;
    if (this.#box && this.#justEnded !== "br") this.#justEnded = tag;
  }

  endBlock(): void {
    if (!this.#box) return;
    const text = tidy(this.#text);
    this.#endLine();
    if (text) {
      this.blocks.push({
        text,
        quotable: this.#quotable === undefined ? text : tidy(this.#quotable),
        linked: this.#linkedLength / this.#length,
        lines: this.#linkedLength > 0 ? this.#lines : [],
        preformatted: this.#box.inCode && this.#quotable === undefined ? this.#text : undefined,
        level: text.length > MAX_HEADING_LENGTH ? 0 : this.#level,
        datetime: this.#datetime,
        box: this.#box,
      });
    }
    this.#text = this.#justEnded = "";
    this.#quotable = this.#datetime = this.#box = this.#stillOpen = undefined;
    this.#length = this.#linkedLength = 0;
    this.#lines = [];
  }
}

function newBox(tag: string, attribs: Record<string, string>, parent?: Box, isPanelTitle = false): Box {
  return {
    tag,
    attribs,
    inCode: parent?.inCode || CODE.has(tag),
    inMenu: parent?.inMenu || tag === "nav",
    opensPanel: parent?.opensPanel || isPanelTitle,
    parent,
    children: [],
    start: 0,
    end: 0,
  };
}

export function isUnseen({ name, attribs }: Element): boolean {
  if (WITHOUT_TEXT.has(name)) return !(attribs.shadowrootmode ?? attribs.shadowroot);
  return PHRASES.has(name) && (isHidden(attribs) || (attribs.class !== undefined && UNSEEN_PHRASE.test(attribs.class)));
}

function mayHaveText(node: AnyNode): boolean {
  return isTag(node) ? node.children.length > 0 && !isUnseen(node) : isText(node) && node.data.trim() !== "";
}

/** The title of a tab or of a section of an accordion, which is a button, a label or a link to nowhere. */
function opensPanel({ name, attribs }: Element, parent: Box): boolean {
  if (attribs.role === "tab") return true;
  if (name !== "button" && name !== "label" && !(name === "a" && /^(?:#|javascript:|$)/.test(attribs.href ?? "")))
    return false;
  const toggles = attribs["data-toggle"] ?? attribs["data-bs-toggle"];
  if (toggles || "aria-haspopup" in attribs) return /^(?:tab|pill|collapse)$/.test(toggles ?? "");
  if ("aria-expanded" in attribs || /^h\d$/.test(parent.tag)) return true;
  if (name === "label" && !closest(parent, ({ tag }) => tag === "form")) return "for" in attribs;
  return [attribs, parent.attribs, parent.parent?.attribs].some((outer) => PANEL_CLASS.test(outer?.class ?? ""));
}

/** A button that is no word of a sentence makes a block, so that it can be left out. */
function isLooseButton({ name, attribs }: Element, parent: Box): boolean {
  const isButton = name === "button" || (name === "a" && /\b(?:button|btn)\b/.test(attribs.class ?? ""));
  return isButton && parent.tag !== "p" && BLOCKS.has(parent.tag);
}

function enter({ name, attribs }: Element, outer: Context, box: Box): Context {
  const isHeading = name.length === 2 && name >= "h1" && name <= "h6";
  const { href } = attribs;
  const leadsToPage =
    href !== undefined && !/^(?:mailto|tel):/.test(href) && !box.opensPanel && !(outer.level && href.startsWith("#"));
  return {
    box,
    level: isHeading ? Number(name[1]) : name === "p" ? 0 : outer.level,
    link: name === "a" ? (leadsToPage ? attribs : undefined) : outer.link,
    nosnippet: outer.nosnippet || attribs["data-nosnippet"] !== undefined,
  };
}

export function layOut(document: PageDocument): Layout {
  const root = newBox("", {});
  const boxes = [root];
  const writer = new BlockWriter();
  const pictures: Picture[] = [];
  const passwords: Box[] = [];
  const segments = new Map(
    document.all("div").flatMap((div) => (div.attribs.id?.includes("S:") ? [[div.attribs.id, div]] : [])),
  );
  const moved = new Set<Element>();
  let streamedDepth = 0;

  const visitSegment = (segment: Element | undefined, place: Context): void => {
    if (!segment || moved.has(segment) || streamedDepth === MAX_STREAMED_DEPTH) return;
    moved.add(segment);
    streamedDepth++;
    for (const child of segment.children) visit(child, place);
    streamedDepth--;
  };
  // The parser has bounded the depth of the tree, and with it that of this recursion.
  const visit = (node: AnyNode, outer: Context): void => {
    if (isText(node)) writer.write(outer.box.inCode ? node.data : decodedAgain(node.data), outer);
    if (!isTag(node) || moved.has(node)) return;
    const { name, attribs, children } = node;
    if (name === "template" && attribs.id) visitSegment(segments.get(attribs.id.replace(STREAMED, "$1S$2")), outer);
    if (isUnseen(node)) return;
    const isPanelTitle = opensPanel(node, outer.box);
    const isBlock =
      BLOCKS.has(name) || isLooseButton(node, outer.box) || (isPanelTitle && outer.box.tag !== "p" && !outer.level);
    if (isBlock) writer.endBlock();
    else if (name === "br") writer.lineBreak(outer);
    if (name === "img" || (name === "a" && attribs.href && !children.some(mayHaveText))) {
      const href = name === "a" ? attribs.href : outer.link?.href;
      pictures.push({ alt: attribs.alt ?? "", href, index: writer.blocks.length, box: outer.box });
    }
    if (name === "input" && attribs.type?.toLowerCase() === "password") passwords.push(outer.box);
    if (children.length === 0) return;
    if (!isBlock) writer.startInline(node, outer);

    const box = newBox(name, attribs, outer.box, isPanelTitle);
    boxes.push(box);
    const inner = enter(node, outer, box);
    for (const child of children) visit(child, inner);
    if (isBlock) writer.endBlock();
    else writer.endInline(name, box);
  };
  const top: Context = { box: root, level: 0, link: undefined, nosnippet: false };
  for (const node of document.root.children) visit(node, top);
  writer.endBlock();

  return { blocks: writer.blocks, boxes: spanBoxes(boxes, writer.blocks), root, pictures, passwords };
}

/** Gives each box its range of blocks and its children, and leaves out the boxes that hold no block. */
function spanBoxes(boxes: Box[], blocks: TextBlock[]): Box[] {
  const widen = (box: Box, start: number, end: number): void => {
    box.start = box.end === 0 ? start : Math.min(box.start, start);
    box.end = Math.max(box.end, end);
  };
  for (const [index, { box }] of blocks.entries()) widen(box, index, index + 1);
  for (const box of boxes.toReversed()) if (box.end > 0 && box.parent) widen(box.parent, box.start, box.end);
  const filled = boxes.filter((box) => box.end > 0);
  for (const box of filled) box.parent?.children.push(box);
  return filled;
}
