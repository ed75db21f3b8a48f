import { type Cheerio, type CheerioAPI, load } from "cheerio/slim";
import { type Document, DomHandler, type Element, isTag, isText } from "domhandler";
import { Parser } from "htmlparser2";
import { decodePage, encodingOf } from "./decode.ts";
import type { PageSource } from "./types.ts";
import { wordList } from "./wording.ts";

/** A parsed page. Each selector walks the whole tree, so what every page is asked for is indexed during the parse. */
export type PageDocument = {
  /** Wraps an element of the page. */
  $: CheerioAPI;
  root: Document;
  encoding: string;
  /** The elements of one tag name, in the order of the source. */
  all(tag: string): Element[];
  /** Filters a flat list, since searching from the root is quadratic in the number of its children. */
  select(selector: string): Cheerio<Element>;
  /** The elements that have an `itemprop` or `itemtype`. */
  microdata: Element[];
  /** The elements that a browser would make children of the head. */
  head: Set<Element>;
};

/** The parser's work per tag grows with the depth. Browsers flatten the tree at the same depth. */
const MAX_DEPTH = 512;
/** An element takes about a kilobyte of memory until the page is done. */
const MAX_ELEMENTS = 200_000;
/** Elements that mean something at any depth, and add none unless they are left open. */
const NEVER_FLATTENED = wordList("a area base br frame iframe link meta script style textarea title");
/** Without `template`: the parser cannot tell where a browser ends one, so nothing behind it is vouched for. */
const HEAD_CONTENT = wordList("base basefont bgsound link meta noframes noscript script style title");
const HEAD_PARENTS = wordList("html head");
const BODY_STARTING_END_TAGS = wordList("body br html");

/** Each call of `load` defines a class, which would undo the compiler's work on every page. */
const $ = load("");

function leavesScriptOpen(text: string): boolean {
  if (!text.includes("<!--")) return false;
  const comment = text.indexOf("<!--", text.lastIndexOf("-->") + 1);
  return comment >= 0 && /<script[\s/>]/i.test(text.slice(comment));
}

class IndexingHandler extends DomHandler {
  readonly byTag = new Map<string, Element[]>();
  readonly elements: Element[] = [];
  readonly microdata: Element[] = [];
  readonly head = new Set<Element>();
  /** The insertion modes of the HTML standard, §13.2.6.4, which htmlparser2 does not follow. */
  #mode: "in-head" | "after-head" | "in-body" = "in-head";

  get depth(): number {
    return this.tagStack.length;
  }

  override onopentag(name: string, attribs: Record<string, string>): void {
    const mayBeInHead = this.#isAtHeadLevel();
    super.onopentag(name, attribs);
    const element = this.tagStack.at(-1) as Element;
    if (this.elements.push(element) > MAX_ELEMENTS)
      throw new RangeError(`The page has more than ${MAX_ELEMENTS} elements.`);
    const sameTag = this.byTag.get(name);
    if (sameTag) sameTag.push(element);
    else this.byTag.set(name, [element]);
    if (attribs.itemprop || attribs.itemtype) this.microdata.push(element);

    // Inside noscript these are text to a browser, but change how the parser reads what follows.
    if (name === "svg" || name === "math") this.#mode = "in-body";
    if (!mayBeInHead || HEAD_PARENTS.has(name)) return;
    if (HEAD_CONTENT.has(name) && !(name === "noscript" && this.#mode === "after-head")) this.head.add(element);
    else this.#mode = "in-body";
  }

  override ontext(data: string): void {
    if (this.#isAtHeadLevel() && /[^ \t\n\f\r]/.test(data)) this.#mode = "in-body";
    // §13.2.5.27: behind "<!--<script" a browser reads past the next end tag, so what follows may be script still.
    if (this.#mode !== "in-body" && leavesScriptOpen(data)) this.#mode = "in-body";
    super.ontext(data);
  }

  override oncomment(): void {
    // No rule reads comments, so they take no room in the tree.
  }

  /** Also told of the end tags that close nothing, which the parser keeps to itself. */
  onendtag(readName: () => string): void {
    if (this.#mode === "in-body") return;
    const name = readName();
    // A browser ignores this end tag inside noscript, where the parser closes both.
    if (name === "head") this.#mode = this.#isAtHeadLevel() ? "after-head" : "in-body";
    else if (BODY_STARTING_END_TAGS.has(name)) this.#mode = "in-body";
  }

  #isAtHeadLevel(): boolean {
    return this.#mode !== "in-body" && this.tagStack.every((open) => !isTag(open) || HEAD_PARENTS.has(open.name));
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
    if (depth > 2 * MAX_DEPTH) throw new RangeError(`Elements are nested more than ${2 * MAX_DEPTH} deep.`);
    const tooDeep = depth >= MAX_DEPTH ? this.#name(start, end) : undefined;
    // As in a browser, a link ends the one before it.
    if (tooDeep === "a") super.onclosetag(start, end);
    if (tooDeep === undefined || NEVER_FLATTENED.has(tooDeep)) super.onopentagname(start, end);
    else this.#handler.ontext(" ");
  }

  override onclosetag(start: number, end: number): void {
    this.#handler.onendtag(() => this.#name(start, end));
    super.onclosetag(start, end);
  }

  #name(start: number, end: number): string {
    return this.#html.slice(start, end).toLowerCase();
  }
}

export function parseDocument(source: PageSource): PageDocument {
  const encoding = encodingOf(source);
  const html = decodePage(source, encoding);
  const handler = new IndexingHandler();
  new FlatteningParser(html, handler).end(html);
  const { root, elements, byTag, microdata, head } = handler;
  return {
    $,
    root,
    encoding,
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

export { decodePage };
