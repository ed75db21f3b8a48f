import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { writeStemmerScripts } from "../../pipeline/publish/stemmer-scripts.ts";
import { describeInBrowser, launchBrowser } from "../support/browser.ts";
import { writeFiles } from "../support/data.ts";
import { buildPages } from "../support/pages.ts";
import { build, newFolder, site } from "./fixture.ts";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json" };
const STALL = 0;

describeInBrowser("the engine in a browser, below a base path", () => {
  const pagesDir = newFolder();
  let browser: Browser;
  let first: string;
  let second: string;
  beforeAll(async () => {
    const dataDir = writeFiles(newFolder(), {
      "config.yaml": "name: Suche\nurl: https://search.example/suche/\nlanguages: [en]\n",
      "sites/a.example.yaml": "url: https://a.example/\n",
    });
    const french = site("fr.example", { p: "blaireau" }, { language: "fr" });
    first = await build([site("a.example", { alt: { title: "Alt", text: "Dachs" } }), french]);
    second = await build([site("a.example", { neu: { title: "Neu", text: "Dachs" } })]);
    [browser] = await Promise.all([launchBrowser(), buildPages({ dataDir, outDir: pagesDir })]);
    writeStemmerScripts(["fr"], pagesDir);
  });
  afterAll(() => browser?.close());

  /** Opens the search on a host that lets everything be cached. `host.status` can make requests fail or stall. */
  async function visit(query, status = () => undefined) {
    const host = { index: first, status, requests: [] };
    const server = createServer((request, response) => {
      const path = new URL(request.url, "http://host").pathname.replace("/suche/", "") || "index.html";
      const file = join(path.startsWith("pagefind/") ? host.index : pagesDir, path);
      const failure = host.status(path) ?? (existsSync(file) ? undefined : 404);
      const headers = { "content-type": TYPES[extname(path)] ?? "application/octet-stream" };
      host.requests.push(path);
      if (failure) response.writeHead(failure).end();
      else if (failure !== STALL) {
        response.writeHead(200, { ...headers, "cache-control": "max-age=600" }).end(readFileSync(file));
      }
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const page = await browser.newPage();
    onTestFinished(() => page.close().then(() => server.close().closeAllConnections()));
    await page.clock.install();
    await page.goto(`http://127.0.0.1:${server.address().port}/suche/?q=${query}`, { waitUntil: "domcontentloaded" });
    const shows = (text) => expect.poll(() => page.locator("main").innerText(), { timeout: 30_000 }).toContain(text);
    return { host, page, shows };
  }

  test("it runs in a worker, and downloads no file twice", async () => {
    const { host, page, shows } = await visit("Dachs");
    await shows("Alt");
    expect(page.workers()).toHaveLength(1);
    // The browser asks for the tab's icon whenever the address changes.
    const files = host.requests.filter((path) => path !== "icon.svg");
    expect(files).toEqual([...new Set(files)]);
  });

  test.each(["stemmers/", "manifest", "pagefind-", "terms/", "pages/"])(
    "a failure to load %s is not remembered",
    async (name) => {
      const { host, page, shows } = await visit("Dachs", (path) => (path.includes(name) ? 503 : undefined));
      await shows("cannot be reached");
      host.status = () => undefined;
      await page.locator("#q").press("Enter");
      await shows("Alt");
    },
  );

  test("the engine comes with the page, and a stemmer for a further language is fetched", async () => {
    const { host, shows } = await visit("blaireaux");
    await shows("fr.example");
    const scripts = host.requests.filter((path) => path.endsWith(".js"));
    expect(scripts).toEqual([expect.stringMatching(/^assets/), "stemmers/fr.js"]);
  });

  test("a search that stalls ends in an error, and the next one starts afresh", async () => {
    const { host, page, shows } = await visit("Dachs", (path) => (path.includes("terms/") ? STALL : undefined));
    await expect.poll(() => host.requests.join()).toContain("terms/");
    await page.clock.runFor(30_500);
    await shows("cannot be reached");
    host.status = () => undefined;
    await page.locator("#q").press("Enter");
    await shows("Alt");
  });

  test("after a deploy in mid-visit, queries go on with the new index", async () => {
    const { host, page, shows } = await visit("");
    await expect.poll(() => host.requests.join()).toContain("manifest");
    host.index = second;
    await page.locator("#q").fill("Dachs");
    await shows("Neu");
  });

  test("an open tab notices a newer index within ten minutes, though it has every file that it needs", async () => {
    const { host, page, shows } = await visit("Dachs");
    await shows("Alt");
    host.index = second;
    await page.clock.fastForward("09:00");
    await shows("Neu");
  });

  test("files that stay missing ask for a reload", async () => {
    const { shows } = await visit("Dachs", (path) => (path.includes("terms/") ? 404 : undefined));
    await shows("Reload the page");
  });
});
