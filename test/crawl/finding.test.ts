/** Pages that no ordinary link leads to. */
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { MENU_FILES } from "../../pipeline/policy/limits.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { findling } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { redirect } from "../support/web.ts";
import { article, numbered, paths, robots, sitemap } from "./helpers.ts";

const PAGES = { "a.example/verein.html": article("Verein"), "a.example/termine/": article("Termine") };
const FOUND = ["/", "/termine/", "/verein.html"];
const MENU = '<ul><li><a href="verein.html">Verein</a></li><li><a href="termine/">Termine</a></li></ul>';
const script = (body: string) => ({ headers: { "content-type": "text/javascript" }, body });
const startWith = (more: string, options = {}) => article("Start", { ...options, more });
const withStart = (start: string) => ({ "sites/a.example.yaml": `url: http://a.example/\nstart: ${start}` });

describe("menus that a script loads", () => {
  test.each([
    '<script>$("#nav").load("teile/oben.html");</script>',
    "<script>$(function () { $('#nav').load('./teile/oben.html #menu') })</script>",
    '<script>fetch("/teile/oben.html").then((answer) => answer.text())</script>',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the page's script
    "<script>fetch(`${base}/teile/oben.html`)</script>",
    '<script>request.open("GET", base + "teile/oben.html")</script>',
    '<script>loadPart("#top", "teile/oben.html")</script>',
    '<div w3-include-html="teile/oben.html"></div><script>w3.includeHTML()</script>',
    '<object data="teile/oben.html"></object>',
    '<script src="js/main.js?v=2"></script>',
    '<div id="header"></div><nav><a href="/a">A</a><a href="/b">B</a><a href="/c">C</a></nav><script src="js/main.js?v=2"></script>',
  ])("%s leads to the pages, and the fragment gets no entry", async (markup) => {
    const it = await installation({
      ...PAGES,
      "a.example/": startWith(markup),
      "a.example/js/main.js?v=2": script('const secret = "Geheimwort"; fetch("teile/oben.html")'),
      "a.example/teile/oben.html": `${MENU}<p>Ein ganzer Satz steht hier auch noch, wie in jeder Fußzeile.</p>`,
      "a.example/sitemap.xml": sitemap("/teile/oben.html"),
    });
    await it.crawl();
    expect(paths(it)).toEqual(FOUND);
    await it.crawlAfter(7);
    await it.crawlAfter(1, { news: true });
    const [{ pages }] = await it.published();
    expect([paths(it), pages.filter(({ unlinked }) => unlinked)]).toEqual([FOUND, []]);
    expect(it.stored()).not.toMatch(/Geheimwort|Fußzeile/i);
  });

  test.each([
    `header.innerHTML = \`${MENU}\``,
    `document.write("${MENU.replaceAll('"', '\\"')}")`,
    'const items = [{ label: "Verein", url: "verein.html" }, { label: "Termine", href: "/termine/" }]',
  ])("a script may hold the links itself: %s", async (code) => {
    const it = await installation({
      ...PAGES,
      "a.example/": startWith('<script type="module" src="/app.js"></script>'),
      "a.example/app.js": script(`// fetch("alt.html")\n${code}`),
    });
    await it.crawl();
    expect([paths(it), it.web.asked().length]).toEqual([FOUND, 4]);
  });

  test("inspect says that a fragment gets no entry, though it is a whole page", async () => {
    const it = await installation({
      "a.example/": startWith('<script>fetch("kopf.html")</script>'),
      "a.example/kopf.html": article("Kopf", { more: MENU }),
    });
    await it.crawl();
    const args = ["inspect", "--json", "http://a.example/kopf.html", "--connect-to", it.web.address];
    const { stdout } = await findling([...args, "--data", it.dataDir]);
    expect(JSON.parse(stdout)).toMatchObject({ indexable: false, reason: "navigation" });
  });

  test("a button and a list to jump from lead to pages, and a script's nofollow link does not", async () => {
    const it = await installation({
      ...PAGES,
      "a.example/": startWith(`<button onclick="location.href='/termine/'">Termine</button>
        <select><option value="verein.html">Verein</select>
        <script>document.write('<a href="/werbung.html" rel="nofollow">Werbung</a>')</script>`),
    });
    await it.crawl();
    expect([paths(it), it.web.asked().length]).toEqual([FOUND, 3]);
  });

  test("scripts and fragments obey robots.txt and nofollow, and lie on the site's host", async () => {
    const it = await installation({
      ...PAGES,
      "a.example/robots.txt": "User-agent: *\nDisallow: /js/",
      "a.example/": startWith(
        '<script src="/js/menu.js"></script><script src="//b.example/menu.js"></script><script>load("nav.html"); load("fuss.html")</script>',
      ),
      "a.example/nav.html": robots("nofollow") + MENU,
      "a.example/fuss.html": { headers: { "x-robots-tag": "nofollow" }, body: MENU },
    });
    await it.crawl();
    expect(it.web.asked()).toEqual(["a.example/", "a.example/nav.html", "a.example/fuss.html"]);
    expect(it.stored()).not.toContain("menu.js");
  });

  test("only a few scripts are read, no library, and none where the page has its menu", async () => {
    const tags = ["/jquery.min.js", ...numbered("/s", 9).map((name) => `${name}.js`)]
      .map((src) => `<script src="${src}"></script>`)
      .join("");
    const scripts = (it) => it.web.asked().filter((address) => address.endsWith(".js"));
    const it = await installation({ "a.example/": startWith(tags) });
    await it.crawl();
    expect(scripts(it)).toEqual(numbered("a.example/s", MENU_FILES.scripts).map((name) => `${name}.js`));
    it.web.routes["a.example/"] = startWith(tags, { links: numbered("/p", 3) });
    await it.crawlAfter(7);
    expect(scripts(it)).toEqual([]);
  });

  test("a linked page keeps its entry though a script loads a part of it", async () => {
    const it = await installation({
      ...PAGES,
      "a.example/": startWith('<script>$("#box").load("verein.html #neu")</script>', { links: ["/verein.html"] }),
    });
    await it.crawl();
    expect(paths(it)).toEqual(["/", "/verein.html"]);
  });
});

