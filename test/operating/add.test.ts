import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { createClient } from "../../pipeline/net/client.ts";
import { PACE } from "../../pipeline/policy/limits.ts";
import { createReader } from "../../pipeline/read/pool.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { planAdditions, writeSites } from "../../pipeline/setup/add.ts";
import { readGivenSites } from "../../pipeline/setup/lists/read.ts";
import { fastClock } from "../support/clock.ts";
import { CONFIG, dataFolder, findling, temporaryFolder } from "../support/data.ts";
import { certificateFor, page, type Routes, redirect, startWeb } from "../support/web.ts";

const reader = createReader();
afterAll(() => reader[Symbol.asyncDispose]());

async function add(args: string[], routes: Routes, files = {}, exact = false, tls = undefined) {
  const clock = fastClock();
  const web = await startWeb(routes, { now: clock.now, tls });
  const registry = loadRegistry(dataFolder(files));
  await using client = createClient({ identity: registry.config, network: web.network, clock });
  const { given: list } = await readGivenSites(args, {});
  const { added, skipped } = await planAdditions(registry, list, {
    exact,
    fetching: { client, reader, bot: "Findling" },
  });
  const said = [...added.flatMap(({ warnings }) => warnings), ...skipped.map(({ why }) => why)].join("\n");
  return { urls: added.map(({ url }) => url), added, skipped, said, web, registry };
}

const linking = (...links: string[]) => page("Seite", { links });
const HOME = { "a.example/": linking("/termine/") };
const hangUp = (request) => void request.socket.destroy();

