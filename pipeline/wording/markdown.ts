/** Markdown as HTML that suits the site's styles and its Content-Security-Policy. */
import Slugger from "github-slugger";
import { type HastNode, hastToHtml, markdownToHast } from "satteri";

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

/** The title is the first top-level heading. `imageAddress` gives the published address for an image's source. */
export function renderMarkdown(
  markdown: string,
  imageAddress: (source: string) => string,
): { title?: string; html: string } {
  const tree = markdownToHast(markdown, { features: { rawHtml: true, smartPunctuation: true } });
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
