/** A Markdown file with Mustache placeholders, as HTML that suits the site's styles and its Content-Security-Policy. */
import Slugger from "github-slugger";
import Mustache from "mustache";
import { type HastNode, hastToHtml, markdownToHast } from "satteri";
import { messageOf } from "../errors.ts";
import { lineAt } from "../registry/files.ts";
import { didYouMean, type Problem, quote } from "../registry/problems.ts";

export type TextValues = Record<string, unknown>;

type Tokens = ReturnType<typeof Mustache.parse>;

/** A value stays plain text, and keeps its lines. */
function escapeMarkdown(value: unknown): string {
  return String(value)
    .replace(/[!-/:-@[-`{-~]/g, "\\$&")
    .replaceAll("\n", "<br>");
}

/** Inside the section of a list, `{{.}}` stands for each item. */
function* placeholders(tokens: Tokens): Iterable<[name: string, offset: number]> {
  for (const [type, name, offset, , inner] of tokens) {
    if (["name", "&", "#", "^", ">"].includes(type) && name !== ".") yield [name, offset];
    if (Array.isArray(inner)) yield* placeholders(inner);
  }
}

export function fillPlaceholders(file: string, template: string, values: TextValues): string | Problem {
  let tokens: Tokens;
  try {
    tokens = Mustache.parse(template);
  } catch (error) {
    const cause = messageOf(error).replace(/ at \d+$/, "");
    return { file, message: `a placeholder is broken: ${cause}. Write {{name}}, or {{#name}} … {{/name}}.` };
  }
  for (const [name, offset] of placeholders(tokens)) {
    if (Object.hasOwn(values, name)) continue;
    const help = didYouMean(name, Object.keys(values), `Known: ${Object.keys(values).join(", ")}.`);
    return { file, line: lineAt(template, offset), message: `unknown placeholder ${quote(name)}. ${help}` };
  }
  return Mustache.render(template, values, {}, { escape: escapeMarkdown });
}

type Element = Extract<HastNode, { type: "element" }>;

function* elementsOf(node: HastNode): Iterable<Element> {
  if (node.type === "element") yield node;
  if ("children" in node) for (const child of node.children) yield* elementsOf(child as HastNode);
}

function textOf(node: HastNode): string {
  if (node.type === "text") return node.value;
  return "children" in node ? node.children.map((child) => textOf(child as HastNode)).join("") : "";
}

/** A table of two columns is stacked on a narrow screen. A wider one scrolls, also by keyboard. */
function adaptTable(table: Element): void {
  const parts = [...elementsOf(table)];
  const isPairs = parts.filter(({ tagName }) => tagName === "th").length === 2;
  Object.assign(table.properties, isPairs ? { className: ["pairs"] } : { tabIndex: 0 });
  // The policy blocks style attributes.
  for (const { properties } of parts) {
    properties.align ??= /text-align: (\w+)/.exec(String(properties.style))?.[1];
    properties.style = undefined;
  }
}

/** Text from a word processor has no-break spaces, and after a heading's or a list's mark Markdown needs a plain one. */
const NO_BREAK_AFTER_MARK = /^( *(?:#+|[-*]|\d+\.))\u00a0/gm;

/** The title is the first top-level heading. `imageAddress` gives the published address for an image's source. */
export function renderMarkdown(
  markdown: string,
  imageAddress: (source: string) => string,
): { title?: string; html: string } {
  const tree = markdownToHast(markdown.replace(NO_BREAK_AFTER_MARK, "$1 "), {
    features: { rawHtml: true, smartPunctuation: true },
  });
  const slugger = new Slugger();
  let title: string | undefined;
  for (const element of elementsOf(tree)) {
    const { tagName, properties } = element;
    if (tagName === "h1") title ??= textOf(element).trim();
    if (/^h\d$/.test(tagName)) properties.id ??= slugger.slug(textOf(element));
    if (tagName === "img") properties.src = imageAddress(String(properties.src ?? ""));
    if (tagName === "table") adaptTable(element);
  }
  return { title, html: hastToHtml(tree) };
}