describe("the start address", () => {
  test.each<[string, string, Routes]>([
    ["a.example", "a.example/", HOME],
    ["a.example", "www.a.example/", { "a.example/": redirect("http://www.a.example/"), "www.a.example/": linking() }],
    ["a.example", "www.a.example/", { "a.example/*": hangUp, "www.a.example/": linking() }],
    ["a.example", "a.example/", { "a.example/": redirect("/wordpress/"), "a.example/wordpress/": linking("x") }],
    ["A.example/index.php?id=3", "a.example/", { "a.example/*": linking() }],
    ["a.example/startseite/", "a.example/", { "a.example/*": linking("/startseite/a/") }],
    ["a.example/de/home.html", "a.example/", { "a.example/*": linking() }],
    ["a.example/2024/05/fest/", "a.example/", { "a.example/*": linking("/", "/kontakt/", "/2024/05/fest/feed/") }],
    ["a.example/verein/chronik.html", "a.example/", { "a.example/*": linking("/kontakt.html", "vorstand.html") }],
    [
      "old.example",
      "a.example/",
      { "old.example/": redirect("http://a.example/start.html"), "a.example/*": linking() },
    ],
    ["old.example", "a.example/", { ...HOME, "old.example/": '<frameset><frame src="http://a.example/"></frameset>' }],
    [
      "old.example",
      "a.example/",
      { ...HOME, "old.example/": page("A", { head: '<link rel="canonical" href="http://a.example/">' }) },
    ],
    ["a.example/~anna/fotos/2.html", "a.example/~anna/", { "a.example/*": linking("/", "/impressum") }],
    ["a.example/%7Eanna", "a.example/~anna/", { "a.example/*": linking("/") }],
    ["sites.google.com/view/chor/start", "sites.google.com/view/chor/", { "sites.google.com/*": linking() }],
    [
      "a.example/vereine/tsv/",
      "a.example/vereine/tsv/",
      { "a.example/*": linking("/", "/rathaus/", "/vereine/tsv/jugend/") },
    ],
    ["a.example/tsv/index.php", "a.example/tsv/", { "a.example/*": linking() }],
    ["a.example/tsv/a/b.html", "a.example/tsv/", { "a.example/*": linking("/", "/tsv/", "/tsv/kontakt.html") }],
    [
      "a.example/tsv/fest/",
      "a.example/tsv/",
      {
        "a.example/*": page("A", {
          links: ["/", "/hilfe"],
          head: '<link rel="alternate" type="application/rss+xml" href="/tsv/feed/">',
        }),
      },
    ],
    ["a.example/tsv/b.html", "a.example/tsv/", { "a.example/tsv/b.html": linking(), "a.example/": { status: 403 } }],
    [
      "tsv.example",
      "a.example/vereine/tsv/",
      { "tsv.example/": redirect("http://a.example/vereine/tsv/"), "a.example/*": linking("/", "/rathaus/") },
    ],
  ])("of %s is %s (%#)", async (given, found, routes) => {
    expect((await add([given], routes)).urls).toEqual([`http://${found}`]);
  });

  test("is never widened without a word, and not at all with --exact", async () => {
    const routes = { "a.example/*": linking("/", "/rathaus/") };
    expect(await add(["a.example/tsv/"], routes)).toMatchObject({
      urls: ["http://a.example/"],
      said: expect.stringContaining("--exact"),
    });
    expect(await add(["a.example/tsv/"], routes, {}, true)).toMatchObject({
      urls: ["http://a.example/tsv/"],
      said: "",
    });
  });

  test.each([{ status: 404 }, { status: 500 }, "<title>Leer</title>"])(
    "is not that of a canonical that answers %j",
    async (answer) => {
      const head = '<link rel="canonical" href="http://demo.example/">';
      const result = await add(["a.example"], { "a.example/": page("A", { head }), "demo.example/": answer });
      expect(result).toMatchObject({ urls: ["http://a.example/"], said: "" });
    },
  );

  test("is never narrowed without a word", async () => {
    const result = await add(["a.example/verein/"], { "a.example/*": linking("/", "/kontakt/", "/verein/chronik/") });
    expect(result.urls).toEqual(["http://a.example/verein/"]);
    expect(result.said).toContain("only this folder is listed");
  });

  test.each(["old.example", "a.example/aktuelles/"])("of %s is the host whose root leads there too", async (given) => {
    const news = redirect("http://a.example/aktuelles/");
    const routes = { "old.example/": news, "a.example/": news, "a.example/*": linking("/aktuelles/fest/") };
    const { urls, said } = await add([given], routes);
    expect(urls).toEqual(["http://a.example/"]);
    expect(said).not.toMatch(/folder/);
  });

  test("is not found for a single page under --exact", async () => {
    const { urls, skipped } = await add(["a.example/vereine/chor.html"], { "a.example/*": linking() }, {}, true);
    expect(urls).toEqual([]);
    expect(skipped).toMatchObject([{ kind: "refused", why: expect.stringContaining("single page") }]);
  });

  test("keeps its path where the list names several sites on the host", async () => {
    const list = join(temporaryFolder({ "l.csv": "TSV;a.example/tsv/\nChor;a.example/chor/\n" }), "l.csv");
    const { urls } = await add([list], { "a.example/*": linking("/", "/rathaus/") });
    expect(urls).toEqual(["http://a.example/tsv/", "http://a.example/chor/"]);
  });

  test.each([
    ["http://a.example/vereine/tsv.html", "single page"],
    ["http://facebook.com/tsv", "only forwards"],
  ])("is not found for a domain that forwards to %s", async (target, why) => {
    const portal = linking("/", "/rathaus/");
    const result = await add(["tsv.example"], {
      "tsv.example/": redirect(target),
      "a.example/*": portal,
      "facebook.com/*": portal,
    });
    expect(result).toMatchObject({ urls: [], said: expect.stringContaining(why) });
  });

  test("of a feed is its site, unless a service hosts the feed", async () => {
    const feeds = ["http://a.example/blog/feed/", "http://feeds.feedburner.com/anna"].map(
      (url) => `<outline xmlUrl="${url}"/>`,
    );
    const list = join(temporaryFolder({ "l.opml": `<opml><body>${feeds.join("")}</body></opml>` }), "l.opml");
    const result = await add([list], { "a.example/*": linking("/", "/x") });
    expect(result).toMatchObject({ urls: ["http://a.example/blog/"], said: expect.stringContaining("is a feed") });
  });
});

