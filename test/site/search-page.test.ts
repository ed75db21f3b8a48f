import sharp from "sharp";
import { expect, test } from "vitest";
import { DAY } from "../../pipeline/policy/limits.ts";
import { describeInBrowser } from "../support/browser.ts";
import { testEmbedding } from "./embedding.ts";
import { builtSite, eventually, HOSTILE, LAST_READ, textOf, titles } from "./fixture.ts";
import { testPublicPages } from "./public-pages.ts";
import { testSearchFailures } from "./search-failures.ts";

describeInBrowser("the site for visitors", () => {
  const site = builtSite({ bigSitePages: 25 });
  const { visit, visitor, url } = site;

  testPublicPages(site);
  testEmbedding(site);
  testSearchFailures(site);

  test("results appear while typing, with matches marked, and survive a reload", async () => {
    const tab = await visit("");
    await tab.locator("#q").pressSequentially("toma");
    await titles(tab).toEqual(["Tomaten ziehen"]);
    await textOf(tab, "#results p mark").toBe("Tomaten");
    await textOf(tab, ".source").toMatch(/Gartenverein\s+Verified owner\s+garten.example\/tomaten/);
    expect(await tab.getByRole("status").textContent()).toBe("1 result for “toma”");
    expect(await tab.getAttribute("[data-result]", "href")).toBe("https://garten.example/tomaten");
    await tab.reload();
    await titles(tab).toEqual(["Tomaten ziehen"]);
    expect(await tab.getAttribute("meta[name=robots]", "content")).toBe("noindex");
  });

  test("Enter keeps the results of an unfinished word", async () => {
    const tab = await visit("");
    await tab.locator("#q").pressSequentially("tom");
    await titles(tab).toEqual(["Tomaten ziehen"]);
    await tab.keyboard.press("Enter");
    await tab.reload();
    await titles(tab).toEqual(["Tomaten ziehen"]);
  });

  test("a site's name shows its card, from which the site alone can be searched", async () => {
    const tab = await visit("?q=gartenverein");
    await textOf(tab, ".site-card").toMatch(/Gartenverein\s*Verified owner.*Willkommen im Garten/s);
    await tab.getByRole("link", { name: "Search only this site" }).click();
    await eventually(() => tab.evaluate(() => document.activeElement?.id)).toBe("q");
    await tab.keyboard.type("kompost ");
    await titles(tab).toHaveLength(3);
  });

  test("an unknown filter value is named, and a near one offered", async () => {
    const tab = await visit("?q=filetype:pfd");
    await textOf(tab, "#notice").toContain("No page has “filetype:pfd”");
    await tab.getByRole("link", { name: "filetype:pdf" }).click();
    await titles(tab).toEqual(["Satzung"]);
  });

  test("Back undoes a filter, then a whole query, and Forward returns", async () => {
    const tab = await visit("");
    await tab.locator("#q").pressSequentially("kompost");
    await tab.keyboard.press("Enter");
    await titles(tab).toHaveLength(5);
    await tab.selectOption("[name=lang]", "en");
    await titles(tab).toHaveLength(2);
    expect(tab.url()).toBe(url("?q=kompost&lang=en"));
    await tab.goBack();
    await titles(tab).toHaveLength(5);
    await tab.goBack();
    await titles(tab).toEqual([]);
    expect(await tab.inputValue("#q")).toBe("");
    await tab.goForward();
    await titles(tab).toHaveLength(5);
  });

  test("tag, site and order narrow and sort the results, and the other language keeps them", async () => {
    const tab = await visit("?q=kompost");
    await tab.selectOption("[name=tag]", "garten");
    await titles(tab).toHaveLength(4);
    await tab.selectOption("[name=site]", "garten.example");
    await tab.selectOption("[name=order]", "newest");
    await titles(tab).toEqual(["Laub", "Tomaten ziehen", "Kompost"]);
    await tab.getByRole("link", { name: "Deutsch" }).click();
    await textOf(tab, "#status").toContain("3 Ergebnisse");
  });

  test("more results come on demand and are part of the address", async () => {
    const tab = await visit("?q=minutes");
    await titles(tab).toHaveLength(10);
    await tab.click("#more");
    await titles(tab).toHaveLength(20);
    await tab.reload();
    await titles(tab).toHaveLength(20);
    await tab.click("#more");
    await titles(tab).toHaveLength(25);
    expect(new Set(await tab.locator("[data-result]").allInnerTexts()).size).toBe(25);
    expect(await tab.isVisible("#more")).toBe(false);
  });

  test("a link leads to the rest of a site's results", async () => {
    const tab = await visit("?q=kompost");
    await tab.getByRole("link", { name: "More from Gartenverein" }).click();
    await titles(tab).toHaveLength(3);
    await textOf(tab, "#results li:has(.badge)").toMatch(/Über Kompost.*Machine-written summary/s);
    expect(await tab.locator(".badge").count()).toBe(1);
  });

  test("a correction is named and can be refused; missing words are named too", async () => {
    const tab = await visit("?q=tomatne");
    await textOf(tab, "#notice").toContain("Showing results for “tomaten”");
    await tab.getByRole("link", { name: "Search for “tomatne” instead" }).click();
    await textOf(tab, "#notice").toContain("Nothing found for “tomatne”");
    await textOf(tab, ":focus").toContain("Nothing found");
    await tab.fill("#q", "tomaten zzzqqq ");
    await textOf(tab, ".notes").toContain("Missing: zzzqqq");
  });

  test("the last year leaves out older and undated pages, and an empty filter says so", async () => {
    const tab = await visitor();
    await tab.clock.setFixedTime("2026-06-01");
    await tab.goto(url("?q=kompost"));
    await tab.selectOption("[name=period]", "year");
    await titles(tab).toEqual(["Laub"]);
    await tab.selectOption("[name=period]", "month");
    await textOf(tab, "#notice").toContain("A filter is narrowing this search");
    await tab.fill("#q", "tomaten lang:fr ");
    await textOf(tab, "#notice").toContain("lang:fr");
    await tab.getByRole("link", { name: "Search without filters" }).click();
    await titles(tab).toEqual(["Tomaten ziehen"]);
  });

  test("a result names the words that it does not show, and its link jumps to them", async () => {
    const tab = await visit("?q=tabasco");
    await textOf(tab, ".notes").toMatch(/Also on the page: tabasco/i);
    expect(await tab.getAttribute("[data-result]", "href")).toMatch(
      /^https:\/\/garten.example\/tomaten#:~:text=tabasco/i,
    );
  });

  test("a language that the operator added counts results by its own plural rules", async () => {
    await textOf(await visit("pl/?q=kompost&site=garten.example"), "#status").toContain("3 wyniki");
  });

  test("a real word that is on no page finds nothing, and a near one is only offered", async () => {
    const tab = await visit("?q=Kompott");
    await textOf(tab, "#notice").toContain("Nothing found for “Kompott”");
    await tab.getByRole("link", { name: "Did you mean “Kompost”?" }).click();
    await titles(tab).toHaveLength(5);
    expect(await tab.inputValue("#q")).toBe("Kompost");
  });

  test("a document is marked with its type", async () => {
    await textOf(await visit("?q=satzung"), ".source .badge").toBe("PDF");
  });

  test("the random link leads to a site that can be read", async () => {
    const tab = await site.newTab();
    await tab.route(/^https:/, (route) => route.fulfill({ body: "A member" }));
    await tab.goto(url("directory/"));
    await tab.getByRole("link", { name: "A random site" }).click();
    await eventually(() => tab.url()).toMatch(/^https:\/\/(big|garten).example\/$/);
  });

  test("slash and the arrow keys move the focus", async () => {
    const tab = await visit("?q=minutes");
    await titles(tab).toHaveLength(10);
    const [first, second] = await tab.locator("[data-result]").allInnerTexts();
    await tab.keyboard.press("/");
    expect(await tab.locator(":focus").inputValue()).toBe("minutes");
    for (const [key, title] of [
      ["ArrowDown", first],
      ["ArrowDown", second],
      ["ArrowUp", first],
    ]) {
      await tab.keyboard.press(key);
      expect(await tab.locator(":focus").innerText()).toBe(title);
    }
  });

  test("crawled text stays text", async () => {
    const tab = await visit("?q=meadow&tag=garten");
    await titles(tab).toEqual([`Meadow ${HOSTILE}`]);
    await tab.click(".source a");
    await textOf(tab, "h1").toBe(HOSTILE);
    await textOf(tab, "#pages li:has(input) a").toBe(`Meadow ${HOSTILE}`);
    expect(await tab.locator("main img").count()).toBe(0);
  });

  test.each([
    [20, false],
    [22, true],
  ])("%i days after the last crawl, the warning shows: %s", async (days, shown) => {
    const tab = await visitor();
    await tab.clock.setFixedTime(Date.parse(LAST_READ) + days * DAY);
    await tab.goto(url(""));
    expect(await tab.getByText("last updated on March 4, 2026").isVisible()).toBe(shown);
  });

  test("without JavaScript, the directory leads to a site's pages", async () => {
    const tab = await visit("?q=kompost", { javaScriptEnabled: false });
    await tab.getByRole("link", { name: "garten 2" }).click();
    // The style sheet hides the field, so the page has to be loaded.
    await tab.waitForURL(/directory/);
    expect(await tab.isVisible("#filter")).toBe(false);
    await tab.getByRole("link", { name: "Gartenverein" }).click();
    await textOf(tab, "#pages").toContain("Tomaten ziehen");
  });

  test("the directory can be filtered", async () => {
    const tab = await visit("directory/");
    await tab.fill("#filter", "ARCHIVE");
    expect(await tab.locator(".cards a:visible").allInnerTexts()).toEqual(["Big"]);
    await textOf(tab, "#shown").toBe("1 of 4 shown");
    await tab.fill("#filter", "zzz");
    await textOf(tab, "#shown").toContain("Nothing fits");
  });

  test.each([
    ["?q=kompost", "#results li:nth-child(2) [data-result]", "h2"],
    ["?q=kompost", "#results li:nth-child(2) .source a", "li"],
    ["directory/", ".cards .name", "li"],
    ["sites/garten.example/", "#pages li:has(input) a", "li"],
    ["sites/garten.example/", ".chips a", "a"],
    ["sites/garten.example/", "h1", ".site-head"],
  ])("on %s, stacked marks in %s paint over nothing above their %s", async (path, selector, holder) => {
    const tab = await visit(path, { viewport: { width: 1280, height: 1200 } });
    const text = tab.locator(selector).first();
    const top = await text.evaluate((node, holder) => node.closest(holder).getBoundingClientRect().top, holder);
    const above = async (content: string) => {
      await text.evaluate((node, content) => node.replaceChildren(content), content);
      const picture = await tab.screenshot({ clip: { x: 0, y: 0, width: 1280, height: top - 5 } });
      return sharp(picture).greyscale().raw().toBuffer();
    };
    const [plain, stacked] = [await above("Z"), await above(`Z${"\u0301".repeat(30)}`)];
    // A repaint may smooth an edge a shade differently.
    expect(stacked.filter((shade, pixel) => Math.abs(shade - plain[pixel]) > 16).length).toBe(0);
  });

  // These change the built site, so they come last.
  test("after a deploy, more results start again from the first, and the filters are those of the new index", async () => {
    const tab = await visit("?q=minutes");
    await titles(tab).toHaveLength(10);
    const sites = () => eventually(() => tab.locator("[name=site] option").allTextContents());
    await sites().toContain("shy.example");
    const first = tab.locator("[data-result]").first();
    const removedTitle = await first.innerText();
    await site.deploy({
      "removals/first.yaml": `page: ${await first.getAttribute("href")}`,
      "removals/shy.yaml": "site: https://shy.example/",
    });
    await tab.click("#more");
    await titles(tab).toHaveLength(20);
    await titles(tab).not.toContain(removedTitle);
    await titles(await visit("?q=minutes&n=20")).toEqual(await tab.locator("[data-result]").allInnerTexts());
    await sites().not.toContain("shy.example");
  });

  test("an open tab drops a removed page within ten minutes, and so do the newest pages", async () => {
    const tab = await visitor();
    await tab.clock.install();
    await tab.goto(url("?q=laub"));
    await titles(tab).toEqual(["Laub"]);
    await site.deploy({ "removals/laub.yaml": "page: https://garten.example/laub/" });
    await tab.clock.fastForward("10:00");
    await textOf(tab, "#notice").toContain("Nothing found");
    for (const path of ["", "new/", "feed.xml", "new/garten/feed.xml"]) {
      expect(await (await fetch(url(path))).text()).toMatch(/^(?!.*Laub).*Tomaten ziehen/s);
    }
  });
});
