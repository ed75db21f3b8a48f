import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { load } from "cheerio";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { build } from "../../pipeline/publish/build.ts";
import { loadUsableRegistry } from "../../pipeline/registry/registry.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { dataFolder, PROJECT, readFiles, temporaryFolder } from "../support/data.ts";

/** The site's own addresses, and words that mean something to JavaScript, to Astro or in an address. */
const TAKEN = [
  ...readdirSync(join(PROJECT, "site/pages/[lang]")).map((name) => name.replace(/\.(astro|ts)$/, "")),
  ..."de en help bot results 404 500 assets details index.html feed.xml opensearch.xml a.html a. a+b a~b".split(" "),
  ..."constructor __proto__ toString undefined null NaN 0 . .. / % %2F %zz a?b #c * $& İ ß ǅ \ufb01 \u212b".split(" "),
];
const text = fc.oneof(
  fc.constantFrom(...TAKEN),
  fc.string({ minLength: 1 }),
  fc.string({ unit: "grapheme", minLength: 1 }),
  fc.stringMatching(/^[a-zäÜ中١][a-zA-Zäİ中._~+ -]{0,12}$/).map((word) => word.normalize("NFC")),
);
const site = fc.record({ id: text, name: text, tags: fc.array(text, { maxLength: 3 }), language: text });
const path = fc.constantFrom("", "de/", "new/", "a b/");
const everyTakenWord = TAKEN.map((word) => ({
  id: word,
  name: word,
  tags: [word, word.toUpperCase()],
  language: word,
}));

test("no valid id, name, tag, path or stored language stops a build, or leaves a link without its page", async () => {
  const builds = fc.asyncProperty(fc.array(site, { minLength: 40, maxLength: 60 }), path, async (sites, path) => {
    const files = sites.flatMap(({ id, name, tags }, n) => {
      const file = JSON.stringify({ url: `https://s${n}.example/`, name, tags });
      const ids = [id.replaceAll(/[/\\\0]/g, ""), `s${n}`];
      return ids.map((id, copy) => [`sites/${id}.yaml`, file.replace(".example", `-${copy}.example`)]);
    });
    const dataDir = dataFolder({
      "config.yaml": `name: Suche\nurl: https://search.example/${path}`,
      ...Object.fromEntries(files),
    });
    const registry = loadUsableRegistry(dataDir);
    const checked = "2026-03-04T10:00:00.000Z";
    for (const [n, { id, url }] of registry.sites.entries()) {
      const { name: title, language } = sites[n % sites.length];
      const entry = { title, excerpt: title, language, date: "2026-03-01", excerptLimit: 160, words: { 1: "wort" } };
      const records = [{ kind: "indexed", url: `${url}post`, checked, links: [], entry }];
      openStore(dataDir).write(id, { state: { lastRead: checked }, records });
    }

    const out = temporaryFolder();
    expect((await build(registry, out)).sites).toBe(registry.sites.length);
    expect(registry.sites.length).toBeGreaterThan(30);
    const pages = Object.entries(readFiles(out)).filter(([path]) => path.endsWith(".html"));
    const links = pages.flatMap(([, html]) =>
      [...load(html)('[href^="/"], [src^="/"]')].map(({ attribs }) => attribs.href ?? attribs.src),
    );
    const fileOf = (link: string) =>
      decodeURIComponent(link.replace(/[?#].*/, "").replace(/\/$/, "/index.html")).replace(`/${path}`, "");
    expect([...new Set(links)].filter((link) => !existsSync(join(out, fileOf(link))))).toEqual([]);
  });
  await fc.assert(builds, { numRuns: 3, examples: [[everyTakenWord, "bücher/"]], endOnFailure: true });
});
