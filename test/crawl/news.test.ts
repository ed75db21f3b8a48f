/** The daily crawl: robots.txt, sitemaps, feeds, and what they announce. */
import { expect, test } from "vitest";
import { installation } from "../support/installation.ts";
import { article, numbered, paths, sitemap, siteOf } from "./helpers.ts";

async function crawled() {
  const it = await installation({ ...siteOf(["/a", "/b"]), "a.example/sitemap.xml": sitemap("/", "/a", "/b") });
  await it.crawl();
  return it;
}

test("where nothing is announced no page is asked for, however old, and nothing has changed", async () => {
  const it = await crawled();
  expect(await it.crawlAfter(40, { news: true })).toMatchObject({ changed: false });
  expect(it.web.log.map(({ address, status }) => `${status} ${address}`)).toEqual([
    "404 a.example/robots.txt",
    "304 a.example/sitemap.xml",
  ]);
});

test("new and changed pages are read, and their links are left to the weekly crawl", async () => {
  const it = await crawled();
  Object.assign(it.web.routes, {
    "a.example/sitemap.xml": sitemap("/", ["/a", it.clock.now() + 60_000], "/b", "/neu"),
    "a.example/a": article("Anders", { links: ["/tief"] }),
    "a.example/neu": article("Neu", { links: ["/tief"] }),
    "a.example/tief": article("Tief"),
  });
  expect(await it.crawlAfter(1, { news: true })).toMatchObject({ changed: true });
  expect([it.web.asked().sort(), it.entry("a.example/a").title]).toEqual([["a.example/a", "a.example/neu"], "Anders"]);
  expect(await it.crawlAfter(1, { news: true })).toMatchObject({ changed: false });
  expect(it.web.asked()).toEqual([]);
  await it.crawlAfter(5);
  expect(paths(it)).toContain("/tief");
});

test("a page that is announced and has not changed gives nothing to publish", async () => {
  const it = await crawled();
  it.web.routes["a.example/sitemap.xml"] = sitemap(["/", it.clock.now() + 60_000], ["/a", it.clock.now() + 60_000]);
  expect(await it.crawlAfter(5, { news: true })).toMatchObject({ changed: false });
  expect(it.web.asked()).toHaveLength(2);
});

test("a new Disallow is something to publish", async () => {
  const it = await crawled();
  it.web.routes["a.example/robots.txt"] = "User-agent: *\nDisallow: /a";
  expect(await it.crawlAfter(1, { news: true })).toMatchObject({ changed: true });
  expect(paths(it)).toEqual(["/", "/b"]);
});

test("a sitemap that announces everything costs a hundred requests a day", async () => {
  const it = await crawled();
  Object.assign(it.web.routes, {
    "a.example/sitemap.xml": sitemap(...numbered("/p", 150)),
    "a.example/robots.txt": "",
    "a.example/*": ({ url }) => article(url),
  });
  await it.crawlAfter(1, { news: true });
  expect(it.web.log).toHaveLength(100);
});
