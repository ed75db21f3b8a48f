import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { toWordSet } from "../../pipeline/analysis/words.ts";
import { buildIndex } from "../../pipeline/index/build.ts";
import { openBuiltSite } from "../../pipeline/publish/open.ts";

const scratch = mkdtempSync(join(tmpdir(), "findling-search-"));
afterAll(() => rmSync(scratch, { recursive: true }));

export const newFolder = () => mkdtempSync(join(scratch, "dist-"));

/** A site whose pages are given by path, each as its text or as an object. */
export function site(host, pages, { language = "de", ...rest } = {}) {
  return {
    id: host,
    url: `https://${host}/`,
    name: host,
    tags: [],
    claimed: false,
    skipped: {},
    history: {},
    linksTo: [],
    ...rest,
    pages: Object.entries(pages).map(([path, page]) => {
      const { text = "", description = "", headings = [], ...facts } = typeof page === "string" ? { text: page } : page;
      return {
        url: `https://${host}/${path}`,
        title: "Seite",
        excerpt: "",
        machineWritten: false,
        language,
        isStartPage: path === "",
        words: toWordSet({ text, description, headings }),
        ...facts,
      };
    }),
  };
}

export const numbered = (count, page) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`p${at}`, page]));

export async function build(sites, outDir = newFolder(), options = {}) {
  await buildIndex({ sites, outDir, ...options });
  return outDir;
}

/** Builds an index. `find` gives the results as addresses without scheme and ".example". */
export async function engineWith(options, ...sites) {
  const search = await openBuiltSite(await build(sites, newFolder(), options));
  const ask = (query, options = {}) => search({ query, ...options });
  const find = async (query, options = {}) =>
    (await ask(query, options)).results.map(({ url }) => url.replace(/^https:\/\/|\.example/g, ""));
  return { ask, find };
}

export const engine = (...sites) => engineWith({}, ...sites);
