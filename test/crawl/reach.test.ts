import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { createClient } from "../../pipeline/net/client.ts";
import { VERSION } from "../../pipeline/net/identity.ts";
import { dial, loopback } from "../../pipeline/net/network.ts";
import { REQUEST } from "../../pipeline/policy/limits.ts";
import { fastClock } from "../support/clock.ts";
import { installation } from "../support/installation.ts";
import { certificateFor, page, redirect, startWeb } from "../support/web.ts";

const identity = { bot: "Findling", url: "https://search.example/" };
const start = (...links: string[]) => page("Start", { links });

describe("identity", () => {
  test("every request names the bot and its page, and carries no cookie and no credentials", async () => {
    const it = await installation({
      "a.example/": { headers: { "set-cookie": "id=1" }, body: start("http://anna:secret@a.example/b") },
      "a.example/b": page("B"),
    });
    await it.crawl();
    expect(it.indexed()).toEqual(["a.example/", "a.example/b"]);
    for (const { headers } of it.web.log) {
      expect(headers["user-agent"]).toBe(`Mozilla/5.0 (compatible; Findling/${VERSION}; +https://search.example/bot)`);
      expect(headers.cookie ?? headers.authorization).toBeUndefined();
    }
    expect(it.stored()).not.toContain("secret");
  });
});

describe("addresses", () => {
  /** Names resolve as given, and whatever is dialled ends at the local server. */
  async function withDns(names: Record<string, string[]>, routes = {}, refusing: string[] = []) {
    const web = await startWeb(routes);
    const dialled: string[] = [];
    const network = {
      resolve: async (name) => names[name] ?? [],
      resolveText: async () => [],
      dial(origin, address, callback) {
        dialled.push(address);
        if (refusing.includes(address))
          setImmediate(callback, Object.assign(new Error("refused"), { code: "ECONNREFUSED" }), null);
        else dial(origin, { address: "127.0.0.1", port: web.port }, callback);
      },
    };
    return { web, dialled, client: createClient({ identity, network, clock: fastClock() }) };
  }

  test.each([
    "http://inner.example/",
    "http://mixed.example/",
    "http://10.0.0.1/",
    "http://[::1]/",
    "http://0x7f.1/",
    "http://a.example:8080/",
  ])("%s is never dialled", async (address) => {
    const names = {
      "inner.example": ["192.168.1.1"],
      "mixed.example": ["8.8.8.8", "10.0.0.1"],
      "a.example": ["8.8.8.8"],
    };
    const { client, dialled } = await withDns(names);
    expect(await client.get(new URL(address), { kind: "page" })).toMatchObject({ reason: "address-refused" });
    expect(dialled).toEqual([]);
  });

  test("the address that was checked is the one that is dialled, whatever DNS says later", async () => {
    const names = { "a.example": ["8.8.8.8"] };
    const { client, dialled } = await withDns(names, {
      "a.example/*": { headers: { connection: "close" }, body: page("A") },
    });
    await client.robots(new URL("http://a.example/"));
    names["a.example"] = ["10.0.0.1"];
    expect(await client.get(new URL("http://a.example/"), { kind: "page" })).toMatchObject({ status: 200 });
    expect(dialled).toEqual(["8.8.8.8", "8.8.8.8"]);
  });

  test("a host's next address is tried where the first refuses the connection", async () => {
    const { client, dialled } = await withDns({ "a.example": ["8.8.8.8", "8.8.4.4"] }, {}, ["8.8.8.8"]);
    expect(await client.robots(new URL("http://a.example/"))).toMatchObject({ allowed: true });
    expect(dialled).toEqual(["8.8.8.8", "8.8.4.4"]);
  });

  test("a robots.txt that redirects to a private address is not followed, and forbids everything", async () => {
    const names = { "a.example": ["8.8.8.8"], "inner.example": ["10.0.0.1"] };
    const { client, dialled } = await withDns(names, { "a.example/robots.txt": redirect("http://inner.example/") });
    expect(await client.get(new URL("http://a.example/"), { kind: "page" })).toMatchObject({
      reason: "robots-unavailable",
    });
    expect(dialled).toEqual(["8.8.8.8"]);
  });

  test("hosts that share an address get at most four requests at a time", async () => {
    const hosts = Array.from({ length: 12 }, (_, index) => `h${index}.example`);
    let [open, most] = [0, 0];
    const slow = (_request, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => open-- && response.end(), 100);
    };
    const { client } = await withDns(
      Object.fromEntries(hosts.map((host) => [host, ["8.8.8.8"]])),
      Object.fromEntries(hosts.map((host) => [`${host}/robots.txt`, slow])),
    );
    await Promise.all(hosts.map((host) => client.robots(new URL(`http://${host}/`))));
    expect(most).toBe(4);
  });
});

