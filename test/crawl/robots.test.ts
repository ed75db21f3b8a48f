import { expect, test } from "vitest";
import { installation } from "../support/installation.ts";
import { page, redirect } from "../support/web.ts";

const web = (robots, paths = ["/offen", "/geheim"]) => ({
  "a.example/robots.txt": robots,
  "a.example/": page("Start", { links: paths }),
  "a.example/*": ({ url }) => (url === "/sitemap.xml" ? { status: 404 } : page(`Seite ${url}`)),
});
const FORBID = "User-agent: *\nDisallow: /geheim";

test("robots.txt comes first in every run, and what it now disallows is erased although nothing was due", async () => {
  const it = await installation(web(""));
  await it.crawl();
  expect(it.indexed()).toContain("a.example/geheim");
  it.web.routes["a.example/robots.txt"] = FORBID;
  await it.crawl();
  expect(it.web.log[0].address).toBe("a.example/robots.txt");
  expect(it.web.asked()).toEqual([]);
  expect(it.stored()).not.toContain("geheim");
  expect(it.report()).toMatchObject({ indexed: 2, erased: 1, skipped: { disallowed: 1 } });
});

test("every origin has its own", async () => {
  const it = await installation({
    ...web("", ["http://www.a.example/geheim", "http://www.a.example/offen"]),
    "www.a.example/robots.txt": FORBID,
    "www.a.example/offen": page("Offen"),
  });
  await it.crawl();
  expect(it.web.log.map(({ address }) => address).filter((address) => address.startsWith("www"))).toEqual([
    "www.a.example/robots.txt",
    "www.a.example/offen",
  ]);
  it.web.routes["www.a.example/robots.txt"] = "User-agent: *\nDisallow: /";
  await it.crawl();
  expect(it.indexed()).toEqual(["a.example/"]);
});

test.each([
  [
    "the bot's own groups, merged, replace those of *",
    "User-agent: *\nDisallow: /\n\nUser-agent: findling\nDisallow: /a\n\nUser-agent: FINDLING/2.0\nDisallow: /b",
    ["/a", "/b", "/c"],
    ["/c"],
  ],
  ["a version after the name still names the bot", "User-agent: Findling 1.0\nDisallow: /a", ["/a", "/b"], ["/b"]],
  ["a group for Mozilla is not the bot's", "User-agent: Mozilla\nDisallow: /a", ["/a"], ["/a"]],
  [
    "other lines between two agents do not split the group",
    "User-agent: Findling\nCrawl-delay: 2\nSitemap: /s.xml\nUser-agent: other\nDisallow: /a",
    ["/a", "/b"],
    ["/b"],
  ],
  [
    "the longest rule wins, and Allow a tie",
    "User-agent: *\nDisallow: /a\nAllow: /a/b\nDisallow: /c\nAllow: /c",
    ["/a/x", "/a/b", "/c"],
    ["/a/b", "/c"],
  ],
  [
    "* and $ are understood",
    "User-agent: *\nDisallow: /*.php$\nDisallow: /*?x=",
    ["/a.php", "/a.php5", "/b?x=1"],
    ["/a.php5"],
  ],
  [
    "equivalent encodings match",
    "User-agent: *\nDisallow: /%7ejoe\nDisallow: /~ann\nDisallow: /grün\nDisallow: /a[1]|b",
    ["/~joe", "/%7Eann", "/gr%c3%bcn", "/a[1]|b", "/c"],
    ["/c"],
  ],
  [
    "only the first 500 KiB count",
    `User-agent: *\n${"#".repeat(511_900)}\nDisallow: /a\n${"#".repeat(200)}\nDisallow: /b`,
    ["/a", "/b"],
    ["/b"],
  ],
  [
    "a content signal takes out its path",
    "User-agent: *\nContent-Signal: /a search=no\nContent-Usage: /b/ search=n, train-ai=n",
    ["/a", "/b/x", "/c"],
    ["/c"],
  ],
  [
    "signals about other uses change nothing",
    "User-agent: *\nContent-Signal: search=yes, ai-train=no, ai-input=no",
    ["/a"],
    ["/a"],
  ],
])("%s", async (_, robots, paths, read) => {
  const it = await installation(web(robots, paths));
  await it.crawl();
  expect(it.indexed()).toEqual(["/", ...read].map((path) => `a.example${path}`));
  expect(
    it.web
      .asked()
      .filter((address) => !address.endsWith(".xml"))
      .sort(),
  ).toEqual(it.indexed());
});

test.each([400, 401, 404, 410])("a %i means no restriction", async (status) => {
  const it = await installation(web({ status, body: "User-agent: *\nDisallow: /" }));
  await it.crawl();
  expect(it.indexed()).toHaveLength(3);
});

test.each([
  ["a 500", { status: 500 }],
  ["a 503", { status: 503 }],
  ["a 429", { status: 429 }],
  ["a time-out", () => undefined],
  ["a redirect to a refused port", redirect("http://a.example:8080/robots.txt")],
  ["endless redirects", redirect("/robots.txt")],
])("after %s nothing is fetched, and nothing erased", async (_, answer) => {
  const it = await installation(web(""));
  await it.crawl();
  it.web.routes["a.example/robots.txt"] = answer;
  await it.crawl({ all: true });
  expect(new Set(it.web.log.map(({ address }) => address))).toEqual(new Set(["a.example/robots.txt"]));
  expect(it.indexed()).toHaveLength(3);
  expect(it.report().concerns.failing).toContain("robots.txt");
});

test("robots.txt may redirect five times, and to other hosts", async () => {
  const hops = Object.fromEntries([1, 2, 3, 4].map((step) => [`b.example/${step}`, redirect(`/${step + 1}`)]));
  const it = await installation({ ...web(redirect("http://b.example/1")), ...hops, "b.example/5": FORBID });
  await it.crawl();
  expect(it.indexed()).toEqual(["a.example/", "a.example/offen"]);
});

test.each([
  ["Disallow: /", { "a.example/robots.txt": "User-agent: Findling\nDisallow: /" }],
  ["Content-Signal", { "a.example/robots.txt": "User-agent: *\nContent-Signal: search=no\nAllow: /" }],
  ["noindex on every page", { "a.example/": { headers: { "x-robots-tag": "noindex" }, body: page("Start") } }],
])("a site that opts out by %s is not published at all, and comes back when it opts in", async (_, optOut) => {
  const it = await installation(web("", []));
  await it.crawl();
  Object.assign(it.web.routes, optOut);
  await it.crawl({ all: true });
  expect(await it.published()).toEqual([]);
  Object.assign(it.web.routes, web("", []));
  await it.crawl({ all: true });
  expect((await it.published())[0].pages).toHaveLength(1);
});
