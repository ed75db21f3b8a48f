import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { build as bundle } from "rolldown";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.ts";
import { build, site } from "./fixture.ts";

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'";
const PAGE = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script src="connect.js"></script>`;

const output = { format: "iife", name: "findling" };
const script = (await bundle({ input: "site/search/connect.ts", tsconfig: false, write: false, output })).output[0]
  .code;
const first = await build([site("a.example", { alt: "Dachs" })]);
const second = await build([site("a.example", { neu: "Dachs" })]);

describeInBrowser("the engine in a browser, below a base path", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** Opens a page on a host that lets everything be cached. `host.status` can make requests fail. */
  async function visit(status = () => undefined) {
    const host = { outDir: first, status, requests: [] };
    const server = createServer((request, response) => {
      const path = new URL(request.url, "http://host").pathname.replace("/suche/", "");
      const file = join(host.outDir, path);
      const body = { "": PAGE, "connect.js": script }[path] ?? (existsSync(file) && readFileSync(file));
      const type = path === "" ? "text/html" : path.endsWith(".js") ? "text/javascript" : "application/octet-stream";
      const failure = host.status(path) ?? (body ? undefined : 404);
      host.requests.push(path);
      if (failure) response.writeHead(failure).end();
      else response.writeHead(200, { "content-type": type, "cache-control": "max-age=600" }).end(body);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const page = await browser.newPage();
    onTestFinished(() => page.close().then(() => server.close()));
    await page.goto(`http://127.0.0.1:${server.address().port}/suche/`);
    await page.evaluate(() => {
      globalThis.search = findling.connectSearch("/suche/");
    });
    const find = (query) =>
      page.evaluate(
        (query) =>
          search({ query }).then(
            ({ results }) => results.map(({ url }) => url).join(),
            ({ name }) => name,
          ),
        query,
      );
    return { host, find, page };
  }

  test("it runs in a worker, and loads the word lists only for a typo", async () => {
    const { host, find, page } = await visit();
    expect(await find("Dachs")).toBe("https://a.example/alt");
    expect(page.workers()).toHaveLength(1);
    expect(host.requests.join()).not.toContain("beginnings");
    expect(await find("Dahcs")).toBe("https://a.example/alt");
    expect(host.requests.join()).toContain("beginnings");
  });

  test.each(["engine.js", "pagefind-", "terms/", "pages/"])("a failure to load %s is not remembered", async (name) => {
    const { host, find } = await visit((path) => (path.includes(name) ? 503 : undefined));
    expect(await find("Dachs")).toBe("IndexUnreachable");
    host.status = () => undefined;
    expect(await find("Dachs")).toBe("https://a.example/alt");
  });

  test("after a deploy in mid-visit, queries go on with the new index", async () => {
    const { host, find } = await visit();
    await find("");
    host.outDir = second;
    expect(await Promise.all([find("Dachs"), find("Dahcs")])).toEqual(Array(2).fill("https://a.example/neu"));
  });

  test("files that stay missing give IndexReplaced", async () => {
    const { find } = await visit((path) => (path.includes("terms/") ? 404 : undefined));
    expect(await find("Dachs")).toBe("IndexReplaced");
  });
});