describe("https", () => {
  const files = { "sites/a.example.yaml": "url: https://a.example/" };

  test("a site is read over https, and a page linked by both schemes is read once", async () => {
    const routes = { "a.example/": start("http://a.example/b", "/b"), "a.example/b": page("B") };
    const it = await installation(routes, files, await certificateFor("a.example"));
    await it.crawl();
    expect(it.indexed()).toEqual(["https://a.example/", "https://a.example/b"]);
    expect(it.web.asked()).toEqual(["a.example/", "a.example/b"]);
  });

  test("a site listed with http follows its redirect to https", async () => {
    const routes = {
      "http://a.example/": redirect("https://www.a.example/"),
      "https://www.a.example/": start("/b"),
      "https://www.a.example/b": page("B"),
    };
    const it = await installation(routes, undefined, await certificateFor("www.a.example"));
    await it.crawl();
    await it.crawl({ all: true });
    expect(it.indexed()).toEqual(["https://www.a.example/", "https://www.a.example/b"]);
    expect(it.report()).toMatchObject({ unchanged: 2 });
  });

  test.each([
    ["for another name", "other.example", true],
    ["that nobody vouches for", "a.example", false],
  ])("a certificate %s is refused before any request", async (_, name, trusted) => {
    const it = await installation({ "a.example/": start() }, files, await certificateFor(name));
    await it.crawl(trusted ? {} : { network: loopback({ address: "127.0.0.1", port: it.web.port }) });
    expect(it.web.log).toEqual([]);
    expect(it.report().concerns.failing).toContain("certificate");
  });
});

describe("a site's extent", () => {
  test("it is its host with or without www, below its path; subdomains and nested sites are others", async () => {
    const it = await installation(
      {
        "a.example/club/": start(
          "http://www.a.example/club/x",
          "/clubhouse",
          "/",
          "http://sub.a.example/club/",
          "/club/anna/y",
        ),
        "www.a.example/club/x": page("X"),
        "a.example/club/anna/": page("Anna", { links: ["y", "/club/z"] }),
        "a.example/club/anna/y": page("Y"),
      },
      { "sites/club.yaml": "url: http://a.example/club/", "sites/anna.yaml": "url: http://a.example/club/anna" },
    );
    await it.crawl();
    expect(it.web.asked().sort()).toEqual([
      "a.example/club/",
      "a.example/club/anna/",
      "a.example/club/anna/y",
      "www.a.example/club/x",
    ]);
    expect((await it.published()).map(({ id, pages, linksTo }) => [id, pages.length, linksTo])).toEqual([
      ["anna", 2, ["club"]],
      ["club", 2, ["anna"]],
    ]);
  });
});

describe("redirects", () => {
  const chain = (name: string, length: number) =>
    Object.fromEntries(
      Array.from({ length }, (_, step) => [`a.example/${name}${step}`, redirect(`/${name}${step + 1}`)]),
    );

  test("three are followed, and a fourth is not", async () => {
    const it = await installation({
      "a.example/": start("/ok0", "/long0", "/loop"),
      ...chain("ok", 3),
      ...chain("long", 4),
      "a.example/ok3": page("Ziel"),
      "a.example/long4": page("Zu weit"),
      "a.example/loop": redirect("/loop"),
    });
    await it.crawl();
    expect(it.indexed()).toEqual(["a.example/", "a.example/ok3"]);
    expect(it.web.asked()).not.toContain("a.example/long4");
    expect(it.report().skipped).toEqual({ redirect: 1, "too-many-redirects": 2 });
  });

  test("each hop is checked against the site, robots.txt and the exclusions", async () => {
    const it = await installation(
      {
        "a.example/robots.txt": "User-agent: *\nDisallow: /geheim",
        "a.example/": start("/1", "/2", "/3"),
        "a.example/1": redirect("http://b.example/"),
        "a.example/2": redirect("/geheim"),
        "a.example/3": redirect("/intern/x"),
      },
      { "sites/a.example.yaml": "url: http://a.example/\nexclude: [/intern/*]" },
    );
    await it.crawl();
    expect(it.web.asked()).toEqual(["a.example/", "a.example/1", "a.example/2", "a.example/3"]);
    expect(it.stored()).not.toMatch(/geheim|intern/);
  });

  test("a Location in UTF-8 is understood", async () => {
    const location = Buffer.from("/grüße").toString("latin1");
    const it = await installation({
      "a.example/": start("/alt"),
      "a.example/alt": redirect(location),
      "a.example/gr%C3%BC%C3%9Fe": page("Grüße"),
    });
    await it.crawl();
    expect(it.indexed()).toContain("a.example/gr%C3%BC%C3%9Fe");
  });

  test("a site whose start page redirects elsewhere is reported as moved, and keeps its entries", async () => {
    const it = await installation({ "a.example/": start("/b"), "a.example/b": page("B") });
    await it.crawl();
    it.web.routes["a.example/"] = it.web.routes["a.example/b"] = redirect("https://neu.example/");
    await it.crawlAfter(7);
    expect(it.report().concerns.moved).toContain("moved to https://neu.example/");
    expect(it.indexed()).toHaveLength(2);
    expect(it.web.asked()).toEqual(["a.example/"]);
  });
});

