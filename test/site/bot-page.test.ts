/** Each example on /bot, pasted into a site that already has rules, against the crawler. */
import { load } from "cheerio";
import { describe, expect, test } from "vitest";
import { SECOND } from "../../pipeline/policy/limits.ts";
import { loadConfig } from "../../pipeline/registry/registry.ts";
import { readTexts } from "../../pipeline/wording/texts.ts";
import { dataFolder } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

const RULES = "User-agent: *\nDisallow: /intern/\n\nUser-agent: Otherbot\nDisallow: /\n";

function examplesIn(language: string) {
  const dataDir = dataFolder();
  const texts = readTexts(language, { dataDir, config: loadConfig(dataDir), images: [], problems: [] });
  const $ = load(texts.bot.html);
  const [userAgent, wholeSite, folder, noindex, header, nosnippet, ...untested] = [...$("pre")].map((pre) =>
    $(pre).text(),
  );
  expect(untested).toEqual([]);
  return { userAgent, wholeSite, folder, noindex, header, nosnippet };
}

async function crawledSite(folder = "/folder/") {
  const it = await installation({
    "a.example/robots.txt": RULES,
    "a.example/": page("Start", { links: ["/offen", "/intern/liste", `${folder}liste`] }),
    "a.example/offen": page("Offen"),
    "a.example/intern/liste": page("Intern"),
    [`a.example${folder}liste`]: page("Ordner"),
  });
  await it.crawl();
  expect(it.indexed()).toHaveLength(3);
  return it;
}

describe.for(["de", "en"])("/bot in %s", (language) => {
  const placings = [(example: string) => example + RULES, (example: string) => RULES + example];

  test("gives the User-Agent that is sent", async () => {
    const { web } = await crawledSite();
    expect(web.log[0].headers["user-agent"]).toBe(examplesIn(language).userAgent.trim());
  });

  test.for(placings)("the example for the whole site erases it at the next crawl", async (place) => {
    const it = await crawledSite();
    it.web.routes["a.example/robots.txt"] = place(examplesIn(language).wholeSite);
    await it.crawl();
    expect([it.indexed(), it.web.asked()]).toEqual([[], []]);
  });

  test.for(placings)("the example for a folder closes it, slows the crawler and opens nothing", async (place) => {
    const { folder } = examplesIn(language);
    const it = await crawledSite(/Disallow: (.+)/.exec(folder)[1]);
    it.web.routes["a.example/robots.txt"] = place(folder);
    await it.crawlAfter(7);
    expect(it.indexed()).toEqual(["a.example/", "a.example/offen"]);
    expect(it.web.asked().join()).not.toContain("liste");
    expect(it.web.log.at(-1).time - it.web.log.at(-2).time).toBeGreaterThanOrEqual(10 * SECOND);
  });

  test("the examples for one page take it out, or only its excerpt, within a week", async () => {
    const { noindex, header, nosnippet } = examplesIn(language);
    const it = await crawledSite();
    it.web.routes["a.example/offen"] = page("Offen", { head: noindex });
    it.web.routes["a.example/folder/liste"] = page("Ordner", { head: nosnippet });
    await it.crawlAfter(7);
    expect(it.indexed()).toEqual(["a.example/", "a.example/folder/liste"]);
    expect(it.entry("a.example/folder/liste")).toMatchObject({ title: "Ordner", excerpt: "" });
    const [, name, value] = /^(.+?): (.+)/.exec(header);
    it.web.routes["a.example/folder/liste"] = { headers: { [name]: value }, body: page("Ordner", { head: nosnippet }) };
    await it.crawlAfter(7);
    expect(it.indexed()).toEqual(["a.example/"]);
  });
});
