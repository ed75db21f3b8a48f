import { existsSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { close, createIndex } from "pagefind";
import sirv from "sirv";
import { expect, onTestFinished, test } from "vitest";
import { build } from "../../pipeline/publish/build.ts";
import { writePagefindBundle } from "../../pipeline/publish/pagefind-bundle.ts";
import { listen } from "../../pipeline/publish/serve.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { describeInBrowser, launchBrowser } from "../support/browser.ts";
import { CONFIG, readFiles, temporaryFolder } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

const OPENING = "Im Herbst fällt im Garten viel Laub an, und daraus wird mit etwas Geduld gute Erde für die Beete. ";
const ENDING = "Zuletzt lockern Regenwürmer den Haufen auf.";
const HOSTILE = "Lärm <img src=x onerror=alert(1)>";
const ENGLISH = "<p>The kingfisher nests in the bank of the river, and we watch it there every spring.</p>";

async function crawled() {
  const it = await installation(
    {
      "a.example/": page("Start", { links: ["/kompost", "/stumm", "/erika", "/laerm", "/birds"] }),
      "a.example/kompost": page("Kompost", { body: `<p>${OPENING.repeat(2)}</p><p>${ENDING}</p>` }),
      "a.example/stumm": page("Stumm", {
        head: '<meta name="robots" content="nosnippet">',
        body: "<p>Zwiebeln stecken wir immer schon Anfang April, sobald der Boden trocken ist.</p>",
      }),
      "a.example/erika": page("Erika", { body: "<p>Erika Musterfrau züchtet seit vielen Jahren seltene Dahlien.</p>" }),
      "a.example/laerm": page(HOSTILE.replace("<", "&lt;")),
      "a.example/birds": page("Birds", { body: ENGLISH }).replace('lang="de"', 'lang="en"'),
    },
    {
      "config.yaml": `${CONFIG}pagefindBundle: true`,
      "sites/a.example.yaml": "url: http://a.example/\nname: Gartenverein",
    },
  );
  await it.crawl();
  return it;
}

async function bundleOf(dataDir: string, maxWords?: number) {
  const [registry, out] = [loadRegistry(dataDir), temporaryFolder()];
  const warnings = await writePagefindBundle(registry, out, maxWords);
  const packed = Object.entries(readFiles(out)).filter(([name]) => name.includes(".pf_"));
  return { out, warnings, text: packed.map(([, bytes]) => gunzipSync(bytes).toString()).join("\n") };
}

test("the bundle holds no running text beyond titles and excerpts, and its words only in sorted order", async () => {
  const it = await crawled();
  const { text } = await bundleOf(it.dataDir);
  expect(text).toContain(it.shown("a.example/kompost").excerpt);
  expect(text).not.toMatch(/lockern regenw|zwiebeln stecken/i);
  const wordLists = [...text.matchAll(/"image_alt":"([^"]*)"/g)].map(([, words]) => words.split(" "));
  expect(wordLists).toHaveLength(it.indexed().length);
  for (const words of wordLists) expect(words).toEqual([...new Set(words)].sort());
});

test("a removed page is gone from the next bundle, without a crawl", async () => {
  const it = await crawled();
  expect((await bundleOf(it.dataDir)).text).toMatch(/dahlien/i);
  it.write({ "removals/erika.yaml": "page: a.example/erika" });
  const { text } = await bundleOf(it.dataDir);
  expect(text).not.toMatch(/erika|musterfrau|dahli/i);
  expect(text).toContain("Kompost");
});

test("there is no bundle unless the config asks for it, nor one that is too large", async () => {
  const it = await crawled();
  expect(await bundleOf(it.dataDir, 10)).toMatchObject({ text: "", warnings: [expect.stringContaining("left out")] });
  it.write({ "config.yaml": CONFIG });
  const { out, warnings } = await bundleOf(it.dataDir);
  expect([existsSync(join(out, "pagefind-bundle")), warnings]).toEqual([false, []]);
});

async function serve(folder: string) {
  const files = sirv(folder, { setHeaders: (response) => response.setHeader("access-control-allow-origin", "*") });
  const { server, port } = await listen((request, response) => files(request, response), 0);
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${port}`;
}

/** A member's site with its own Pagefind, whose interface also searches the bundle. */
async function memberSite(bundle: string) {
  const html = (
    language: string,
  ) => `<!doctype html><html lang="${language}"><meta charset="utf-8"><div id="search"></div>
    <link rel="stylesheet" href="/pagefind/pagefind-ui.css"><script src="/pagefind/pagefind-ui.js"></script>
    <script>new PagefindUI({ element: "#search", mergeIndex: [{ bundlePath: "${bundle}" }] })</script>`;
  const folder = temporaryFolder({ "de.html": html("de"), "en.html": html("en") });
  const { index } = await createIndex();
  await index.addCustomRecord({ url: "/de", content: "Unser Kompost", language: "de", meta: { title: "Eigener" } });
  await index.addCustomRecord({ url: "/en", content: "Our compost", language: "en", meta: { title: "Own" } });
  await index.writeFiles({ outputPath: join(folder, "pagefind") });
  await close();
  return serve(folder);
}

describeInBrowser("the built site's bundle", () => {
  test("is searched by Pagefind's own script, and merged into a member's search", async () => {
    const [it, out] = [await crawled(), temporaryFolder()];
    await build(loadRegistry(it.dataDir), out);
    const bundle = `${await serve(out)}/pagefind-bundle/`;
    const member = await memberSite(bundle);
    await using browser = await launchBrowser();
    const tab = await browser.newPage();

    await tab.goto(`${bundle}pagefind-entry.json`);
    const found = await tab.evaluate(`import("${bundle}pagefind.js").then(async (pagefind) => {
      const { results } = await pagefind.search("Regenwürmer", { filters: { site: "Gartenverein" } });
      return Promise.all(results.map(async ({ data }) => (await data()).url));
    })`);
    expect(found).toEqual(["http://a.example/kompost"]);

    async function expectResults(query: string, titles: string[]) {
      await tab.locator("input[type=text]").fill(query);
      const shown = async () => (await tab.locator(".pagefind-ui__result-link").allInnerTexts()).sort();
      await expect.poll(shown, { timeout: 30_000 }).toEqual(titles);
      return tab.locator(".pagefind-ui__results").innerText();
    }
    await tab.goto(`${member}/de.html`);
    expect(await expectResults("Kompost", ["Eigener", "Kompost"])).not.toMatch(/regenw|lockern/i);
    expect(await expectResults("Zwiebel", ["Stumm"])).not.toMatch(/zwiebel|april/i);
    await expectResults("Lärm", [HOSTILE]);
    expect(await tab.locator("#search img").count()).toBe(0);
    await tab.goto(`${member}/en.html`);
    expect(await expectResults("kingfishers", ["Birds"])).toContain("Gartenverein");
  });
});