describe("types and sizes", () => {
  test("links to files are not requested, and another type is dropped at its headers", async () => {
    const it = await installation({
      "a.example/": start("/a.JPG", "/b.epub?x=1", "/c.mp4", "/d.tar.gz", "/download"),
      "a.example/download": (_request, response) =>
        void response.writeHead(200, { "content-type": "application/zip" }).write("PK"),
    });
    await it.crawl();
    expect(it.web.asked()).toEqual(["a.example/", "a.example/download"]);
    expect(it.report().skipped).toEqual({ "not-html": 5 });
  });

  test("a page of exactly 2 MB is read, and one byte more is not, compressed or plain", async () => {
    const sized = (title: string, bytes: number) =>
      Buffer.alloc(bytes, " ").fill(page(title), 0, Buffer.byteLength(page(title)));
    const zipped = (bytes: Buffer) => ({ headers: { "content-encoding": "gzip" }, body: gzipSync(bytes) });
    const it = await installation({
      "a.example/": start("/fits", "/fits-zipped", "/over", "/over-zipped"),
      "a.example/fits": { body: sized("Eins", REQUEST.pageBytes) },
      "a.example/fits-zipped": zipped(sized("Zwei", REQUEST.pageBytes)),
      "a.example/over": { body: sized("Drei", REQUEST.pageBytes + 1) },
      "a.example/over-zipped": zipped(sized("Vier", REQUEST.pageBytes + 1)),
    });
    await it.crawl();
    expect(it.indexed()).toEqual(["a.example/", "a.example/fits", "a.example/fits-zipped"]);
    expect(it.report().skipped).toEqual({ "too-large": 2 });
  });

  test("the charset of the Content-Type header decodes the page", async () => {
    const body = Buffer.from(page("Grüße aus Köln").replace('<meta charset="utf-8">', ""), "latin1");
    const it = await installation({
      "a.example/": { headers: { "content-type": "text/html; charset=ISO-8859-1" }, body },
    });
    await it.crawl();
    expect(it.entry("a.example/").title).toBe("Grüße aus Köln");
  });
});

describe("barriers", () => {
  const challenge =
    "<html><head><title>Just a moment...</title></head><body><p>Checking your browser before accessing a.example.</p></body></html>";

  test.each([401, 402, 403, 451])("a %i drops the page at once", async (status) => {
    const it = await installation({ "a.example/": start("/b"), "a.example/b": page("B") });
    await it.crawl();
    it.web.routes["a.example/b"] = { status, body: "No." };
    await it.crawl({ all: true });
    expect(it.indexed()).toEqual(["a.example/"]);
  });

  test.each([
    ["a 403 on robots.txt and the start page", { "a.example/*": { status: 403 } }],
    ["a challenge header", { "a.example/*": { status: 403, headers: { "cf-mitigated": "challenge" } } }],
    ["a challenge page with status 403", { "a.example/": { status: 403, body: challenge } }],
    ["a challenge page with status 200", { "a.example/": challenge }],
  ])("%s is reported as blocked, and erases nothing", async (_, blocking) => {
    const it = await installation({ "a.example/": start("/b"), "a.example/b": page("B") });
    await it.crawl();
    for (const address of Object.keys(it.web.routes)) delete it.web.routes[address];
    Object.assign(it.web.routes, blocking);
    await it.crawlAfter(7);
    expect(Object.keys(it.report().concerns)).toEqual(["blocked"]);
    expect(it.indexed()).toHaveLength(2);
    expect(it.entry("a.example/").title).toBe("Start");
  });

  test("a bare consent wall is not indexed", async () => {
    const wall = `<title>Hinweis</title><div class="cookie-consent"><p>Wir verwenden Cookies. Bitte stimmen Sie der Nutzung von Cookies zu, um fortzufahren.</p><button>Alle akzeptieren</button><button>Ablehnen</button></div>`;
    const it = await installation({ "a.example/": start("/b"), "a.example/b": wall });
    await it.crawl();
    expect(it.report().skipped).toEqual({ "consent-wall": 1 });
  });

  test("a page that is not free to read gives title and description only", async () => {
    const head = `<meta name="description" content="Ein Bericht über den Zoo und seine Tiere."><script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":false}</script>`;
    const it = await installation({
      "a.example/": page("Zoo", {
        head,
        body: "<h2>Nashorn</h2><p>Die Giraffe im Zoo frisst gern Akazienblätter.</p>",
      }),
    });
    await it.crawl();
    expect(it.entry("a.example/").excerpt).toBe("Ein Bericht über den Zoo und seine Tiere.");
    expect(it.stored()).not.toMatch(/giraffe|nashorn/i);
  });
});
