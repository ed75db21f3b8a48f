/** A bad week loses nothing. */
import { describe, expect, test } from "vitest";
import { installation } from "../support/installation.ts";
import { page, redirect } from "../support/web.ts";
import { article, concerns, numbered, paths, robots, sitemap, siteOf } from "./helpers.ts";

const PAGES = ["/a", "/b", "/c", "/d"];
const NOTICE = page("Gleich geht es weiter", {
  body: "<p>Unser Team baut gerade um. Schauen Sie morgen wieder vorbei, vielen Dank.</p>",
});
const entries = (it) => it.records().flatMap(({ url, entry }) => (entry ? [{ url, entry }] : []));

async function crawled(more = {}) {
  const healthy = { ...siteOf(PAGES), ...more };
  const it = await installation({ ...healthy });
  await it.crawl();
  return {
    ...it,
    answerAll(route, among = ["/", ...PAGES]) {
      for (const path of among) it.web.routes[`a.example${path}`] = route;
    },
    recover: () => Object.assign(it.web.routes, healthy),
  };
}

const OUTAGES = [
  ["one notice", NOTICE],
  ["one notice with the address in it", ({ url }) => NOTICE.replace("vielen Dank", `vielen Dank (${url})`)],
  ["nothing", ""],
  [
    "a PHP error",
    "<br />\n<b>Fatal error</b>: Uncaught Error: Call to undefined function x() in <b>/var/www/index.php</b> on line <b>3</b>",
  ],
  ["a redirect to a notice", redirect("/wartung.html", 302)],
  ["a redirect to a notice that is noindex", redirect("/bald.html", 302)],
  ["a 404", { status: 404 }],
];
const NOTICES = {
  "a.example/wartung.html": NOTICE,
  "a.example/bald.html": NOTICE.replace("<title>", `${robots("noindex")}<title>`),
};

