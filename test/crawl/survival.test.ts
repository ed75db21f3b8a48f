import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { splitIntoShards } from "../../pipeline/crawl/shards.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { dataFolder } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

const start = (...links: string[]) => page("Start", { links });
const listing = (...hosts: string[]) =>
  Object.fromEntries(hosts.map((host) => [`sites/${host}.yaml`, `url: http://${host}/`]));
const reset = (request) => void request.socket.resetAndDestroy();
const twoPages = () => ({ "a.example/": start("/b"), "a.example/b": page("Rhabarber") });

describe("failures", () => {
  test.each([404, 410])("a %i erases the entry at once", async (status) => {
    const it = await installation(twoPages());
    await it.crawl();
    it.web.routes["a.example/b"] = { status };
    await it.crawlAfter(7);
    expect(it.stored()).not.toMatch(/rhabarber/i);
    expect(it.report()).toMatchObject({ erased: 1, skipped: { gone: 1 } });
  });

  test.each([
    ["a page", "a.example/b", { status: 500 }, 1],
    ["a site whose robots.txt fails", "a.example/robots.txt", { status: 500 }, 0],
    ["a site that cannot be reached", "a.example/robots.txt", reset, 0],
  ])("%s stays through 30 days of failures, then goes, and comes back by itself", async (_, address, failure, left) => {
    const it = await installation(twoPages());
    await it.crawl();
    it.web.routes[address] = failure;
    await it.crawlAfter(7);
    await it.crawlAfter(29);
    expect(it.indexed()).toHaveLength(2);
    await it.crawlAfter(2);
    expect(it.indexed()).toHaveLength(left);
    Object.assign(it.web.routes, twoPages(), { "a.example/robots.txt": "" });
    await it.crawlAfter(1);
    expect(it.indexed()).toHaveLength(2);
    expect(it.report().concerns).toEqual({});
  });

  test("a recovery starts the 30 days anew", async () => {
    const it = await installation(twoPages());
    await it.crawl();
    for (const robots of [{ status: 500 }, "", { status: 500 }, { status: 500 }]) {
      it.web.routes["a.example/robots.txt"] = robots;
      await it.crawlAfter(20);
    }
    expect(it.indexed()).toHaveLength(2);
  });

  test("when most hosts cannot be reached the fault is ours: the crawl fails, and nothing ages", async () => {
    const hosts = ["a.example", "b.example", "c.example", "d.example"];
    const it = await installation(Object.fromEntries(hosts.map((host) => [`${host}/`, start()])), listing(...hosts));
    await it.crawl();
    const lost = hosts.slice(0, 3);
    const files = () => lost.map((host) => readFileSync(it.store.fileOf(host), "utf8"));
    const before = files();
    for (const host of lost) it.web.routes[`${host}/robots.txt`] = reset;
    for (const days of [7, 40]) await expect(it.crawlAfter(days)).rejects.toThrow("3 of the 4 hosts");
    expect(files()).toEqual(before);
  });

  test("content that is replaced wholesale is reported", async () => {
    const it = await installation(twoPages());
    await it.crawl();
    it.web.routes["a.example/"] = page("Casino", {
      body: "<p>Best online casino bonus offers with free spins and instant payouts for players.</p>",
    });
    delete it.web.routes["a.example/b"];
    await it.crawlAfter(7);
    expect(Object.keys(it.report().concerns)).toEqual(["replaced"]);
  });
});