describe("sitemaps and translations", () => {
  const MAP = sitemap("/verein.html", "/termine/");
  const index = (address: string) => `<sitemapindex><sitemap><loc>${address}</loc></sitemap></sitemapindex>`;

  test.each([
    ["link rel=sitemap", '<link rel="sitemap" href="/karte.xml">', { "a.example/karte.xml": MAP }],
    [
      "hreflang",
      '<link rel="alternate" hreflang="en" href="/verein.html"><link rel="alternate" hreflang="fr" href="/termine/">',
      {},
    ],
    ...["/map.php?part=2", "/map.php?type=category&part=2", "/maps/2/", "/sitemap-author-guide.xml"].map((path) => [
      `an index that names ${path}`,
      "",
      { "a.example/sitemap.xml": index(`http://a.example${path.replace("&", "&amp;")}`), [`a.example${path}`]: MAP },
    ]),
    [
      "a sitemap that was written for another host",
      "",
      {
        "a.example/robots.txt": "Sitemap: http://test.example/karten.xml",
        "a.example/karten.xml": index("http://test.example/karte.xml"),
        "a.example/karte.xml": MAP.replaceAll("a.example", "test.example"),
      },
    ],
  ])("pages are found through %s", async (_, head, routes) => {
    const it = await installation({ ...PAGES, ...routes, "a.example/": article("Start", { head }) });
    await it.crawl();
    expect(paths(it)).toEqual(FOUND);
    expect(it.web.log.filter(({ address }) => !address.startsWith("a.example/"))).toEqual([]);
  });
});

describe("the site key start", () => {
  test("names pages, sitemaps and feeds, whatever their addresses look like", async () => {
    const it = await installation(
      {
        ...PAGES,
        "a.example/": article("Start"),
        "a.example/archiv/?sort=datum": article("Archiv", { links: ["/alt"] }),
        "a.example/alt": article("Alt"),
        "a.example/karte": sitemap("/verein.html"),
        "a.example/neu.php":
          "<rss><channel><title>T</title><item><title>x</title><link>http://a.example/termine/</link></item></channel></rss>",
      },
      withStart('["/archiv/?sort=datum", /karte, "http://a.example/neu.php"]'),
    );
    const unlinked = async () => (await it.published())[0].pages.filter((page) => page.unlinked).length;
    await it.crawl();
    await it.crawlAfter(7);
    expect([paths(it), await unlinked()]).toEqual([
      ["/", "/alt", "/archiv/?sort=datum", "/termine/", "/verein.html"],
      0,
    ]);
    expect(it.web.asked()).toHaveLength(7);
    it.write(withStart("[]"));
    await it.crawlAfter(7);
    expect(await unlinked()).toBe(4);
  });

  test("obeys robots.txt", async () => {
    const routes = { ...PAGES, "a.example/": article("Start"), "a.example/robots.txt": "User-agent: *\nDisallow: /t" };
    const it = await installation(routes, withStart("/termine/"));
    await it.crawl();
    expect([it.web.asked(), it.stored().includes("termine")]).toEqual([["a.example/"], false]);
  });

  test.each([
    ["http://b.example/karte.xml", "must lie within http://a.example/"],
    ["//b.example/", "must lie within http://a.example/"],
    ["archiv", "must start with /"],
  ])("%s is refused", async (start, message) => {
    const it = await installation({}, withStart(start));
    expect(() => loadRegistry(it.dataDir)).toThrow(message);
  });
});

test.each(["\n<!-- Cached by WP-Optimize -->", "\n"])("a gzip body is read with %j appended", async (appended) => {
  const packed = (text: string) => ({
    headers: { "content-encoding": "gzip" },
    body: Buffer.concat([gzipSync(text), Buffer.from(appended)]),
  });
  const it = await installation({
    ...PAGES,
    "a.example/robots.txt": packed("User-agent: *\nDisallow: /geheim"),
    "a.example/": packed(article("Start", { links: ["/verein.html", "/geheim"] })),
    "a.example/sitemap.xml": packed(sitemap("/termine/")),
  });
  await it.crawl();
  expect([paths(it), it.report().skipped]).toEqual([FOUND, { disallowed: 1 }]);
});

test("a redirect that only ever adds a slash is spared, and a page without one is still found", async () => {
  const folders = numbered("/ordner", 10);
  const it = await installation({
    "a.example/": article("Start", { links: [...folders, "/seite"] }),
    "a.example/seite": article("Seite"),
    ...Object.fromEntries(folders.map((path) => [`a.example${path}`, redirect(`${path}/`)])),
    ...Object.fromEntries(folders.map((path) => [`a.example${path}/`, article(path)])),
  });
  await it.crawl();
  expect([it.indexed().length, it.web.log.filter(({ status }) => status === 301).length]).toEqual([12, 3]);
});
