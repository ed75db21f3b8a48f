import { join } from "node:path";
import { PROJECT, readFiles } from "../support/data.ts";

export const COPIES = { "/artikel/kompost-12/": "/kompost/", "/artikel/tomaten-13/": "/tomaten/" };
const PRIVATE =
  "Fragen an kassenwartin@verein.example, Konto DE89 3704 0044 0532 0130 00, Zugang AKIAIOSFODNN7EXAMPLE.";

/** The demo's garden club, with a copy of two of its pages, and with private data on a third. */
export function garden(): Record<string, string> {
  const files = Object.entries(readFiles(join(PROJECT, "demo/web/garten.example")));
  const pages = Object.fromEntries(files.map(([file, bytes]) => [`/${file.replace("index.html", "")}`, String(bytes)]));
  for (const [copy, original] of Object.entries(COPIES)) {
    pages[copy] = pages[original];
    pages["/parzelle/"] = pages["/parzelle/"].replace("</nav>", `<a href="${copy}">Artikel</a></nav>`);
  }
  pages["/parzelle/"] = pages["/parzelle/"]
    .replace(/<meta name="description".*/, "")
    .replace("</h1>", `</h1><p>${PRIVATE}</p>`);
  return Object.fromEntries(Object.entries(pages).map(([path, body]) => [`garten.example${path}`, body]));
}