describe("hostile answers", () => {
  const html = { "content-type": "text/html" };
  const drip = (_request, response) => {
    const timer = setInterval(() => response.write("x"), 100);
    response.writeHead(200, html).on("close", () => clearInterval(timer));
  };
  const bomb = gzipSync(Buffer.alloc(200_000_000));

  test.each([
    ["a decompression bomb", { headers: { "content-encoding": "gzip" }, body: bomb }, /too-large/],
    ["broken compression", { headers: { "content-encoding": "gzip" }, body: "not gzip" }, /bad-response/],
    ["a slow drip", drip, /timeout/],
    [
      "endless headers",
      ({ socket }) => void socket.write(`HTTP/1.1 200 OK\r\n${"X-Filler: filler\r\n".repeat(50_000)}`),
      /bad-response/,
    ],
    ["no HTTP at all", ({ socket }) => void socket.end("hello"), /bad-response/],
    ["a reset", reset, /unreachable/],
    [
      "a body cut short",
      ({ socket }) =>
        void socket.end("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 999\r\n\r\n<p>Halb"),
      /unreachable|bad-response/,
    ],
    ["2 MB of nested tags", "<div>".repeat(400_000), /too-complex|empty/],
    ["over 200,000 elements", "<p>x".repeat(200_001), /^too-complex$/],
    ["frames nested 5,000 deep", "<iframe>".repeat(5000), /^too-complex$/],
  ])("%s costs that page a named reason, and the others nothing", async (_, route, reason) => {
    const it = await installation({
      "a.example/": start("/bad", "/good"),
      "a.example/bad": route,
      "a.example/good": page("Gut"),
    });
    await it.crawl();
    expect(it.indexed()).toEqual(["a.example/", "a.example/good"]);
    expect(Object.keys(it.report().skipped).join()).toMatch(reason);
  });

  test.each([
    ["that unpacks without end", { body: bomb }, { "too-large": 1 }],
    ["of nested tags", `<urlset>${"<url>".repeat(300_000)}`, { "bad-response": 1 }],
    [
      "with expanding entities",
      `<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><urlset><url><loc>http://b.example/&b;</loc></url></urlset>`,
      {},
    ],
  ])("a sitemap %s costs only itself", async (_, route, failed) => {
    const it = await installation({ ...twoPages(), "a.example/sitemap.xml": route });
    await it.crawl();
    expect(it.indexed()).toHaveLength(2);
    expect(it.report().failed).toEqual(failed);
  });

  test.each([
    [
      "many agents times many rules",
      `${"User-agent: x\n".repeat(1500)}User-agent: *\n${Array.from({ length: 1500 }, (_, n) => `Disallow: /p${n}\n`).join("")}`,
    ],
    ["patterns made to be slow", `User-agent: *\n${`Disallow: /${"*a".repeat(400)}b$\n`.repeat(600)}`],
  ])("a robots.txt of %s costs the other hosts nothing", async (_, robots) => {
    const links = Array.from({ length: 300 }, (_, n) => `/b${"a".repeat(1500)}${n}`);
    const it = await installation(
      { "a.example/robots.txt": robots, "a.example/": start(...links), "b.example/": page("B") },
      { ...listing("b.example"), "sites/a.example.yaml": "url: http://a.example/\nmaxPages: 1" },
    );
    await it.crawl();
    expect(it.indexed()).toContain("b.example/");
  });
});

describe("ending early", () => {
  const sixPages = () => ({
    "a.example/": start("/1", "/2", "/3", "/4", "/5"),
    "a.example/*": ({ url }) => (url.length > 2 ? { status: 404 } : page(`Seite ${url}`)),
  });

  /** Interrupts the crawl when it asks for this address. */
  function interruptAt(it, address: string) {
    const controller = new AbortController();
    it.web.routes[address] = () => {
      delete it.web.routes[address];
      controller.abort();
    };
    return { signal: controller.signal };
  }

  test("an interrupted crawl keeps what it has read, and the next one goes on", async () => {
    const it = await installation(sixPages());
    expect(await it.crawl(interruptAt(it, "a.example/3"))).toMatchObject({ ended: "interrupted" });
    expect(it.indexed()).toHaveLength(3);
    await it.crawl();
    expect(it.web.asked()).toEqual(["a.example/3", "a.example/4", "a.example/5"]);
  });

  test("the pages that have waited longest come first", async () => {
    const it = await installation(sixPages());
    await it.crawl();
    await it.crawl({ all: true, ...interruptAt(it, "a.example/3") });
    await it.crawl({ all: true });
    expect(
      it.web
        .asked()
        .map((address) => address.slice(-1))
        .join(""),
    ).toBe("/34512");
  });

  test("a site that the budget cuts short is reported", async () => {
    const it = await installation({ ...sixPages(), "a.example/3": () => undefined });
    expect(await it.crawl({ budgetMs: 25_000 })).toMatchObject({ ended: "budget" });
    expect(Object.keys(it.report().concerns)).toEqual(["over-budget"]);
  });

  test("a second crawl on the same folder is refused", async () => {
    const it = await installation(twoPages());
    const first = it.crawl();
    await expect(it.crawl()).rejects.toThrow("another crawl is running");
    await first;
    expect(it.indexed()).toHaveLength(2);
  });
});

