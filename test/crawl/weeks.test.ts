/** Sites that change from week to week in awkward ways. */
import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { eraseUnlessCrawling } from "../../pipeline/removal/erase.ts";
import { installation } from "../support/installation.ts";
import { page, redirect } from "../support/web.ts";

const start = (...links: string[]) => page("Start", { links });
const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const anyPage = ({ url }) => (/\.(txt|xml)$/.test(url) ? { status: 404 } : page(`Seite ${url}`));
const naming = (title: string, href: string) => page(title, { head: `<link rel="canonical" href="${href}">` });
const listing = (...hosts: string[]) =>
  Object.fromEntries(hosts.map((host) => [`sites/${host}.yaml`, `url: http://${host}/`]));

describe("spellings", () => {
  test("when the spelling that a page was stored under dies, the one that is linked takes over", async () => {
    const it = await installation({ "a.example/": redirect("/index.html"), "a.example/index.html": page("Alt") });
    await it.crawl();
    Object.assign(it.web.routes, { "a.example/": page("Neu"), "a.example/index.html": { status: 404 } });
    await it.crawlAfter(7);
    expect(it.indexed()).toEqual(["a.example/"]);
  });

  test("a canonical that only spells the page differently is taken if it answers", async () => {
    const it = await installation({
      "a.example/": start("/tot/", "/lebt/index.html"),
      "a.example/tot/": naming("Tot", "/tot/index.html"),
      "a.example/lebt/index.html": naming("Lebt", "/lebt/"),
      "a.example/lebt/": naming("Lebt", "/lebt/"),
    });
    await it.crawl();
    expect(it.indexed()).toEqual(["a.example/", "a.example/lebt/", "a.example/tot/"]);
  });

  test("a page comes back when its forbidden canonical dies", async () => {
    const noindex = page("B", { head: '<meta name="robots" content="noindex">' });
    const it = await installation({
      "a.example/": start("/a"),
      "a.example/a": naming("A", "/b"),
      "a.example/b": noindex,
    });
    await it.crawl();
    expect(it.indexed()).toEqual(["a.example/"]);
    delete it.web.routes["a.example/b"];
    await it.crawlAfter(7);
    expect(it.indexed()).toEqual(["a.example/", "a.example/a"]);
  });

  test("where the site redirects to www, what www disallows is not kept under the bare host either", async () => {
    const it = await installation({
      "a.example/robots.txt": { status: 404 },
      "a.example/*": ({ url }) => redirect(`http://www.a.example${url}`),
      "www.a.example/robots.txt": "User-agent: *\nDisallow: /privat/",
      "www.a.example/": start("http://a.example/privat/anna"),
    });
    for (const all of [false, true]) await it.crawl({ all });
    expect(it.indexed()).toEqual(["www.a.example/"]);
    expect(it.stored()).not.toContain("privat");
  });
});

describe("failing pages", () => {
  test("broken links keep no healthy page waiting, and are not the site's failure", async () => {
    const broken = numbered("/kaputt", 30);
    const it = await installation({
      "a.example/": start(...broken, "/gut"),
      "a.example/gut": page("Gut"),
      ...Object.fromEntries(broken.map((path) => [`a.example${path}`, { status: 500 }])),
    });
    await it.crawl();
    expect(it.indexed()).toEqual(["a.example/", "a.example/gut"]);
    await it.crawl();
    expect(it.report().concerns).toEqual({});
    await it.crawlAfter(7);
    expect(it.web.asked().slice(0, 2)).toEqual(["a.example/", "a.example/gut"]);
  });

  test("a site that goes down in mid-crawl is left after a few requests", async () => {
    const it = await installation({ "a.example/": start(...numbered("/p", 40)), "a.example/*": anyPage });
    it.web.routes["a.example/p1"] = () => {
      it.web.routes["a.example/"] = it.web.routes["a.example/*"] = { status: 500 };
      return { status: 500 };
    };
    await it.crawl();
    expect(it.web.asked()).toHaveLength(11);
    expect(Object.keys(it.report().concerns)).toEqual(["failing"]);
  });

  test("an outage that begins in mid-crawl ages nothing", async () => {
    const hosts = ["a.example", "b.example", "c.example"];
    const it = await installation(
      Object.fromEntries(
        hosts.flatMap((host) => [
          [`${host}/`, start("/b")],
          [`${host}/b`, page("B")],
        ]),
      ),
      listing(...hosts),
    );
    await it.crawl();
    for (const host of hosts) {
      it.web.routes[`${host}/b`] = ({ socket }) => {
        it.web.routes[`${host}/`] = it.web.routes[`${host}/b`];
        socket.resetAndDestroy();
      };
    }
    await expect(it.crawlAfter(7)).rejects.toThrow("3 of the 3 hosts");
    expect(it.stored()).not.toContain("failingSince");
  });

  test("a site that has lost all its pages needs the operator", async () => {
    const it = await installation({ "a.example/": start() });
    await it.crawl();
    delete it.web.routes["a.example/"];
    for (const _week of [1, 2]) await it.crawlAfter(7);
    expect(it.report().concerns.failing).toContain("the start page: Not found");
  });

  test("a Retry-After holds into the next crawl", async () => {
    const it = await installation({ "a.example/robots.txt": { status: 429, headers: { "retry-after": "300" } } });
    await it.crawl();
    const asked = it.web.log[0].time;
    await it.crawl();
    expect(it.web.log[0].time - asked).toBeGreaterThanOrEqual(300_000);
  });
});

