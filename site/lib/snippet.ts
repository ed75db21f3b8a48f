/**
 * What members paste into their pages. The results in place are a form that targets a frame, which needs no script
 * and loads nothing before a search. Runs in the browser too.
 */
import { escapeXml } from "./markup.ts";
import { palette, type Theme } from "./palette.ts";

export type SnippetChoices = {
  /** The address of the search page in the chosen language. */
  home: string;
  /** Narrows the search to a site's address or a tag. */
  scope?: [name: string, value: string];
  color: string;
  theme: Theme;
  labels: { field: string; button: string; results: string; hint: string };
};

/** An element, which /embed/ writes as HTML and also builds for its preview. */
export type Markup = { tag: string; attributes: Record<string, string>; children?: (Markup | string)[] };

/**
 * Folds the frame away while the field is empty, and takes away what the member's CSS adds around the parts.
 * Where a site builder strips this, the frame is open from the start.
 */
export const SNIPPET_CSS = [
  "[data-findling] input:invalid~iframe{--findling-frame:none}",
  "[data-findling] ::placeholder{color:inherit!important;opacity:.7!important}",
  "[data-findling]::before,[data-findling]::after,[data-findling] ::before,[data-findling] ::after{content:none!important}",
].join("");

/** No rule of a style sheet overrides an important declaration in a style attribute. */
function fixed(declarations: string): string {
  return declarations
    .split("; ")
    .map((declaration) => `${declaration}!important`)
    .join(";");
}

function hidden([name, value]: [string, string]): Markup {
  return { tag: "input", attributes: { type: "hidden", name, value } };
}

/**
 * A form sends its results to the first frame of that name. Where one snippet was pasted twice, this gives the form's own
 * frame another name. A frame takes its name only when it is inserted.
 */
const OWN_FRAME =
  "var f=this.querySelector('iframe');while(document.getElementsByName(f.name)[1]){f.name=this.target+='_';f.replaceWith(f)}";

export function inPlaceSnippet(choices: SnippetChoices): Markup {
  const { home, scope, color, theme, labels } = choices;
  const { accent, paper, card, ink, muted, edge, line } = palette(color, theme);
  // Each copy has a name of its own, for pages that allow no script.
  const name = `findling-${Math.random().toString(36).slice(2, 10)}`;
  const part = "all:revert; box-sizing:border-box; border-radius:8px; font:inherit";
  const field = {
    type: "search",
    name: "q",
    required: "",
    "aria-label": labels.field,
    placeholder: labels.field,
    style: fixed(
      `${part}; flex:1; min-width:0; padding:10px 12px; border:1px solid ${edge}; background:${card}; color:${ink}`,
    ),
  };
  const button = {
    style: fixed(`${part}; padding:10px 18px; border:0; background:${accent}; color:${paper}; cursor:pointer`),
  };
  const frame = {
    name,
    title: labels.results,
    // The colour is an attribute, since the member's Content-Security-Policy may forbid styles in here.
    srcdoc: `<body text=${muted}><font face=sans-serif>${escapeXml(labels.hint)}`,
    width: "100%",
    height: "520",
    style: fixed(
      `${part}; display:var(--findling-frame,block); width:100%; height:520px; border:1px solid ${line}; background:${paper}`,
    ),
  };
  return {
    tag: "form",
    attributes: {
      action: `${home}embed/results/`,
      target: name,
      onsubmit: OWN_FRAME,
      role: "search",
      "accept-charset": "utf-8",
      "data-findling": "",
      style: fixed(
        "all:initial; display:flex; flex-wrap:wrap; gap:8px; width:100%; font:16px/1.4 system-ui,sans-serif",
      ),
    },
    children: [
      ...(scope ? [hidden(scope)] : []),
      hidden(["color", color]),
      hidden(["theme", theme]),
      { tag: "input", attributes: field },
      { tag: "button", attributes: button, children: [labels.button] },
      { tag: "iframe", attributes: frame, children: [] },
      { tag: "style", attributes: { style: fixed("display:none") }, children: [SNIPPET_CSS] },
    ],
  };
}

/** A form without styles that leads to the search page. */
export function plainSnippet({ home, scope, labels }: SnippetChoices): Markup {
  return {
    tag: "form",
    attributes: { action: home, role: "search", "accept-charset": "utf-8" },
    children: [
      ...(scope ? [hidden(scope)] : []),
      { tag: "input", attributes: { type: "search", name: "q", required: "", "aria-label": labels.field } },
      { tag: "button", attributes: {}, children: [labels.button] },
    ],
  };
}

/** Characters beyond ASCII become references, so that the snippet survives a page in any encoding. */
function escapeHtml(text: string): string {
  return escapeXml(text).replace(/[^\0-~]/gu, (character) => `&#${character.codePointAt(0)};`);
}

export function toHtml({ tag, attributes, children }: Markup): string {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}${value && `="${escapeHtml(value)}"`}`);
  const opening = `<${tag}${written.join("")}>`;
  if (!children) return opening;
  const content = children.map((child) => (typeof child === "string" ? escapeHtml(child) : `\n  ${toHtml(child)}`));
  return `${opening}${content.join("")}${tag === "form" ? "\n" : ""}</${tag}>`;
}