describe("a feed", () => {
  const rss = (home: string) => `<rss version="2.0"><channel><title>A</title><link>${home}</link></channel></rss>`;
  const atom = (home: string) =>
    `<feed xmlns="http://www.w3.org/2005/Atom"><title>A</title><link rel="self" href="x"/><link href="${home}"/></feed>`;

  test.each([
    ["a.example/daten/rss.xml", rss("http://a.example/"), "a.example/"],
    ["a.example/daten/atom.xml", atom("/"), "a.example/"],
    ["a.example/atom/garten", atom("http://a.example/garten/"), "a.example/garten/"],
    ["a.example/backend/neues", rss("http://a.example/"), "a.example/"],
    ["feeds.feedburner.com/anna", rss("http://a.example/"), "a.example/"],
    ["a.example/tags/index.xml", rss("https://www.a.example/tags/"), "a.example/"],
    ["a.example/~anna/rss.xml", rss("http://a.example/"), "a.example/~anna/"],
    ["a.example/blog/rss.xml", rss("http://localhost:4000/"), "a.example/blog/"],
    ["a.example/blog/rss.xml", rss("http://former.example/"), "a.example/blog/"],
  ])("at %s leads to the site that it names, if that can be its own (%#)", async (feed, body, site) => {
    const routes = { "a.example/*": linking(), "former.example/*": linking() };
    const answer = { headers: { "content-type": "application/xml" }, body };
    expect((await add([`http://${feed}`], { ...routes, [feed]: answer })).urls).toEqual([`http://${site}`]);
  });

  test.each(["http://a.example/daten/rss.xml", "a.example"])(
    "that names %s lists no folder in which there is no page",
    async (home) => {
      const routes = { "a.example/": linking(), "a.example/daten/rss.xml": rss(home) };
      const said = expect.stringContaining("Give the site's own address");
      expect(await add(["http://a.example/daten/rss.xml"], routes)).toMatchObject({ urls: [], said });
    },
  );

  test("does not bring a removed site back", async () => {
    const routes = { "a.example/anna.xml": rss("http://gone.example/"), "gone.example/*": linking() };
    const { urls, web } = await add(["http://a.example/anna.xml"], routes, { "removals/r.yaml": "site: gone.example" });
    expect([urls, web.asked()]).toEqual([[], ["a.example/anna.xml"]]);
  });
});

describe("the scheme", () => {
  test.each([
    [linking(), "https"],
    [hangUp, "http"],
    [{ status: 404 }, "http"],
    [{ status: 502 }, "http"],
    [{ status: 403 }, "https"],
  ])("is the one that answers with the site (%#)", async (overHttps, scheme) => {
    const routes = { ...HOME, "https://a.example/": overHttps };
    const { urls } = await add(["a.example"], routes, {}, false, await certificateFor("a.example"));
    expect(urls).toEqual([`${scheme}://a.example/`]);
  });
});

describe("without a request", () => {
  async function listed(file: string, content: string) {
    const { given: list } = await readGivenSites([join(temporaryFolder({ [file]: content }), file)], {});
    return (await planAdditions(loadRegistry(dataFolder()), list, {})).added.map(({ url }) => url);
  }

  test.each([
    ["/feed/", "/"],
    ["/feed/atom/", "/"],
    ["/atom.xml", "/"],
    ["/index.php/feed/", "/"],
    ["/?feed=rss2", "/"],
    ["/feeds/posts/default?alt=rss", "/"],
    ["/feeds/all.atom.xml", "/"],
    ["/posts/index.xml", "/"],
    ["/category/garten/feed", "/"],
    ["/blog/rss", "/blog/"],
    ["/~anna/feed.json", "/~anna/"],
    ["/feed/@anna", "/@anna/"],
  ])("the feed %s stands for the site %s, in any list", async (feed, site) => {
    const [address, expected] = [`http://a.example${feed}`, [`http://a.example${site}`]];
    expect(await listed("l.txt", address)).toEqual(expected);
    expect(await listed("l.json", JSON.stringify([{ url: address }]))).toEqual(expected);
    expect(await listed("l.opml", `<opml><outline htmlUrl="${address}" xmlUrl="${address}"/></opml>`)).toEqual(
      expected,
    );
  });

  test.each(["/atom/garten", "/feeds/garten.xml", "/garten.rss", "/rss/4711", "/rss.php?user=garten"])(
    "the feed %s may be one member's, and does not list its whole host",
    async (feed) =>
      expect(await listed("l.opml", `<opml><outline xmlUrl="http://a.example${feed}"/></opml>`)).toEqual([]),
  );

  test.each([
    ["/blog.html", "/"],
    ["/anna/blog.html", "/anna/"],
    ["/blog/?page=news", "/blog/"],
  ])("the home page %s of a feed stands for the site %s", async (home, site) => {
    const outline = `<outline htmlUrl="http://a.example${home}" xmlUrl="http://a.example/rss"/>`;
    expect(await listed("l.opml", `<opml>${outline}</opml>`)).toEqual([`http://a.example${site}`]);
  });
});

test("a site whose robots.txt shuts the crawler out is listed with a warning, and no page is asked for", async () => {
  const { urls, said, web } = await add(["a.example"], {
    ...HOME,
    "a.example/robots.txt": "User-agent: Findling\nDisallow: /",
  });
  expect(urls).toEqual(["http://a.example/"]);
  expect(said).toBe("robots.txt shuts the crawler out (robots.txt:2: Disallow: /).");
  expect(web.asked()).toEqual([]);
});

