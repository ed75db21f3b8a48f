/** What a browser shows is found, whatever the site's template and server get wrong. */
import { describe, expect, test } from "vitest";
import { installation } from "../support/installation.ts";
import { page, redirect } from "../support/web.ts";
import { article, canonical, concerns, paths, sitemap, siteOf } from "./helpers.ts";

describe("a template's wrong canonical", () => {
  const PAGES = ["/a", "/b"];
  const naming = (href: (path: string) => string) =>
    Object.fromEntries(
      ["/", ...PAGES].map((path) => [
        `a.example${path}`,
        article(`Thema ${path}`, { head: canonical(href(path)), links: PAGES }),
      ]),
    );
  const formerDomain = { "alt.example/*": ({ url }) => redirect(`http://a.example${url}`) };

  test.each([
    ["the start page", naming(() => "/")],
    ["one other page", naming(() => "/b")],
    ["one page of another site", naming(() => "http://theme.example/demo")],
    ["localhost", naming((path) => `http://localhost:4000${path}`)],
    ["a private address", naming((path) => `http://192.168.0.7${path}`)],
    ["a placeholder", naming((path) => `https://example.com${path}`)],
    ["a former domain that redirects back", { ...naming((path) => `http://alt.example${path}`), ...formerDomain }],
  ])("to %s is ignored, and reported", async (_, routes) => {
    const it = await installation(routes);
    for (const all of [false, true]) {
      await it.crawl({ all });
      expect([paths(it), concerns(it)]).toEqual([["/", ...PAGES], ["wrong-canonical"]]);
    }
    await it.crawl();
    expect(it.web.asked()).toEqual([]);
    Object.assign(it.web.routes, siteOf(PAGES));
    await it.crawl({ all: true });
    expect(concerns(it)).toEqual([]);
  });

  test("a mirror stays out, and of the other site only what the start page names is asked for", async () => {
    const it = await installation({ ...naming((path) => `http://b.example${path}`), "b.example/": article("Start") });
    await it.crawl();
    expect(it.indexed()).toEqual([]);
    expect(it.web.asked().filter((address) => address.startsWith("b."))).toEqual(["b.example/"]);
  });

  test("variants of one page that all name it are no mistake", async () => {
    const variants = ["/hemd?farbe=rot", "/hemd?farbe=blau", "/hemd?farbe=gelb"];
    const shirt = ({ url }) => article("Hemd", { head: canonical("/hemd"), more: `<p>Gewählt ist ${url}.</p>` });
    const it = await installation({
      "a.example/": article("Start", { links: variants }),
      "a.example/sitemap.xml": { status: 404 },
      "a.example/*": shirt,
    });
    await it.crawl();
    expect([paths(it), concerns(it)]).toEqual([["/", "/hemd"], []]);
  });
});

describe("headers", () => {
  const raw =
    (headers: string, body: string) =>
    ({ socket }) =>
      void socket.end(`HTTP/1.1 200 OK\r\nConnection: close\r\n${headers}\r\n${body}`);

  test.each([
    ["no Content-Type", raw("", article("B")), true],
    [
      "20 kB of headers",
      raw(`Content-Type: text/html\r\nContent-Security-Policy: ${"a".repeat(20_000)}\r\n`, article("B")),
      true,
    ],
    ["no Content-Type and no HTML", raw("", "GIF89a and then a long run of bytes that are no page."), false],
  ])("an answer with %s is taken as a browser takes it", async (_, route, isPage) => {
    const it = await installation({ ...siteOf(["/b"]), "a.example/b": route });
    await it.crawl();
    expect(paths(it)).toEqual(isPage ? ["/", "/b"] : ["/"]);
  });

  test.each([
    ["a Refresh header", { headers: { refresh: "0; url=/de/" } }],
    ["location.href", '<html><body><script>window.location.href = "/de/";</script></body></html>'],
  ])("an empty start page that forwards by %s gives its target", async (_, route) => {
    const it = await installation({ "a.example/": route, "a.example/de/": page("Willkommen") });
    await it.crawl();
    expect(paths(it)).toEqual(["/de/"]);
  });
});

test.each([
  ["is dead", { status: 404 }],
  ["fails", { status: 500 }],
  ["is a web page", page("Nicht hier")],
])("the usual sitemap is read where the one that robots.txt names %s", async (_, route) => {
  const it = await installation({
    ...siteOf([]),
    "a.example/robots.txt": "Sitemap: http://a.example/alt.xml",
    "a.example/alt.xml": route,
    "a.example/sitemap.xml": sitemap("/b"),
    "a.example/b": article("B"),
  });
  await it.crawl();
  expect(paths(it)).toEqual(["/", "/b"]);
});

test("an article whose address ends like a file's name is indexed", async () => {
  const named = ["/posts/about-robots.txt", "/posts/intro-to-node.js", "/wiki/Package.json"];
  const asPage = ({ url }) => ({ headers: { "content-type": "text/html" }, body: article(url) });
  const it = await installation({
    ...siteOf(named),
    ...Object.fromEntries(named.map((path) => [`a.example${path}`, asPage])),
  });
  await it.crawl();
  expect(paths(it)).toEqual(["/", ...named]);
});

test("a doubled slash does not get around robots.txt", async () => {
  const it = await installation({ ...siteOf(["/offen"]), "a.example/robots.txt": "User-agent: *\nDisallow: /intern/" });
  it.web.routes["a.example/offen"] = article("Offen", { links: ["http://a.example//intern/x.html"] });
  await it.crawl();
  expect(it.web.asked()).toEqual(["a.example/", "a.example/offen"]);
});
