/** The styles, the one inline script and the Content-Security-Policy that allows them. */
import { hash } from "node:crypto";
import { shortHash } from "../../pipeline/policy/hash.ts";
import { DAY } from "../../pipeline/policy/limits.ts";
import baseCss from "../styles/base.css?inline";
import controlsCss from "../styles/controls.css?inline";
import formCss from "../styles/form.css?inline";
import pagesCss from "../styles/pages.css?inline";
import proseCss from "../styles/prose.css?inline";
import resultsCss from "../styles/results.css?inline";
import startCss from "../styles/start.css?inline";
import { base, config, overview } from "./data.ts";
import { DEFAULT_ACCENT, palette } from "./palette.ts";

export type PageKind = "search" | "form" | "plain";

const STALE_AFTER_MS = 21 * DAY;

function variables(scheme: "light" | "dark"): string {
  const colors = Object.entries(palette(config.accent ?? DEFAULT_ACCENT, scheme));
  return `:root{${colors.map(([name, color]) => `--${name}:${color}`).join(";")}}`;
}

const shared = `${variables("light")}@media (prefers-color-scheme:dark){${variables("dark")}}${baseCss}${controlsCss}`;

/** The search page carries its styles, to save a round trip. The thousands of other pages share one file. */
export const inlineCss = shared + startCss + resultsCss;
export const sharedCss = shared + pagesCss + proseCss + formCss;
export const sharedCssPath = `${base}style.css?${shortHash(sharedCss).slice(0, 8)}`;

// A schedule that has stopped builds nothing, so only the visitor's clock can tell that the index is old.
const markStale = overview.lastCrawl
  ? `document.documentElement.classList.toggle("stale",Date.now()>${Date.parse(overview.lastCrawl) + STALE_AFTER_MS});`
  : "";
const markSearching = `if(/[?&](q|site|tag|lang)=[^&]/.test(location.search))document.documentElement.classList.add("searching");`;

function source(text: string): string {
  return `'sha256-${hash("sha256", text, "base64")}'`;
}

function head(script: string, { style = "'self'", wasm = "", connect = "" }): { script: string; policy: string } {
  const directives = [
    "default-src 'none'",
    `script-src 'self' ${wasm} ${source(script)}`,
    `style-src ${style}`,
    "img-src 'self'",
    `connect-src 'self' ${connect}`,
    "worker-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
  ];
  return { script, policy: directives.map((directive) => directive.replace(/ +/g, " ").trim()).join("; ") };
}

/** The script runs before the first paint, so that nothing jumps. */
export const HEADS: Record<PageKind, { script: string; policy: string }> = {
  search: head(markStale + markSearching, { style: source(inlineCss), wasm: "'wasm-unsafe-eval'" }),
  form: head(markStale, { connect: config.repository && "https://api.github.com" }),
  plain: head(markStale, {}),
};