describe("rules that change during a crawl", () => {
  const REMOVAL = { "removals/r.yaml": "page: a.example/anna" };

  test.each([
    ["a removal of a page that has just failed", { status: 500 }, REMOVAL],
    [
      "an exclusion that is edited into the site's file",
      page("Anna"),
      { "sites/a.example.yaml": "url: http://a.example/\nexclude: [/anna]" },
    ],
  ])("%s leaves no address", async (_, anna, change) => {
    const it = await installation({ "a.example/": start("/anna", "/b"), "a.example/anna": anna });
    it.web.routes["a.example/b"] = () => it.write(change) && page("B");
    await it.crawl();
    expect(it.stored()).not.toMatch(/anna/i);
  });

  test("a crawl of one site erases what is removed meanwhile from the others too", async () => {
    const it = await installation(
      { "a.example/": start("/anna"), "a.example/anna": page("Anna"), "b.example/": start() },
      listing("a.example", "b.example"),
    );
    await it.crawl();
    it.web.routes["b.example/"] = () => it.write(REMOVAL) && start();
    await it.crawl({ all: true, siteIds: ["b.example"] });
    expect(it.stored()).not.toMatch(/anna/i);
  });

  test("a removal also erases the address that a site has moved to", async () => {
    const it = await installation({ "a.example/": redirect("http://b.example/anna/") });
    await it.crawl();
    it.write({ "removals/r.yaml": "site: b.example/anna/" });
    eraseUnlessCrawling(loadRegistry(it.dataDir));
    expect(it.stored()).not.toContain("anna");
    expect(it.report().concerns.moved).toBe("moved to an address that is removed");
  });
});

test.each([
  ["the next crawl", (it) => it.crawl()],
  ["the next build", (it) => eraseUnlessCrawling(loadRegistry(it.dataDir))],
])("a site whose file is renamed keeps its entries through %s", async (_, next) => {
  const it = await installation({ "a.example/": start() });
  await it.crawl();
  it.web.log.length = 0;
  renameSync(join(it.dataDir, "sites/a.example.yaml"), join(it.dataDir, "sites/verein.yaml"));
  await next(it);
  expect([it.store.ids(), it.indexed(), it.web.asked()]).toEqual([["verein"], ["a.example/"], []]);
});

describe("large sites", () => {
  const small = { "sites/a.example.yaml": "url: http://a.example/\nmaxPages: 5" };

  test("many sitemaps crowd out neither links nor the newest posts, and only the newest addresses are kept", async () => {
    const years = numbered("", 25).map((year) => 2000 + Number(year));
    const urlset = (year: number) =>
      `<urlset>${numbered(`http://a.example/post-${year}-x`, 220)
        .map((loc) => `<url><loc>${loc}</loc><lastmod>${year}-06-01</lastmod></url>`)
        .join("")}</urlset>`;
    const it = await installation(
      {
        "a.example/sitemap.xml": `<sitemapindex>${years.map((year) => `<sitemap><loc>http://a.example/${year}.xml</loc></sitemap>`).join("")}</sitemapindex>`,
        ...Object.fromEntries(years.map((year) => [`a.example/${year}.xml`, urlset(year)])),
        "a.example/": start("/verein", "/kontakt"),
        "a.example/verein": page("Verein", { links: ["/vorstand"] }),
        "a.example/kontakt": page("Kontakt", { links: ["/vorstand"] }),
        "a.example/*": anyPage,
      },
      small,
    );
    await it.crawl();
    expect(it.indexed()).toEqual(expect.arrayContaining(["a.example/vorstand", "a.example/post-2023-x0"]));
    expect(it.stored()).not.toContain("post-2010");
  });

  test("a full site takes in a new post even if the crawl that saw it was interrupted", async () => {
    const it = await installation({ "a.example/": start(...numbered("/p", 6)), "a.example/*": anyPage }, small);
    await it.crawl();
    const controller = new AbortController();
    Object.assign(it.web.routes, {
      "a.example/": start(...numbered("/p", 6), "/neu"),
      "a.example/sitemap.xml": () => controller.abort(),
    });
    await it.crawlAfter(7, { signal: controller.signal });
    delete it.web.routes["a.example/sitemap.xml"];
    await it.crawl();
    expect(it.indexed()).toContain("a.example/neu");
  });
});
