import { describe, expect, test } from "vitest";
import { installation } from "../support/installation.ts";
import { page, redirect } from "../support/web.ts";

const site = (...paths: string[]) => ({
  "a.example/": page("Start", { links: paths }),
  ...Object.fromEntries(paths.map((path) => [`a.example${path}`, page(`Seite ${path}`)])),
});
const gaps = (log) => log.slice(1).map(({ time }, index) => time - log[index].time);
const statuses = (it) =>
  it.web.log.filter(({ address }) => it.web.asked().includes(address)).map(({ status }) => status);

describe("the gap", () => {
  test("robots.txt, sitemaps, hops, www and a second site on the host all wait their 2 s", async () => {
    const it = await installation(
      {
        "a.example/": page("Start", { links: ["/alt", "http://www.a.example/w"] }),
        "a.example/alt": redirect("/neu"),
        "a.example/neu": page("Neu"),
        "www.a.example/w": page("W"),
        "a.example/~anna/": page("Anna"),
      },
      { "sites/a.example.yaml": "url: http://a.example/", "sites/anna.yaml": "url: http://a.example/~anna/" },
    );
    await it.crawl();
    expect(it.indexed()).toHaveLength(4);
    expect(it.web.log[0].address).toBe("a.example/robots.txt");
    expect(Math.min(...gaps(it.web.log))).toBeGreaterThanOrEqual(2000);
    expect(Math.max(...gaps(it.web.log))).toBeLessThan(2100);
  });

  test("it counts from the end of a slow answer", async () => {
    const it = await installation(site("/b"));
    it.web.routes["a.example/robots.txt"] = () => void it.clock.advance(5000) ?? "";
    await it.crawl();
    expect(gaps(it.web.log)[0]).toBeGreaterThanOrEqual(7000);
  });

  test("it holds from one crawl to the next", async () => {
    const it = await installation(site());
    await it.crawl();
    const last = it.web.log.at(-1).time;
    await it.crawl();
    expect(it.web.log[0].time - last).toBeGreaterThanOrEqual(2000);
  });

  test.each([
    ["User-agent: *\nCrawl-delay: 10s", 10_000],
    ["User-agent: *\nCrawl-delay: 2,5", 2500],
    ["User-agent: *\nCrawl-delay: 1,5", 2000],
    ["User-agent: *\nCrawl-delay: 3600", 30_000],
    ["User-agent: *\nCrawl-delay: -5", 2000],
    ["User-agent: *\nCrawl-delay: 20\nAllow: /\n\nUser-agent: Findling\nCrawl-delay: 4", 4000],
    ["User-agent: other\nCrawl-delay: 20\nAllow: /", 2000],
  ])("%j gives %i ms", async (robots, gap) => {
    const it = await installation({ ...site("/b"), "a.example/robots.txt": robots });
    await it.crawl();
    for (const actual of gaps(it.web.log)) expect(actual - gap).toSatisfy((over) => over >= 0 && over < 100);
  });
});

describe("a host that asks for a pause", () => {
  test.each([
    [429, undefined, 60_000],
    [503, "5", 60_000],
    [429, "120", 120_000],
    [503, "date", 299_000],
  ])("a %i with Retry-After %s pauses it, and the page is tried again", async (status, retryAfter, pause) => {
    const it = await installation(site("/b", "/c"));
    const real = it.web.routes["a.example/b"];
    it.web.routes["a.example/b"] = () => {
      it.web.routes["a.example/b"] = real;
      const value = retryAfter === "date" ? new Date(it.clock.now() + 300_000).toUTCString() : retryAfter;
      return { status, headers: value ? { "retry-after": value } : {} };
    };
    await it.crawl();
    const gap = gaps(it.web.log)[it.web.log.findIndex((request) => request.status === status)];
    expect(gap).toSatisfy((ms) => ms >= pause && ms < pause + 2000);
    expect(it.indexed()).toHaveLength(3);
  });

  test.each([
    ["three in a row", {}, 3],
    ["a Retry-After over ten minutes", { "retry-after": "601" }, 1],
  ])("after %s it is left alone, and other hosts go on", async (_, headers, requests) => {
    const it = await installation(
      {
        "a.example/": page("Start", { links: ["/1", "/2", "/3", "/4", "/5"] }),
        "a.example/sitemap.xml": { status: 404 },
        "a.example/robots.txt": "",
        "a.example/*": { status: 429, headers },
        "b.example/": page("B"),
      },
      { "sites/a.example.yaml": "url: http://a.example/", "sites/b.example.yaml": "url: http://b.example/" },
    );
    await it.crawl();
    expect(it.web.log.filter(({ status }) => status === 429)).toHaveLength(requests);
    expect(it.indexed()).toEqual(["a.example/", "b.example/"]);
    expect(it.report().concerns.failing).toContain("left alone");
  });
});