test("a host that does not answer is listed only when it is given with its scheme", async () => {
  const routes = Object.fromEntries(["a", "www.a", "b", "www.b"].map((host) => [`${host}.example/*`, hangUp]));
  const { urls, skipped, added } = await add(["a.example", "http://b.example"], routes);
  expect(urls).toEqual(["http://b.example/"]);
  expect(added[0].warnings).toEqual([expect.stringContaining("cannot be read now")]);
  expect(skipped).toMatchObject([{ kind: "unreachable" }]);
});

test("listed, nested, removed and declined sites are told apart, and only new ones are asked", async () => {
  const files = {
    "config.yaml": `${CONFIG}declined: [no.example]`,
    "sites/a.yaml": "url: https://www.a.example/",
    "sites/b.yaml": "url: http://b.example/~bob/",
    "removals/gone.yaml": "site: gone.example",
  };
  const routes = {
    "a.example/*": linking(),
    "b.example/*": linking(),
    "old.example/": redirect("http://gone.example/"),
  };
  const given = [
    "a.example/index.html",
    "a.example/~anna/",
    "b.example",
    "b.example/~bob/x.html",
    "gone.example",
    "old.example",
    "no.example",
  ];
  const { added, skipped, web } = await add(given, routes, files);
  expect(added).toMatchObject([
    { url: "http://a.example/~anna/", warnings: [expect.stringContaining("lies within https://www.a.example/")] },
    { url: "http://b.example/", warnings: [expect.stringContaining("encloses the listed http://b.example/~bob/")] },
  ]);
  expect(skipped.map(({ why }) => /already listed|removed|declined/.exec(why)?.[0])).toEqual([
    "already listed",
    "already listed",
    "removed",
    "removed",
    "declined",
  ]);
  expect(web.log.filter(({ address }) => /^(gone|no)\./.test(address))).toEqual([]);
});

test("a removed page is not asked for, and gives no file its name", async () => {
  const { urls, web } = await add(["a.example/erika/"], HOME, { "removals/r.yaml": "page: a.example/erika" });
  expect([urls, web.log]).toEqual([[], []]);
});

test("when one file cannot be written, none stays", async () => {
  const { added, registry } = await add(["a.example", "b.example"], { ...HOME, "b.example/": linking() });
  mkdirSync(added[1].file, { recursive: true });
  expect(() => writeSites(registry, added)).toThrow("cannot be written");
  expect(readdirSync(join(registry.dataDir, "sites"))).toEqual(["b.example.yaml"]);
});

describe("the command", () => {
  test("keeps names as text, joins the rows of one site, and takes no name that is in use", async () => {
    const data = dataFolder({ "sites/a.example.yaml": "url: https://other.example/" });
    const input = 'url,name,tags\na.example,"*Chor: #1, [e.V.]",no\nwww.a.example,,007\nb.example,null,\n';
    const result = await findling(["add", "-", "--offline", "--data", data], { input });
    expect(result.status, result.stderr).toBe(0);
    expect(result.stdout).toContain('https://a.example/ "*Chor: #1, [e.V.]"');
    expect(loadRegistry(data).sites).toMatchObject([
      { id: "a.example-2", url: "https://a.example/", name: "*Chor: #1, [e.V.]", tags: ["no", "007"] },
      { id: "a.example", url: "https://other.example/" },
      { id: "b.example", name: "null" },
    ]);
  });

  test("lists the good lines of a list, names the bad ones, and exits with 1", async () => {
    const data = dataFolder();
    const result = await findling(["add", "-", "--offline", "--data", data], { input: "a.example\nkein link\n" });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("standard input:2:") });
    expect(loadRegistry(data).sites).toMatchObject([{ id: "a.example" }]);
  });

  test("keeps the pace, also towards a crawl that follows at once", async () => {
    const [web, data] = [await startWeb({ "a.example/": page("Start") }), dataFolder()];
    const flags = ["--data", data, "--connect-to", web.address];
    expect((await findling(["add", "http://a.example", ...flags])).stdout).toContain(
      "a.example.yaml: http://a.example/",
    );
    await findling(["crawl", "--budget", "2s", ...flags]);
    const gaps = web.log.slice(1).map(({ time }, index) => time - web.log[index].time);
    expect(gaps.length).toBeGreaterThanOrEqual(2);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(PACE.gapMs);
  });
});
