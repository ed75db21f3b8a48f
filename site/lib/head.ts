/** The styles, the one inline script and the Content-Security-Policy that allows them. */
import { hash } from "node:crypto";
import { shortHash } from "../../pipeline/policy/hash.ts";
import { DAY } from "../../pipeline/policy/limits.ts";
import baseCss from "../styles/base.css?inline";
import controlsCss from "../styles/controls.css?inline";
import embedCss from "../styles/embed.css?inline";
import formCss from "../styles/form.css?inline";
import frameCss from "../styles/frame.css?inline";
import pagesCss from "../styles/pages.css?inline";
import postsCss from "../styles/posts.css?inline";
import proseCss from "../styles/prose.css?inline";
import resultsCss from "../styles/results.css?inline";
import startCss from "../styles/start.css?inline";
import { base, config, overview } from "./data.ts";
import { DEFAULT_ACCENT, palette, type Theme } from "./palette.ts";
import { SNIPPET_CSS } from "./snippet.ts";

export type PageKind = "search" | "frame" | "form" | "embed" | "plain";

/** `css` is set for the pages that carry their styles, to save a round trip. */
type PageHead = { script: string; policy: string; css?: string };

const STALE_AFTER_MS = 21 * DAY;

function variables(theme: Theme): string {
  const colors = Object.entries(palette(config.accent ?? DEFAULT_ACCENT, theme));
  return `:root{${colors.map(([name, color]) => `--${name}:${color}`).join(";")}}`;
}

const darkVariables = `@media (prefers-color-scheme:dark){${variables("dark")}}`;
const common = variables("light") + baseCss + controlsCss;

/** The thousands of pages without a search share this one file. */
export const sharedCss = common + darkVariables + postsCss + pagesCss + proseCss + formCss + embedCss;
export const sharedCssPath = `${base}style.css?${shortHash(sharedCss).slice(0, 8)}`;

// A schedule that has stopped builds nothing, so only the visitor's clock can tell that the index is old.
const markStale = overview.lastCrawl
  ? `document.documentElement.classList.toggle("stale",Date.now()>${Date.parse(overview.lastCrawl) + STALE_AFTER_MS});`
  : "";
const markScripts = `document.documentElement.classList.add("scripts");`;
const markSearching = `if(/[?&](q|site|tag|lang|period)=[^&]/.test(location.search))document.documentElement.classList.add("searching");`;

function source(text: string): string {
  return `'sha256-${hash("sha256", text, "base64")}'`;
}

/** `more` adds sources to directives of the policy. */
function head(script: string, more: Record<string, string | undefined> = {}, css?: string): PageHead {
  const directives = {
    "default-src": "'none'",
    "script-src": `'self' ${source(script)}`,
    "style-src": css ? source(css) : "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "worker-src": "",
    "frame-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
  };
  const policy = Object.entries(directives).map(
    ([name, own]) => `${name} ${[own, more[name]].filter(Boolean).join(" ") || "'none'"}`,
  );
  return { script, policy: policy.join("; "), css };
}

/** The engine comes with the page, and runs in a worker under the page's policy. */
const ENGINE = { "script-src": "'wasm-unsafe-eval'", "worker-src": "blob:" };

/** The script runs before the first paint, so that nothing jumps. */
export const HEADS: Record<PageKind, PageHead> = {
  search: head(markStale + markSearching, ENGINE, common + darkVariables + postsCss + startCss + resultsCss),
  frame: head(markSearching, ENGINE, common + resultsCss + frameCss),
  form: head(markStale + markScripts, { "connect-src": config.repository && "https://api.github.com" }),
  embed: head(markStale + markScripts, { "style-src": source(SNIPPET_CSS) }),
  plain: head(markStale + markScripts),
};
