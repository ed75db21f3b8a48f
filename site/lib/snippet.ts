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

/** Escapes the values. Characters beyond ASCII become references, so that the snippet survives a page in any encoding. */
function html(raw: TemplateStringsArray, ...values: string[]): string {
  const markup = String.raw({ raw }, ...values.map(escapeXml));
  return markup.replace(/[^\0-~]/gu, (character) => `&#${character.codePointAt(0)};`);
}

function hidden(field: [name: string, value: string] | undefined): string[] {
  return field ? [html`<input type="hidden" name="${field[0]}" value="${field[1]}">`] : [];
}

function form(attributes: string, children: string[]): string {
  return `<form ${attributes} role="search" accept-charset="utf-8">\n  ${children.join("\n  ")}\n</form>`;
}

/**
 * A form sends its results to the first frame of that name. Where one snippet was pasted twice, this gives the form's own
 * frame another name. A frame takes its name only when it is inserted.
 */
const OWN_FRAME =
  "var f=this.querySelector('iframe');while(document.getElementsByName(f.name)[1]){f.name=this.target+='_';f.replaceWith(f)}";

export function inPlaceSnippet({ home, scope, color, theme, labels }: SnippetChoices): string {
  const { accent, paper, card, ink, muted, edge, line } = palette(color, theme);
  // Each copy has a name of its own, for pages that allow no script.
  const name = `findling-${Math.random().toString(36).slice(2, 10)}`;
  const part = (own: string): string =>
    fixed(`all:revert; box-sizing:border-box; border-radius:8px; font:inherit; ${own}`);
  const whole = fixed(
    "all:initial; display:flex; flex-wrap:wrap; gap:8px; width:100%; font:16px/1.4 system-ui,sans-serif",
  );
  const field = part(
    `flex:99 1 8em; min-width:0; padding:10px 12px; border:1px solid ${edge}; background:${card}; color:${ink}`,
  );
  const button = part(`flex:auto; padding:10px 18px; border:0; background:${accent}; color:${paper}; cursor:pointer`);
  const frame = part(
    `display:var(--findling-frame,block); width:100%; height:520px; border:1px solid ${line}; background:${paper}`,
  );
  // The colour is an attribute, since the member's Content-Security-Policy may forbid styles in here.
  const hint = html`<body text=${muted}><font face=sans-serif>${labels.hint}`;
  return form(
    html`action="${home}embed/results/" target="${name}" onsubmit="${OWN_FRAME}" data-findling style="${whole}"`,
    [
      ...hidden(scope),
      ...hidden(["color", color]),
      ...hidden(["theme", theme]),
      html`<input type="search" name="q" required aria-label="${labels.field}" placeholder="${labels.field}" style="${field}">`,
      html`<button style="${button}">${labels.button}</button>`,
      html`<iframe name="${name}" title="${labels.results}" srcdoc="${hint}" width="100%" height="520" style="${frame}"></iframe>`,
      html`<style style="${fixed("display:none")}">${SNIPPET_CSS}</style>`,
    ],
  );
}

/** A form without styles that leads to the search page. */
export function plainSnippet({ home, scope, labels }: SnippetChoices): string {
  return form(html`action="${home}"`, [
    ...hidden(scope),
    html`<input type="search" name="q" required aria-label="${labels.field}">`,
    html`<button>${labels.button}</button>`,
  ]);
}
