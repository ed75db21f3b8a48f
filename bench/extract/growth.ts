import { REQUEST } from "../../pipeline/policy/limits.ts";

/** Pages that are ordinary or hostile in one respect each: what opens the page, and its nth repeated part. */
const SHAPES: Record<string, [string, (n: number) => string]> = {
  paragraphs: ["<h1>Garden</h1>", (n) => `<p>Bed ${n} is dug over in autumn and sown with beans in the spring.</p>`],
  "one paragraph": ["<p>", (n) => `word${n % 5000} <b>and</b> `],
  links: ["<ul>", (n) => `<li><a href="/page/${n}">Page number ${n}</a></li>`],
  teasers: [
    "<h1>Garden</h1>",
    (n) => `<h2><a href="/${n}">Bed ${n}</a></h2><p>It is dug.</p><a href="/${n}">Read more</a>`,
  ],
  "login forms": ["", () => '<form><p>Log in.</p><input type="password"></form>'],
  "table cells": ["<table>", (n) => `<tr><td>${n}</td><td>Beans</td></tr>`],
  headings: ["<title>Garden</title>", (n) => `<h1 class="c${n}">Related posts</h1><p>Bed ${n}.</p>`],
  "forum posts": [
    '<body class="forum">',
    (n) => `<div class="post"><div class="text">Answer ${n} is here.</div></div>`,
  ],
  "open tags": ["", () => "<div>x"],
  "stray end tags": ["<div>".repeat(500), () => "</b>"],
  attributes: ["<p ", (n) => `a${n}="" `],
  "meta tags": ["<head>", (n) => `<meta name="m${n}" content="x">`],
};

export const SIZES = [REQUEST.pageBytes / 4, REQUEST.pageBytes / 2, REQUEST.pageBytes];

export function* growingPages(): Generator<{ shape: string; versions: Buffer[] }> {
  for (const [shape, [opening, part]] of Object.entries(SHAPES)) {
    let html = opening;
    for (let n = 0; html.length < REQUEST.pageBytes; n++) html += part(n);
    yield { shape, versions: SIZES.map((size) => Buffer.from(`${html.slice(0, size - 1)}>`)) };
  }
}
