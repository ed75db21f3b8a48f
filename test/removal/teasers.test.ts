import { expect, test } from "vitest";
import { page } from "../support/web.ts";
import { crawledSite, SITE_FILE, siteFile } from "./world.ts";

const OWN = "Unser Verein pflegt seit Jahrzehnten Obstwiesen rund um das Dorf und lädt zum Mitmachen ein.";
const TEXT = "Wir haben dort jeden Tag mit den Kindern nach Bernstein gesucht und viel gefunden.";
const LINK = '<a href="/urlaub/">Sommer auf Hiddensee</a>';
const BEFORE_FIRST_CRAWL = [
  { "removals/r.yaml": "page: http://a.example/urlaub/" },
  { [SITE_FILE]: siteFile(["/urlaub/"]) },
];

test.for([
  `<article><h2>${LINK}</h2><p>${TEXT}</p></article><p>${OWN}</p>`,
  `<p>${OWN}</p><h2>${LINK}</h2><p>${TEXT}</p>`,
  `<ul><li>${LINK}: ${TEXT}</li></ul><p>${OWN}</p>`,
  `<p>${OWN}</p><p>${LINK}</p>`,
])("the teaser for a page that was never crawled is left out of %s", async (body) => {
  for (const files of BEFORE_FIRST_CRAWL) {
    const world = await crawledSite({ "/": page("Start", { body }) }, files);
    expect(world.stored()).not.toMatch(/hiddensee|bernstein/i);
    expect(world.entry("a.example/").excerpt).toBe(OWN);
  }
});

test("a sentence that links to a removed page stays", async () => {
  const body = `<p>Nach dem ${LINK} beginnt für uns alle wieder die Arbeit auf den Obstwiesen.</p>`;
  const world = await crawledSite({ "/": page("Start", { body }) }, BEFORE_FIRST_CRAWL[0]);
  expect(world.entry("a.example/").excerpt).toContain("Nach dem Sommer auf Hiddensee beginnt");
});
