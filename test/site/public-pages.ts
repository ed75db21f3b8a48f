/** Checks of every built page. They share the build of search-page.test.ts. */
import axe from "axe-core";
import { load } from "cheerio";
import { expect, test } from "vitest";
import { PACE, SECOND } from "../../pipeline/policy/limits.ts";
import { readFiles } from "../support/data.ts";
import { BASE, type builtSite, eventually, HOSTILE } from "./fixture.ts";

export function testPublicPages({ outDir, url, visitor }: ReturnType<typeof builtSite>) {
  const files = () => Object.entries(readFiles(outDir())).map(([path, bytes]) => [path, bytes.toString()]);
  const fetched = async (path: string) => (await fetch(url(path), { redirect: "manual" })).text();

  test("every link and asset below the base path exists, and none leaves it", async () => {
    const targets = new Set<string>();
    for (const [, html] of files().filter(([path]) => path.endsWith(".html"))) {
      const $ = load(html);
      for (const { attribs } of $("[href], [src], [action]"))
        targets.add(attribs.href ?? attribs.src ?? attribs.action);
      expect($("meta[http-equiv=Content-Security-Policy]").attr("content")).toMatch(
        /^default-src 'none'; (?!.*'unsafe)/,
      );
    }
    for (const { children } of load(await fetched("sitemap.xml"), { xml: true })("loc"))
      targets.add(load(children).text());
    const own = [...targets].map((target) => target.replace("https://search.example", ""));
    const paths = own.filter((target) => !/^(https:|mailto:|#)/.test(target));
    expect(paths.length).toBeGreaterThan(40);
    for (const path of paths) {
      expect(path.slice(0, BASE.length)).toBe(BASE);
      expect([path, (await fetch(url(path.slice(BASE.length)))).status]).toEqual([path, 200]);
    }
  });

  test("no file names an excluded page or a removed site", () => {
    expect(files().filter((file) => /secret-person|left\.example/.test(file.join()))).toEqual([]);
  });

  test("the search page needs one script of its own, which imports nothing", async () => {
    const scripts = load(await fetched(""))(`script[src^="${BASE}assets/"]`);
    expect(scripts).toHaveLength(1);
    expect(await fetched(scripts[0].attribs.src.slice(BASE.length))).not.toMatch(/\bimport\s*[{"`(]/);
  });

  test("/bot is a file of its own, with the crawler's name and figures", () => {
    const text = load(readFiles(outDir())["bot.html"])("main").text();
    expect(text).toMatch(/compatible; Stadtbot\/[\d.]+; \+https:\/\/search.example\/suche\/bot\)/);
    expect(text).toContain("User-agent: Stadtbot\nDisallow: /\n");
    expect(text).toMatch(/4 at a time between them from one crawl job.*4xx status other than 429/s);
    expect(text).toContain(`at least ${PACE.gapMs / SECOND} seconds`);
  });

  test("the legal pages are filled from the config as plain text, or replaced by the operator's", async () => {
    const contact = load(await fetched("contact/"));
    expect(contact("article").text()).toMatch(/Verein \*Stern\* <b>.*in English or German/s);
    expect(contact("article a").attr("href")).toBe("mailto:hallo_du@search.example");
    expect(load(await fetched("de/imprint/"))("article p").text()).toBe("Eigener Text von Verein *Stern* <b>.");
  });

  test("in an operator's text an image shows, and no column of a table breaks a word", async () => {
    const tab = await visitor({ viewport: { width: 320, height: 800 } });
    await tab.goto(url("de/contact/"));
    expect(await tab.locator("article img").evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(
      0,
    );
    expect((await tab.getByText("Personalausweis").boundingBox()).width).toBeGreaterThan(100);
  });

  test("the status page counts what is published", async () => {
    const $ = load(await fetched("status/"));
    expect([...$("dd")].map((figure) => $(figure).text())).toEqual(["4", "32", "2", "March 4, 2026"]);
    expect($("details td").eq(1).text()).toBe("32");
  });

  test("/new/ and its feed list the dated pages, newest first, also for a tag", async () => {
    const texts = (source: string, selector: string, xml = false) => {
      const $ = load(source, { xml });
      return [...$(selector)].map((node) => $(node).text().trim());
    };
    const newest = ["Laub", "Tomaten ziehen", "Kompost"];
    for (const path of ["new/", "de/new/garten/"]) expect(texts(await fetched(path), ".posts h2")).toEqual(newest);
    for (const path of ["feed.xml", "new/garten/feed.xml"]) {
      expect(texts(await fetched(path), "entry title", true)).toEqual(newest);
    }
    expect(await fetched("feed.xml")).toContain("Über Kompost (Machine-written summary)");
    expect(texts(await fetched("new/archive/"), ".posts h2")).toEqual([]);
    expect(texts(await fetched(""), ".posts h3")).toEqual(newest);
  });

  test("/sites.opml lists every member, with its feed where it has one", async () => {
    const members = [...load(await fetched("sites.opml"), { xml: true })("outline")].map(({ attribs }) => attribs);
    expect(members.map(({ text }) => text)).toEqual([HOSTILE, "Big", "Gartenverein", "shy.example"]);
    expect(members.flatMap(({ xmlUrl }) => xmlUrl ?? [])).toEqual(["https://garten.example/feed.xml"]);
  });

  test("at 320 px every menu is 44 px high and shows its whole text", async () => {
    const tab = await visitor({ viewport: { width: 320, height: 800 } });
    await tab.goto(url("de/?q=kompost&order=newest&period=month"));
    const faults = await tab.locator("select:visible, nav a").evaluateAll((menus: HTMLSelectElement[]) =>
      menus.flatMap((menu) => {
        const { font, paddingLeft, paddingRight } = getComputedStyle(menu);
        const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font });
        const text = menu.selectedOptions?.[0].text ?? "";
        const room = menu.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
        return menu.offsetHeight < 44 || pen.measureText(text).width > room ? [menu.outerHTML] : [];
      }),
    );
    expect(faults).toEqual([]);
  });

  test("at 360 px the filters take two rows", async () => {
    const tab = await visitor({ viewport: { width: 360, height: 800 } });
    await tab.goto(url("de/?q=kompost"));
    const tops = await tab.locator(".filters select").evaluateAll((menus) => menus.map((menu) => menu.offsetTop));
    expect([tops.length, new Set(tops).size]).toEqual([5, 2]);
  });

  test("other search engines get a sitemap without the page lists; browsers get an OpenSearch description", async () => {
    expect(await fetched("robots.txt")).toContain("Sitemap: https://search.example/suche/sitemap.xml");
    expect(await fetched("sitemap.xml")).not.toContain("/sites/");
    expect(load(await fetched("sites/big.example/"))("meta[name=robots]").attr("content")).toBe("noindex");
    const description = load(await fetched("de/opensearch.xml"), { xml: true });
    expect(description("ShortName").text()).toBe("Stadt & Land");
    expect(description("Url").attr("template")).toBe("https://search.example/suche/de/?q={searchTerms}");
  });

  const PAGES = ["", "?q=kompost+laub", "?q=zzzqqq", "directory/", "sites/shy.example/", "status/", "bot/", "help/"];
  const MORE = [
    "ranking/",
    "privacy/",
    "contact/",
    "embed/",
    "embed/results/?q=kompost",
    "new/",
    "owners/?task=claim&site=shy.example",
    "no-such-page",
  ];

  test.each([
    ["light", 1280, ""],
    ["dark", 320, "de/"],
  ] as const)("in %s at %i px, no page has an axe violation or scrolls sideways", async (colorScheme, width, home) => {
    const tab = await visitor({ colorScheme, viewport: { width, height: 800 } });
    for (const path of [...PAGES, ...MORE]) {
      await tab.goto(url(home + path));
      if (path.includes("?q=")) await eventually(() => tab.textContent("#status")).toMatch(/\d/);
      if (path.startsWith("sites/")) await tab.locator("#pages input").first().check();
      await tab.evaluate(axe.source);
      const { violations } = await tab.evaluate<axe.AxeResults>("axe.run({ preload: false })");
      expect(violations.map(({ id, nodes }) => `${path}: ${id} at ${nodes[0].html}`)).toEqual([]);
      expect(await tab.evaluate("document.documentElement.scrollWidth"), path).toBeLessThanOrEqual(width);
    }
  });
}
