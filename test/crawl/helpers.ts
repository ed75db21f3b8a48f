import { page } from "../support/web.ts";

const WORDS =
  `Apfel Birne Kirsche Pflaume Quitte Walnuss Hasel Holunder Linde Buche Eiche Ahorn Esche Erle Weide Pappel Amsel Drossel
  Fink Star Meise Specht Kauz Reiher Biber Dachs Fuchs Igel Marder Otter Hirsch Hase Mühle Brücke Kirche Schule Bahnhof Hafen Markt
  Turm Wiese Acker Teich Quelle Hügel Moor Heide Düne Geige Flöte Harfe Pauke Orgel Horn Laute Zither`.split(/\s+/);

/** A page whose words have little in common with those of a page on another subject. */
export function article(subject: string, options: { head?: string; links?: string[]; more?: string } = {}) {
  const seed = [...subject].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
  const ending = [...String(seed)].map((digit) => "bdfgklmnrs"[Number(digit)]).join("a");
  const words = Array.from({ length: 24 }, (_, index) => `${WORDS[(seed + index * 5) % WORDS.length]}${ending}`);
  const body = `<p>Hier ist von ${subject} die Rede, und von ${words.join(" und ")}.</p>${options.more ?? ""}`;
  return page(subject, { ...options, body });
}

export const numbered = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${prefix}${index}`);
export const paths = (it) => it.indexed().map((address) => address.replace("a.example", ""));
export const concerns = (it) => Object.keys(it.report().concerns);
export const robots = (content: string) => `<meta name="robots" content="${content}">`;
export const canonical = (href: string) => `<link rel="canonical" href="${href}">`;
export const limited = (pages: number) => ({ "sites/a.example.yaml": `url: http://a.example/\nmaxPages: ${pages}` });

export const sitemap = (...items: (string | [path: string, time: number])[]) =>
  `<urlset>${items
    .map((item) => (typeof item === "string" ? [item] : item))
    .map(
      ([path, time]) =>
        `<url><loc>http://a.example${path}</loc>${time ? `<lastmod>${new Date(time).toISOString()}</lastmod>` : ""}</url>`,
    )
    .join("")}</urlset>`;

/** Routes for a start page that links to an article at each path. */
export function siteOf(pagePaths: string[], options = {}) {
  return {
    "a.example/": article("Start", { ...options, links: pagePaths }),
    ...Object.fromEntries(pagePaths.map((path) => [`a.example${path}`, article(`Thema ${path}`, options)])),
  };
}