describe("revalidation", () => {
  test("a page is due after seven days, and is then asked for with both validators", async () => {
    const lastModified = "Tue, 01 Dec 2026 10:00:00 GMT";
    const it = await installation({
      ...site("/b"),
      "a.example/b": { headers: { "last-modified": lastModified }, body: page("B") },
    });
    await it.crawl();
    await it.crawlAfter(6.9);
    expect(it.web.asked()).toEqual([]);
    await it.crawlAfter(0.2);
    // The start page is read whole every week, for its headers.
    expect(statuses(it)).toEqual([200, 304]);
    expect(it.web.log.at(-1).headers).toMatchObject({
      "if-modified-since": lastModified,
      "if-none-match": expect.any(String),
    });
    expect(it.report()).toMatchObject({ indexed: 2, unchanged: 2, new: 0, changed: 0 });
  });

  test("--all takes every page, and a changed one is read anew", async () => {
    const it = await installation(site("/b", "/c"));
    await it.crawl();
    it.web.routes["a.example/b"] = page("Anders");
    await it.crawl({ all: true });
    expect(statuses(it)).toEqual([304, 200, 304]);
    expect(it.entry("a.example/b").title).toBe("Anders");
    expect(it.report()).toMatchObject({ changed: 1, unchanged: 2 });
  });

  test("a 304 keeps the page's links", async () => {
    const it = await installation(site("/b", "/c"), { "sites/a.example.yaml": "url: http://a.example/\nmaxPages: 1" });
    await it.crawl();
    await it.crawl({ all: true });
    it.write({ "sites/a.example.yaml": "url: http://a.example/" });
    await it.crawl();
    expect(it.web.asked()).toEqual(["a.example/b", "a.example/c"]);
  });

  test("Apache's gzip ETag is sent with and without its suffix", async () => {
    const apache = ({ headers }) =>
      headers["if-none-match"]?.includes('"abc"')
        ? { status: 304 }
        : { headers: { etag: '"abc-gzip"' }, body: page("Start") };
    const it = await installation({ "a.example/": apache });
    await it.crawl();
    await it.crawl({ all: true });
    expect(statuses(it)).toEqual([304]);
  });

  test.each([
    ["noindex", (it) => expect(it.indexed()).toEqual([])],
    ["nosnippet", (it) => expect(it.stored()).not.toContain("Dieser Text")],
    ["max-snippet:20", (it) => expect(it.entry("a.example/").excerpt).toBe("Dieser Text erzählt…")],
  ])("%s on a 304 applies, and is lifted when it goes", async (value, check) => {
    const it = await installation(site());
    await it.crawl();
    const before = it.entry("a.example/");
    it.web.routes["a.example/"] = { headers: { "x-robots-tag": value }, body: page("Start") };
    await it.crawl({ all: true });
    expect(statuses(it)).toEqual([304]);
    check(it);
    it.web.routes["a.example/"] = page("Start");
    await it.crawl({ all: true });
    expect(it.entry("a.example/")).toEqual(before);
  });

  test("an entry from another extractor version is rebuilt without conditions", async () => {
    const it = await installation(site());
    await it.crawl();
    const stored = it.store.read("a.example");
    it.store.write("a.example", { ...stored, records: stored.records.map((record) => ({ ...record, extractor: 0 })) });
    await it.crawl();
    expect(statuses(it)).toEqual([200]);
  });

  test.each([
    ["robots.txt", { "a.example/robots.txt": "User-agent: *\nDisallow: /b" }, ""],
    ["an exclusion", {}, "exclude: [/b]"],
  ])("when %s no longer hides a link, the page that held it is read again", async (_, routes, more) => {
    const it = await installation(
      { ...site("/b", "/c"), ...routes },
      { "sites/a.example.yaml": `url: http://a.example/\n${more}` },
    );
    await it.crawl();
    await it.crawl({ all: true });
    expect(statuses(it)).toEqual([304, 304]);
    expect(Object.values(it.report().skipped)).toEqual([1]);
    delete it.web.routes["a.example/robots.txt"];
    it.write({ "sites/a.example.yaml": "url: http://a.example/" });
    await it.crawl();
    expect(it.web.asked()).toEqual(["a.example/", "a.example/b"]);
    expect(it.report().skipped).toEqual({});
  });
});
