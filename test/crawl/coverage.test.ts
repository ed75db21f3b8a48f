import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { DAY } from "../../pipeline/policy/limits.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { findCandidates } from "../../pipeline/report/candidates.ts";
import { CONFIG } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

const start = (...links: string[]) => page("Start", { links });
const anyPage = ({ url }) => (/\.(txt|xml)$/.test(url) ? { status: 404 } : page(`Seite ${url}`));
const limited = (pages: number) => ({ "sites/a.example.yaml": `url: http://a.example/\nmaxPages: ${pages}` });
const paths = (it) => it.indexed().map((address) => address.replace("a.example", ""));
const today = Date.now();
const ago = (days: number) => new Date(today - days * DAY).toISOString();

const urlset = (...items: [string, string?][]) =>
  `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="x">${items
    .map(
      ([path, date]) =>
        `<url><loc> http://a.example${path} </loc>${date ? `<lastmod>${date}</lastmod>` : ""}<image:image><image:loc>http://a.example/bild</image:loc></image:image></url>`,
    )
    .join("")}</urlset>`;
const rss = (...items: [string, string][]) =>
  `<rss version="2.0"><channel><title>T</title>${items.map(([path, date]) => `<item><title>x</title><link>http://a.example${path}</link><pubDate>${new Date(date).toUTCString()}</pubDate></item>`).join("")}</channel></rss>`;
const withFeed = (...links: string[]) =>
  page("Start", { links, head: '<link rel="alternate" type="application/rss+xml" href="/feed.xml">' });

describe("sitemaps and feeds", () => {
  test("those of robots.txt are read: indexes, gzip and text, and none on another host", async () => {
    const it = await installation({
      "a.example/robots.txt":
        "Sitemap: http://a.example/index.xml\nSitemap: /liste.txt\nSitemap: http://b.example/s.xml\nUser-agent: *\nDisallow: /geheim",
      "a.example/index.xml":
        "<sitemapindex><sitemap><loc>http://a.example/s.xml.gz</loc></sitemap><sitemap><loc>http://a.example/index.xml</loc></sitemap></sitemapindex>",
      "a.example/s.xml.gz": { body: gzipSync(urlset(["/eins?a=1&amp;b=2"], ["/geheim"])) },
      "a.example/liste.txt": "\ufeffhttp://a.example/zwei\r\nhttp://b.example/fremd\r\n",
      "a.example/*": anyPage,
    });
    await it.crawl();
    expect(paths(it)).toEqual(["/", "/eins?a=1&b=2", "/zwei"]);
    expect(it.web.log.map(({ address }) => address).join()).not.toMatch(/b\.example|sitemap\.xml/);
    expect(it.stored()).not.toContain("geheim");
  });

  test("a newer lastmod makes a page due, once, and an unchanged sitemap costs a 304", async () => {
    const it = await installation({
      "a.example/sitemap.xml": urlset(["/a", ago(9)], ["/b", ago(9)]),
      "a.example/*": anyPage,
    });
    await it.crawl();
    it.web.routes["a.example/sitemap.xml"] = urlset(["/a", ago(9)], ["/b", ago(-5)]);
    await it.crawlAfter(1);
    expect(it.web.asked()).toEqual(["a.example/b"]);
    await it.crawlAfter(1);
    expect(it.web.log.map(({ status }) => status)).toEqual([404, 304]);
  });

  test.each([
    ["RSS", rss(["/post", ago(1)])],
    [
      "Atom",
      `<feed xmlns="http://www.w3.org/2005/Atom"><title>T</title><entry><id>1</id><link rel="replies" href="/kommentare"/><link href="/post"/><updated>${ago(1)}</updated></entry></feed>`,
    ],
  ])("an %s feed leads to posts that no page links to", async (_, feed) => {
    const it = await installation({ "a.example/": withFeed(), "a.example/feed.xml": feed, "a.example/*": anyPage });
    await it.crawl();
    expect(paths(it)).toEqual(["/", "/post"]);
  });
});

describe("the page limit", () => {
  test("shallow and often linked pages and recent posts come first", async () => {
    const it = await installation(
      {
        "a.example/": withFeed("/a", "/b"),
        "a.example/feed.xml": rss(["/neu", ago(2)], ["/uralt", ago(900)]),
        "a.example/a": page("A", { links: ["/selten", "/oft"] }),
        "a.example/b": page("B", { links: ["/rar", "/oft"] }),
        "a.example/*": anyPage,
      },
      limited(5),
    );
    await it.crawl();
    expect(paths(it)).toEqual(["/", "/a", "/b", "/neu", "/oft"]);
    expect(it.report()).toMatchObject({ skipped: { full: 3 }, concerns: { full: expect.stringContaining("5 pages") } });
    await it.crawl();
    expect(it.web.asked()).toEqual(["a.example/feed.xml"]);
  });

  test.each([
    ["its feed", { "a.example/feed.xml": rss(["/neu", ago(-6)]) }],
    ["its sitemap", { "a.example/sitemap.xml": urlset(["/neu", ago(-6)]) }],
    ["its start page", { "a.example/": withFeed("/a", "/b", "/c", "/neu") }],
  ])("a full site takes in a new post from %s, and keeps it", async (_, change) => {
    const it = await installation({ "a.example/": withFeed("/a", "/b", "/c"), "a.example/*": anyPage }, limited(3));
    await it.crawl();
    Object.assign(it.web.routes, change);
    for (const _week of [1, 2]) {
      await it.crawlAfter(7, { all: true });
      expect(paths(it)).toEqual(["/", expect.any(String), "/neu"]);
    }
    expect(it.report()).toMatchObject({ new: 0, erased: 0 });
  });

  test("an outage makes no room in a full site", async () => {
    const links = Array.from({ length: 80 }, (_, index) => `/seite${"x".repeat(index)}`);
    const routes = { "a.example/": start(...links), "a.example/*": anyPage };
    const it = await installation({ ...routes }, limited(10));
    await it.crawl();
    const before = paths(it);
    it.web.routes["a.example/*"] = { status: 404 };
    await it.crawlAfter(7);
    expect(it.web.asked()).toHaveLength(10 + 8);
    Object.assign(it.web.routes, routes);
    await it.crawlAfter(1);
    expect(paths(it)).toEqual(before);
  });

  test("a lower limit takes effect at the next crawl", async () => {
    const it = await installation({
      "a.example/": start("/a"),
      "a.example/a": page("A", { links: ["/tief"] }),
      "a.example/*": anyPage,
    });
    await it.crawl();
    it.write(limited(2));
    await it.crawl();
    expect(paths(it)).toEqual(["/", "/a"]);
  });

  test("a site of pages that give no entry costs a bounded number of requests", async () => {
    const links = Array.from({ length: 100 }, (_, index) => `/n${index}`);
    const hidden = ({ url }) =>
      url === "/n0" ? page("Eine") : page("N", { head: '<meta name="robots" content="noindex">' });
    const it = await installation({ "a.example/": start(...links), "a.example/*": hidden }, limited(5));
    await it.crawl();
    expect(it.web.asked()).toHaveLength(62);
  });

  test("a page that nothing links to any more stays, is marked, and is the first to make room", async () => {
    const it = await installation(
      { "a.example/": start("/alt", "/a"), "a.example/a": page("A", { links: ["/tief"] }), "a.example/*": anyPage },
      limited(4),
    );
    const unlinked = async () => (await it.published())[0].pages.flatMap((page) => (page.unlinked ? page.url : []));
    await it.crawl();
    expect(await unlinked()).toEqual([]);
    it.web.routes["a.example/"] = start("/a");
    await it.crawlAfter(7);
    expect([paths(it), await unlinked()]).toEqual([["/", "/a", "/alt", "/tief"], ["http://a.example/alt"]]);
    it.web.routes["a.example/tief"] = page("Seite /tief", { links: ["/tiefer"] });
    await it.crawlAfter(7);
    expect([paths(it), await unlinked()]).toEqual([["/", "/a", "/tief", "/tiefer"], []]);
  });

  test("a new post takes the place of the page that the same crawl finds unlinked", async () => {
    const it = await installation(
      { "a.example/": start("/alt", "/a"), "a.example/a": page("A", { links: ["/tief"] }), "a.example/*": anyPage },
      limited(4),
    );
    await it.crawl();
    it.web.routes["a.example/"] = start("/neu", "/a");
    await it.crawlAfter(7);
    expect(paths(it)).toEqual(["/", "/a", "/neu", "/tief"]);
  });
});

describe("one page at several addresses", () => {
  test("tracking parameters, session ids, fragments and index.html make no second page", async () => {
    const session = "0123456789abcdef0123456789abcdef";
    const links = [
      "/a?utm_source=x&fbclid=1",
      "/a#oben",
      `/a?PHPSESSID=${session}`,
      `/a;jsessionid=${session}`,
      `/a?sid=${session}`,
      "/index.html",
      "/b?x=1&y=2",
      "/b?y=2&x=1",
    ];
    const it = await installation({ "a.example/": start(...links), "a.example/*": anyPage });
    await it.crawl();
    expect(it.web.asked()).toEqual(["a.example/", "a.example/a", "a.example/b?x=1&y=2"]);
  });

  test("dated posts that an ordinary page lists are no calendar", async () => {
    const posts = Array.from({ length: 20 }, (_, day) => `/tagebuch/2026-05-${day + 10}.html`);
    const it = await installation({ "a.example/": start(...posts), "a.example/*": anyPage });
    await it.crawl();
    expect(it.indexed()).toHaveLength(21);
  });

  test("of pages with the same content one is indexed, and another takes over when it goes", async () => {
    const it = await installation({
      "a.example/": start("/a", "/kopie"),
      "a.example/a": page("Gleich"),
      "a.example/kopie": page("Gleich"),
    });
    await it.crawl();
    expect(paths(it)).toEqual(["/", "/a"]);
    it.web.routes["a.example/a"] = { status: 410 };
    await it.crawl({ all: true });
    expect(paths(it)).toEqual(["/", "/kopie"]);
  });

  test("archive pages lead to posts and are not indexed; soft 404s are not either", async () => {
    const it = await installation({
      "a.example/": start("/tag/obst/", "/weg"),
      "a.example/tag/obst/": page("Obst", { links: ["/apfel/"] }).replace(
        "<body>",
        '<body class="archive tag tag-obst wp-custom-logo">',
      ),
      "a.example/apfel/": page("Apfel"),
      "a.example/weg": page("Seite nicht gefunden", { body: "<p>Die gesuchte Seite existiert leider nicht.</p>" }),
    });
    await it.crawl();
    expect(paths(it)).toEqual(["/", "/apfel/"]);
    expect(it.report().skipped).toEqual({ archive: 1, "soft-404": 1 });
  });

  test("a meta refresh is a redirect, and <base href> moves relative links", async () => {
    const it = await installation({
      "a.example/":
        '<meta http-equiv="refresh" content="0; url=/de/"><title>Weiter</title><p>Sie werden weitergeleitet.</p>',
      "a.example/de/": page("Start", { head: '<base href="/inhalt/">', links: ["a"] }),
      "a.example/inhalt/a": page("A"),
    });
    await it.crawl();
    await it.crawl({ all: true });
    expect(it.web.log.filter(({ status }) => status === 304)).toHaveLength(3);
    const [{ pages }] = await it.published();
    expect(pages.map(({ url, isStartPage }) => [url, isStartPage])).toEqual([
      ["http://a.example/de/", true],
      ["http://a.example/inhalt/a", false],
    ]);
  });

  test("a site that is empty without JavaScript is reported as that", async () => {
    const it = await installation({
      "a.example/": '<title>App</title><body><div id="root"></div><script src="/app.js"></script></body>',
    });
    await it.crawl();
    expect(Object.keys(it.report().concerns)).toEqual(["needs-javascript"]);
  });
});

test("candidates are ranked by linking sites, without platforms, removed and declined sites, and are never fetched", async () => {
  const common = [
    "https://www.oft.example/a",
    "https://de-de.facebook.com/x",
    "https://bit.ly/x",
    "https://weg.example/",
    "https://nein.example/",
  ];
  const it = await installation(
    {
      "a.example/": start(...common, "http://einmal.example/1", "http://einmal.example/2", "http://b.example/"),
      "b.example/": page("B", { links: common }),
    },
    {
      "config.yaml": `${CONFIG}declined: [nein.example]`,
      "sites/a.example.yaml": "url: http://a.example/",
      "sites/b.example.yaml": "url: http://b.example/",
      "removals/weg.yaml": "site: weg.example",
    },
  );
  await it.crawl();
  expect(findCandidates(loadRegistry(it.dataDir))).toEqual([
    { host: "oft.example", linkedFrom: ["a.example", "b.example"] },
    { host: "einmal.example", linkedFrom: ["a.example"] },
  ]);
  expect(it.web.asked().sort()).toEqual(["a.example/", "b.example/"]);
  expect(it.stored()).not.toContain("weg.example");
});
