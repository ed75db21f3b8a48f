import { type Cheerio, type CheerioAPI, load } from "cheerio/slim";
import { type Document, DomHandler, type Element, isTag, isText } from "domhandler";
import { Parser } from "htmlparser2";
import { decodeText, encodingOf } from "../text.ts";
import type { PageSource } from "./types.ts";
import { wordList } from "./wording.ts";

/** A parsed page. Each selector walks the whole tree, so what every page is asked for is indexed during the parse. */
export type PageDocument = {
  /** Wraps an element of the page. */
  $: CheerioAPI;
  root: Document;
  encoding: string;
  /** The bytes are a picture or another file, and were not parsed. */
  isBinary: boolean;
  bodyClasses: string[];
  elements: Element[];
  /** The elements of one tag name, in the order of the source. */
  all(tag: string): Element[];
  /** Filters a flat list, since searching from the root is quadratic in the number of its children. */
  select(selector: string): Cheerio<Element>;
  /** The elements that have an `itemprop` or `itemtype`. */
  microdata: Element[];
  /** The elements before the first one that belongs in the body. */
  head: Set<Element>;
};

/** The parser's work per tag grows with the depth. Browsers flatten the tree at the same depth. */
const MAX_DEPTH = 512;
/** An element takes about a kilobyte of memory until the page is done. */
const MAX_ELEMENTS = 200_000;
/** Elements that mean something at any depth, and add none unless they are left open. */
const NEVER_FLATTENED = wordList("a area base br frame iframe link meta script style textarea title");
/** Markup starts with a tag, and plain text holds no NUL. */
const BINARY = /^%PDF-|^(?!\s*<).*?\0/s;
const HEAD_CONTENT = wordList("base head html link meta noscript script style template title");

/** The page is past one of the limits above. The message says which. */
export class TooComplexError extends Error {}

/** Each call of `load` defines a class, which would undo the compiler's work on every page. */
const $ = load("");

class IndexingHandler extends DomHandler {
  readonly byTag = new Map<string, Element[]>();
  readonly elements: Element[] = [];
  readonly microdata: Element[] = [];
  readonly head = new Set<Element>();
  #isBodyOpen = false;

  get depth(): number {
    return this.tagStack.length;
  }

  override onopentag(name: string, attribs: Record<string, string>): void {
    super.onopentag(name, attribs);
    const element = this.tagStack.at(-1) as Element;
    if (this.elements.push(element) > MAX_ELEMENTS) throw new TooComplexError(`more than ${MAX_ELEMENTS} elements`);
    const sameTag = this.byTag.get(name);
    if (sameTag) sameTag.push(element);
    else this.byTag.set(name, [element]);
    if (attribs.itemprop || attribs.itemtype) this.microdata.push(element);

    if (this.#isBodyOpen || this.tagStack.some((open) => open !== element && isTag(open) && open.name === "noscript"))
      return;
    if (HEAD_CONTENT.has(name)) this.head.add(element);
    else this.#isBodyOpen = true;
  }

  override oncomment(): void {
    // No rule reads comments, so they take no room in the tree.
  }
}

class FlatteningParser extends Parser {
  readonly #html: string;
  readonly #handler: IndexingHandler;

  constructor(html: string, handler: IndexingHandler) {
    super(handler);
    this.#html = html;
    this.#handler = handler;
  }

  override onopentagname(start: number, end: number): void {
    const { depth } = this.#handler;
    if (depth > 2 * MAX_DEPTH) throw new TooComplexError(`elements nested more than ${2 * MAX_DEPTH} deep`);
    const tooDeep = depth >= MAX_DEPTH ? this.#name(start, end) : undefined;
    // As in a browser, a link ends the one before it.
    if (tooDeep === "a") super.onclosetag(start, end);
    if (tooDeep === undefined || NEVER_FLATTENED.has(tooDeep)) super.onopentagname(start, end);
    else this.#handler.ontext(" ");
  }

  #name(start: number, end: number): string {
    return this.#html.slice(start, end).toLowerCase();
  }
}

export function parseDocument(source: PageSource): PageDocument {
  const encoding = encodingOf(source.bytes, source.charset);
  const text = decodeText(source.bytes, encoding);
  const isBinary = BINARY.test(text.slice(0, 1024));
  // For a browser, `<![CDATA[` hides what follows only up to the next ">".
  const html = isBinary ? "" : text.replaceAll("<![CDATA[", "<![");
  const handler = new IndexingHandler();
  new FlatteningParser(html, handler).end(html);
  const { root, elements, byTag, microdata, head } = handler;
  return {
    $,
    root,
    encoding,
    isBinary,
    bodyClasses: byTag.get("body")?.[0]?.attribs.class?.split(/\s+/) ?? [],
    elements,
    all: (tag) => byTag.get(tag) ?? [],
    select: (selector) => $(elements).filter(selector),
    microdata,
    head,
  };
}

/** The text directly inside an element, such as a title or a script. */
export function ownText(element: Element): string {
  return element.children.map((child) => (isText(child) ? child.data : "")).join("");
}