describe("stored data", () => {
  test("a file from a newer version stops the crawl and is not overwritten", async () => {
    const it = await installation(twoPages());
    await it.crawl();
    const file = it.store.fileOf("a.example");
    const damaged = readFileSync(file, "utf8").replace(/"format":\d+/, '"format":999');
    writeFileSync(file, damaged);
    await expect(it.crawl({ all: true })).rejects.toThrow(/a\.example\.jsonl: a newer Findling.*Upgrade/);
    expect(readFileSync(file, "utf8")).toBe(damaged);
    expect(it.web.log).toEqual([]);
  });

  test("a journal's last line may be cut short, and one left over from an older file counts for nothing", async () => {
    const it = await installation(twoPages());
    await it.crawl();
    const stored = it.store.read("a.example");
    const journal = join(it.store.folder, "a.example.journal");
    it.store.write("a.example", stored)({ drop: "http://a.example/b" });
    const lines = `${readFileSync(journal)}{"revision":"x","dr`;
    writeFileSync(journal, lines);
    expect(it.indexed()).toEqual(["a.example/"]);
    it.store.write("a.example", stored);
    writeFileSync(journal, lines);
    expect(it.indexed()).toHaveLength(2);
  });

  test("a file that cannot be written stays whole, and costs only its own site", async () => {
    const it = await installation({ ...twoPages(), "b.example/": start() }, listing("a.example", "b.example"));
    await it.crawl();
    const before = readFileSync(it.store.fileOf("a.example"), "utf8");
    const draft = join(it.store.folder, ".a.example.jsonl.tmp");
    mkdirSync(draft);
    Object.assign(it.web.routes, { "b.example/": start("/1", "/2", "/3"), "b.example/*": ({ url }) => page(url) });
    const warnings = [];
    const result = await it.crawl({ all: true, observer: { warn: (text) => warnings.push(text) } });
    expect(result).toMatchObject({ ended: "complete", unwritten: ["a.example"] });
    expect(warnings.join()).toContain("cannot be written");
    expect(readFileSync(it.store.fileOf("a.example"), "utf8")).toBe(before);
    expect(it.indexed()).toHaveLength(6);
  });

  test("a shard writes only its own sites' files, and a delisted site's file goes with a full crawl", async () => {
    const it = await installation({ "a.example/": start(), "b.example/": start() }, listing("a.example", "b.example"));
    await it.crawl({ shard: { index: 2, count: 2 } });
    expect(it.store.ids()).toEqual(["b.example"]);
    rmSync(join(it.dataDir, "sites/b.example.yaml"));
    await it.crawl();
    expect(it.store.ids()).toEqual(["a.example"]);
  });
});

test("shards keep a host together and are balanced by page limits", () => {
  const limits = {
    "a.example/": 900,
    "www.a.example/x/": 100,
    "b.example/": 600,
    "c.example/": 300,
    "d.example/": 100,
  };
  const files = Object.entries(limits).map(([url, pages], index) => [
    `sites/${index}.yaml`,
    `url: ${url}\nmaxPages: ${pages}`,
  ]);
  const { sites } = loadRegistry(dataFolder(Object.fromEntries(files)));
  expect(splitIntoShards(sites, 2).map((shard) => shard.map(({ id }) => id).join(""))).toEqual(["01", "234"]);
});
