/** Menus that a script brings into a page. Only addresses that stand in the code as they are count, and nothing is run. */
import { type Element, isTag } from "domhandler";
import type { Resolver } from "./addresses.ts";
import { ownText, type PageDocument } from "./document.ts";

/** `files` are the scripts and the fragments of HTML to read for further links, the most promising first. */
export type ScriptAddresses = { links: string[]; files: string[] };

/** The parts of a page that its site commonly keeps in one file, and the scripts that load them. */
const SHARED_PART = /nav|menu|header|footer|sidebar|includ|layout|partial|component|template|loader/i;
const MENU = /nav|menu/i;
const LIBRARY = /\/(vendors?|libs?|node_modules|wp-includes|plugins)\/|jquery|bootstrap|polyfill|modernizr/i;
const JAVASCRIPT = /^\s*(module|\w+\/(java|ecma)script)?\s*$/i;
/** As `<object data>`, W3.JS, htmx and their like name a fragment: `w3-include-html`, `data-include`, `hx-get`. */
const INCLUDING_ATTRIBUTE = /include|^(hx-get|data|src)$/;
/** Their addresses are ordinary links, or are not meant to be followed. */
const OWN_RULES = new Set(["a", "area", "base", "form", "frame", "iframe", "link", "meta"]);
const PAGE_ADDRESS = /^[^\s"'<>]{1,200}\.s?html?$/;
const PLACE_OF_MENU = /nav|menu|header/i;

/** A whole string, or what follows a folder in a variable, as in `${base}/nav.html`. jQuery allows a selector after it. */
const PAGE_LITERAL =
  /(["'`])(\$\{[^}]{1,40}\})?([\p{L}\d_./:%~-]{1,200}\.(?:s?html?|php|inc|tpl)(?:\?[\w=&.-]{0,100})?)(?:#[\w-]*| [#.][\w-]+)?\\?\1/gu;
/** In markup that a script writes, or in a list of menu items: `href="/verein/"`, `href: "/verein/"`. */
const HREF = /\bhref\\?["']?\s*[=:]\s*\\?(["'])([\p{L}\d_./:%~?=&-]{1,200})(?:#[\w-]*)?\\?\1(?!\s*\+)/gu;
/** What stands before the address in a call that loads it. */
const LOADING_CALL = /(?:fetch|load|include|insert|inject|ajax|\bget)\w*\s*\([^()]*$|["']GET["']\s*,[^()]*$/i;
/** Spares most scripts the search. */
const LOADS_HTML = /\.s?html?["'` ?]/;
const CONTEXT_LENGTH = 80;
/** A line of comment, and a link that is not to be followed. */
const IGNORED = /^[ \t]*\/\/.*|<a\s[^<>]{0,300}\b(?:nofollow|ugc|sponsored)\b[^<>]{0,300}>/gm;
const MAX_ADDRESSES = 200;
/** A menu has at least so many links to pages, at most so many levels below its element. */
const MENU_LINKS = 3;
const MENU_LEVELS = 6;

/** What a file that a page names is read as, if its address tells that. Any other is a sitemap or a feed. */
export function menuFileAt(address: string): "scripts" | "fragments" | undefined {
  const path = address.slice(address.indexOf("/", "https://".length)).split("?", 1)[0] ?? "";
  if (/\.m?js$/i.test(path)) return "scripts";
  // Any other PHP file may be a form's target.
  return /\.(s?html?|inc|tpl)$/i.test(path) || (/\.php$/i.test(path) && SHARED_PART.test(path))
    ? "fragments"
    : undefined;
}

/** `resolve` is that of the page, since a browser resolves a script's addresses against the page too. */
export function addressesInScript(source: string, resolve: Resolver): ScriptAddresses {
  const code = source.replace(IGNORED, "");
  const [links, files] = [new Set<string>(), new Set<string>()];
  for (const { 2: variable, 3: written = "", index } of code.matchAll(PAGE_LITERAL)) {
    const before = code.slice(Math.max(0, index - CONTEXT_LENGTH), index);
    const isAppended = variable !== undefined || /\+\s*$/.test(before);
    const address = resolve(isAppended ? written.replace(/^\//, "") : written);
    if (!address) continue;
    const isLoaded = LOADING_CALL.test(before) || SHARED_PART.test(written);
    if (isLoaded && menuFileAt(address)) files.add(address);
    else if (!isLoaded && !isAppended) links.add(address);
    if (links.size + files.size >= MAX_ADDRESSES) break;
  }
  for (const [, , written] of code.matchAll(HREF).take(MAX_ADDRESSES)) {
    const address = resolve(written);
    if (address && !/\.(css|m?js)(\?|$)/i.test(address)) links.add(address);
  }
  return { links: [...links], files: [...files.difference(links)] };
}

function isInMenu(link: Element): boolean {
  let element = link.parent;
  for (let level = 0; level < MENU_LEVELS && element && isTag(element); level++, element = element.parent) {
    const { id = "", class: classes = "", role = "" } = element.attribs;
    if (MENU.test(`${element.name} ${id} ${classes} ${role}`) && element.name !== "body") return true;
  }
  return false;
}

function hasMenu(links: [Element, string][]): boolean {
  const inMenus = new Set<string>();
  return links.some(([link, address]) => isInMenu(link) && inMenus.add(address).size >= MENU_LINKS);
}

/** An element that waits for a script to fill it, such as `<div id="navigation"></div>`. */
function isEmptyPlace(element: Element): boolean {
  const { name, attribs, children } = element;
  const isNamed = name === "nav" || name === "header" || (name === "div" && PLACE_OF_MENU.test(attribs.id ?? ""));
  return isNamed && !children.some(isTag) && ownText(element).trim() === "";
}

/** What attributes name: fragments to include, and the targets of buttons and of a list to jump from. */
function addressesInAttributes(elements: Element[], resolve: Resolver): ScriptAddresses {
  const found: ScriptAddresses = { links: [], files: [] };
  for (const { name, attribs } of elements) {
    for (const key in OWN_RULES.has(name) ? {} : attribs) {
      const address = PAGE_ADDRESS.test(attribs[key] ?? "") ? resolve(attribs[key]) : undefined;
      if (address) found[INCLUDING_ATTRIBUTE.test(key) ? "files" : "links"].push(address);
    }
  }
  return found;
}

/** `links` are the page's ordinary links. Where they make up a menu, only scripts that are named after one are read. */
export function findScriptAddresses(
  { all, elements }: PageDocument,
  resolve: Resolver,
  links: [Element, string][],
): ScriptAddresses {
  const scripts = all("script").filter(({ attribs }) => JAVASCRIPT.test(attribs.type ?? ""));
  const code = scripts.map(ownText);
  const own = scripts
    .flatMap(({ attribs }) => resolve(attribs.src) ?? [])
    .filter((address) => menuFileAt(address) === "scripts" && !LIBRARY.test(address));
  const named = own.filter((address) => SHARED_PART.test(address.slice(address.lastIndexOf("/"))));
  if (hasMenu(links) && !elements.some(isEmptyPlace)) {
    const { files } = addressesInScript(code.filter((text) => LOADS_HTML.test(text)).join("\n"), resolve);
    return { links: [], files: [...files, ...named] };
  }
  const handlers = elements.flatMap(({ attribs }) => attribs.onclick ?? []);
  const inline = addressesInScript([...code, ...handlers].join("\n"), resolve);
  const inAttributes = addressesInAttributes(elements, resolve);
  return {
    links: [...inline.links, ...inAttributes.links.slice(0, MAX_ADDRESSES)],
    files: [...new Set([...inAttributes.files, ...inline.files, ...named, ...own])],
  };
}