describe("a turn for the worse across the site", () => {
  test.each([...OUTAGES, ["a 403", { status: 403 }]])(
    "%s changes no entry, and the next crawl ends the doubt",
    async (name, route) => {
      const it = await crawled(NOTICES);
      const before = entries(it);
      it.answerAll(route);
      for (const all of [true, false]) {
        await it.crawl({ all });
        expect(entries(it)).toEqual(before);
        expect(concerns(it)).toEqual([name === "a 403" ? "blocked" : "in-doubt"]);
        expect(it.web.asked()).toEqual(expect.arrayContaining(PAGES.map((path) => `a.example${path}`)));
      }
      it.recover();
      await it.crawl();
      expect([entries(it), concerns(it)]).toEqual([before, []]);
      await it.crawl();
      expect(it.web.asked()).toEqual([]);
    },
  );

  test.each(OUTAGES)(
    "%s is believed a week later, and the site still returns with the next crawl",
    async (_, route) => {
      const it = await crawled(NOTICES);
      it.answerAll(route);
      await it.crawlAfter(7);
      await it.crawlAfter(6);
      expect(it.indexed()).toHaveLength(5);
      await it.crawlAfter(1);
      expect(it.stored()).not.toContain("Thema");
      it.recover();
      await it.crawl({ news: true });
      expect(paths(it)).toEqual(expect.arrayContaining(["/", ...PAGES]));
    },
  );

  test("a 403 across the site is a temporary failure, and lasts 30 days", async () => {
    const it = await crawled();
    it.answerAll({ status: 403 });
    for (const days of [7, 29]) await it.crawlAfter(days);
    expect(it.indexed()).toHaveLength(5);
    await it.crawlAfter(2);
    expect(it.indexed()).toEqual([]);
  });

  test.each([
    ["404s", { status: 404 }],
    ["redirects to the start page", redirect("/", 302)],
  ])("%s on all but the start page count too, and a crawl for news sees them end", async (_, route) => {
    const it = await crawled();
    it.answerAll(route, PAGES);
    await it.crawl({ all: true });
    await it.crawl({ news: true });
    expect([it.indexed().length, concerns(it), it.web.asked().length]).toEqual([5, ["in-doubt"], 1]);
    it.recover();
    await it.crawl({ news: true });
    expect(concerns(it)).toEqual([]);
  });

  test("documents that go on answering do not outvote the pages", async () => {
    const files = numbered("/blatt", 9).map((path) => `${path}.pdf`);
    const it = await crawled({
      "a.example/a": article("A", { links: files }),
      "a.example/*": ({ url }) =>
        url.endsWith(".pdf") ? { headers: { "content-type": "application/pdf" } } : { status: 404 },
    });
    it.answerAll("");
    await it.crawl({ all: true });
    expect(it.indexed()).toHaveLength(14);
  });

  test("a crawl that is interrupted in an outage stores nothing of it", async () => {
    const it = await crawled();
    const [before, controller] = [entries(it), new AbortController()];
    it.answerAll(NOTICE);
    it.web.routes["a.example/c"] = () => {
      // This is what a killed process would leave.
      expect(entries(it)).toEqual(before);
      controller.abort();
    };
    await it.crawl({ all: true, signal: controller.signal });
    expect(entries(it)).toEqual(before);
  });

  test.each([
    ["are erased if the others are well", ["/a"], 4],
    ["stay if the others have turned too", ["/", ...PAGES], 5],
  ])("the few pages that are due %s", async (_, broken, left) => {
    const it = await crawled({ "a.example/sitemap.xml": sitemap("/a") });
    it.answerAll({ status: 404 }, broken);
    it.web.routes["a.example/sitemap.xml"] = sitemap(["/a", it.clock.now() + 60_000]);
    await it.crawlAfter(1);
    expect(it.indexed()).toHaveLength(left);
  });

  test("an error text on one page is a temporary failure of that page", async () => {
    const it = await crawled();
    const before = entries(it);
    it.answerAll(OUTAGES.find(([name]) => name === "a PHP error")[1], ["/a"]);
    for (const days of [7, 29]) await it.crawlAfter(days);
    expect([entries(it), it.report().failed]).toEqual([before, { "error-page": 1 }]);
    await it.crawlAfter(2);
    expect(paths(it)).toEqual(["/", "/b", "/c", "/d"]);
  });

  test("pages that keep their title and lose their text are in doubt", async () => {
    const it = await crawled();
    const before = entries(it);
    it.answerAll(({ url }) => page(url === "/" ? "Start" : `Thema ${url}`, { body: " " }));
    await it.crawl({ all: true });
    expect([entries(it), concerns(it)]).toEqual([before, ["in-doubt"]]);
  });

  test.each([
    ["its one page gives way to a sentence", [], "/", NOTICE],
    ["its one page gives way to a long text", [], "/", article("Etwas anderes")],
    ["one of its two pages is missing", ["/a"], "/a", { status: 404 }],
  ])("a small site is whole again with the next crawl after %s", async (_, pages, broken, route) => {
    const it = await installation(siteOf(pages));
    await it.crawl();
    const before = entries(it);
    it.web.routes[`a.example${broken}`] = route;
    await it.crawlAfter(7);
    Object.assign(it.web.routes, siteOf(pages));
    await it.crawl();
    expect(entries(it)).toEqual(before);
    await it.crawl();
    expect(it.web.asked()).toEqual([]);
  });

  test("a site that moves its pages is in no doubt", async () => {
    const it = await crawled();
    for (const path of PAGES) {
      it.web.routes[`a.example/neu${path}`] = it.web.routes[`a.example${path}`];
      it.web.routes[`a.example${path}`] = path < "/c" ? redirect(`/neu${path}`) : { status: 404 };
    }
    it.web.routes["a.example/"] = article("Start", { links: PAGES.map((path) => `/neu${path}`) });
    await it.crawl({ all: true });
    expect([paths(it), concerns(it)]).toEqual([["/", ...PAGES.map((path) => `/neu${path}`)], []]);
  });
});

