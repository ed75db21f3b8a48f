import { parsePage } from "../../pipeline/extract/page.ts";
import { openingOf } from "../../pipeline/extract/quotable.ts";

export const ADDRESS = "https://garten.example/seite/rosen.html";

export const parse = (html, url = ADDRESS) => parsePage({ bytes: Buffer.from(html), url });

export const page = (body, head = "", url = ADDRESS) =>
  parse(`<!doctype html><html><head>${head}</head><body>${body}</body></html>`, url);

export const opening = ({ passages }) => openingOf(passages);

export const times = (count, part) => Array.from({ length: count }, (_, index) => part(index + 1)).join("\n");

/** A paragraph's worth of running text that can be told by one word. */
export const prose = (word) =>
  `The ${word} bed is dug over in late autumn, so that the frost can break up the heavy soil. In spring we rake it level and sow in rows a hand apart, then water well.`;

export const paragraphs = (...words) => words.map((word) => `<p>${prose(word)}</p>`).join("");

export const menu = (word) => `<ul>${times(8, (n) => `<li><a href="/${n}">${word} ${n}</a></li>`)}</ul>`;