describe("an owner's word", () => {
  const noindex = ({ url }) => article(url, { head: robots("noindex"), links: PAGES });

  test.each([
    ["noindex", noindex],
    ["401", { status: 401 }],
    ["410", { status: 410 }],
    ["451", { status: 451 }],
  ])("%s counts at once, and the site returns with the next crawl of any kind", async (_, route) => {
    const it = await crawled();
    for (const [options, among] of [[{}], [{ news: true }], [{ news: true }, PAGES]]) {
      it.answerAll(route, among);
      await it.crawl({ all: true });
      expect(paths(it)).toEqual(among ? ["/"] : []);
      await it.crawl(options);
      expect(it.web.asked()).toHaveLength(1);
      it.recover();
      await it.crawl(options);
      expect(it.indexed()).toHaveLength(5);
    }
  });

  test.each(["Disallow: /", "Disallow: /\nAllow: /$"])("so does robots.txt with %j", async (rules) => {
    const it = await crawled();
    it.web.routes["a.example/robots.txt"] = `User-agent: *\n${rules}`;
    await it.crawl({ news: true });
    expect(it.stored()).not.toContain("Thema");
    it.web.routes["a.example/robots.txt"] = "";
    await it.crawl({ news: true });
    expect(it.indexed()).toHaveLength(5);
  });

  test("it counts while the site is in doubt", async () => {
    const it = await crawled();
    it.answerAll({ status: 404 });
    it.answerAll({ status: 410 }, ["/a", "/b", "/c"]);
    await it.crawl({ all: true });
    expect(paths(it)).toEqual(["/", "/d"]);
  });
});

describe("a robots.txt that is an HTML page", () => {
  test("is unreadable where there were rules, until a crawl a week later confirms it", async () => {
    const it = await crawled({ "a.example/robots.txt": "User-agent: *\nDisallow: /d" });
    it.web.routes["a.example/robots.txt"] = NOTICE;
    for (const days of [7, 3]) {
      await it.crawlAfter(days, { all: true });
      expect([it.web.log.length, it.indexed().length, concerns(it)]).toEqual([1, 4, ["in-doubt"]]);
    }
    for (const days of [4, 1]) {
      await it.crawlAfter(days);
      expect([it.indexed().length, concerns(it)]).toEqual([5, []]);
    }
  });

  test("restricts nothing where there were none", async () => {
    expect((await crawled({ "a.example/robots.txt": NOTICE })).indexed()).toHaveLength(5);
  });
});

describe("an X-Robots-Tag that a 304 omits", () => {
  function hideHeader(it, among: string[]) {
    for (const path of among) {
      const body = it.web.routes[`a.example${path}`];
      it.web.routes[`a.example${path}`] = ({ headers }) =>
        headers["if-none-match"] ? body : { body, headers: { "x-robots-tag": "noindex" } };
    }
  }

  test("on the start page is seen by the next weekly crawl, which then checks every page", async () => {
    const it = await crawled();
    hideHeader(it, ["/", ...PAGES]);
    await it.crawlAfter(6.9, { all: true });
    expect(it.indexed()).toEqual([]);
  });

  test("on another page is seen within four weeks", async () => {
    const it = await crawled();
    hideHeader(it, ["/a"]);
    const counts = [];
    for (const _week of [1, 2, 3, 4]) {
      await it.crawlAfter(6.9, { all: true });
      counts.push(it.indexed().length);
    }
    expect(counts).toEqual([5, 5, 5, 4]);
  });
});

test("`replaced` stays in the report until the site's file says that it was reviewed", async () => {
  const it = await crawled();
  it.answerAll(({ url }) => article(`Casino ${url}`, { links: PAGES }));
  for (const _week of [1, 2, 3]) {
    await it.crawlAfter(7);
    expect(concerns(it)).toEqual(["replaced"]);
  }
  const [line] = /reviewed: [\d-]+/.exec(it.report().concerns.replaced);
  it.write({ "sites/a.example.yaml": `url: http://a.example/\n${line}` });
  expect(concerns(it)).toEqual([]);
  it.recover();
  await it.crawlAfter(7);
  expect(concerns(it)).toEqual(["replaced"]);
});
