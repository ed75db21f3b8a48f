import { describe, expect, test } from "vitest";
import { installation } from "../support/installation.ts";
import { page, redirect } from "../support/web.ts";

const meta = (content: string, name = "robots") => `<meta name="${name}" content="${content}">`;
const header = (...values: string[]) => ({ "x-robots-tag": values });

async function crawlStart({ head = "", body = "", headers = {} }) {
  const it = await installation({
    "a.example/": { headers, body: page("Start", { head, body, links: ["/b"] }) },
    "a.example/b": page("B"),
  });
  await it.crawl();
  return it;
}

describe("noindex and nofollow", () => {
  test.each([
    ["noindex", { head: meta("noindex") }, ["/b"]],
    ["nofollow", { head: meta("nofollow") }, ["/"]],
    ["none", { head: meta("NONE", "ROBOTS") }, []],
    ["the bot's own tag", { head: meta("NoIndex", "findling") }, ["/b"]],
    ["a tag in the body", { body: `<p>Ein Satz.</p>${meta("noindex")}` }, ["/b"]],
    ["the stricter of two tags", { head: meta("index, follow") + meta("noindex") }, ["/b"]],
    ["another bot's tag", { head: meta("none", "googlebot") }, ["/", "/b"]],
    ["max-image-preview:none", { head: meta("index, max-image-preview:none, max-video-preview: none") }, ["/", "/b"]],
    ["a header", { headers: header("noindex") }, ["/b"]],
    ["a header for the bot", { headers: header("Findling: noindex, nofollow") }, []],
    ["a header for another bot", { headers: header("googlebot: noindex, nofollow") }, ["/", "/b"]],
    ["a bare header after another bot's", { headers: header("googlebot: nofollow", "noindex") }, ["/b"]],
    ["a date that has passed", { head: meta("unavailable_after: 2020-01-01") }, ["/b"]],
    ["a date with commas", { headers: header("unavailable_after: Wed, 01 Jan 2020 15:00:00 GMT, nofollow") }, []],
    ["a date to come", { head: meta("unavailable_after: 25 Jun 2099 15:00:00 PST") }, ["/", "/b"]],
    [
      "AI reservations",
      { head: meta("noai") + meta("1", "tdm-reservation"), headers: { "tdm-reservation": "1" } },
      ["/", "/b"],
    ],
    ["a content signal in a header", { headers: { "content-signal": "search=no" } }, ["/b"]],
  ])("%s", async (_, markup, indexed) => {
    expect((await crawlStart(markup)).indexed()).toEqual(indexed.map((path) => `a.example${path}`));
  });

  test("a page that turns noindex leaves nothing of its text", async () => {
    const it = await installation({ "a.example/": page("Rhabarber") });
    await it.crawl();
    it.web.routes["a.example/"] = page("Rhabarber", { head: meta("noindex") });
    await it.crawlAfter(7);
    expect(it.stored()).not.toMatch(/rhabarber/i);
  });

  test("an entry is no longer published once its unavailable_after has passed, without a crawl", async () => {
    const it = await crawlStart({ head: meta(`unavailable_after: ${new Date(Date.now() + 3_600_000).toISOString()}`) });
    expect((await it.published())[0].pages).toHaveLength(2);
    it.clock.advance(7_200_000);
    expect((await it.published())[0].pages).toHaveLength(1);
  });

  test("links marked nofollow, ugc or sponsored are not followed and count for nothing", async () => {
    const links = ["nofollow", "UGC", "noopener sponsored"].map(
      (rel, index) => `<a rel="${rel}" href="/x${index}">x</a> <a rel="${rel}" href="http://fremd.example/">y</a>`,
    );
    const it = await crawlStart({ body: `<p>Ein Satz mit Links. ${links.join(" ")}</p>` });
    expect(it.web.asked()).toEqual(["a.example/", "a.example/b"]);
    expect(it.stored()).not.toContain("fremd.example");
  });
});

describe("excerpts", () => {
  const body = `<p>${"Der Rhabarber wächst im Halbschatten und braucht dort viel Wasser und guten Boden ".repeat(6)}.</p>`;

  test.each([
    ["no directive", "", 160],
    ["max-snippet:-1", "max-snippet:-1", 160],
    ["max-snippet:500", "max-snippet:500", 160],
    ["max-snippet:40", "max-snippet: 40", 40],
    ["the lower of two limits", "max-snippet:90, max-snippet:30", 30],
    ["max-snippet:0", "max-snippet:0", 0],
    ["nosnippet", "nosnippet, max-snippet:50", 0],
  ])("%s", async (_, content, limit) => {
    const { excerpt, words } = (await crawlStart({ head: meta(content), body })).entry("a.example/");
    expect(excerpt.length).toSatisfy((length) => length <= limit && length >= limit - 15);
    expect(JSON.stringify(words)).toContain("halbschatten");
  });

  test("text inside data-nosnippet is searchable and never shown", async () => {
    const it = await crawlStart({
      body: "<p><span data-nosnippet>Vertrauliche Vorrede steht hier.</span> Danach beginnt der offene Teil dieser Seite.</p>",
    });
    expect(it.entry("a.example/").excerpt).not.toMatch(/Vertraulich|Vorrede/);
    expect(JSON.stringify(it.entry("a.example/").words)).toContain("vorrede");
  });

  test("a description that the whole site shares is the excerpt of the start page only", async () => {
    const description = "Dieser Text erzählt vom Gartenverein in der Stadt und von allem, was es zu sagen gibt.";
    const head = meta(description, "description");
    const it = await installation({
      "a.example/": page("Start", { links: ["/b", "/c", "/d"] }),
      ...Object.fromEntries(["b", "c", "d"].map((name) => [`a.example/${name}`, page(`Seite ${name}`, { head })])),
    });
    await it.crawl();
    it.web.routes["a.example/"] = page("Start", { head, links: ["/b", "/c", "/d"] });
    await it.crawl({ all: true });
    expect(it.entry("a.example/").excerpt).toBe(description);
    for (const name of ["b", "c", "d"]) expect(it.entry(`a.example/${name}`).excerpt).toContain(`Seite ${name}`);
  });

  test("navigation, footer, forms and meta keywords are not indexed, and a title has at most 200 characters", async () => {
    const html = `<title>${"Langer Titel ".repeat(30)}</title>${meta("schlagwort", "keywords")}<header>Kopfzeile</header><nav><a href="/">Menüpunkt</a></nav>
      <p>Nur dieser Satz ist der Inhalt.</p><form><label>Formularfeld <input></label></form><footer>Fußzeile</footer>`;
    const it = await installation({ "a.example/": html });
    await it.crawl();
    expect(it.stored()).toContain("inhalt");
    expect(it.stored()).not.toMatch(/schlagwort|kopfzeile|menüpunkt|formularfeld|fu(ß|ss)zeile/i);
    expect(it.entry("a.example/").title.length).toBeLessThanOrEqual(200);
  });
});

describe("rel=canonical", () => {
  const naming = (title: string, href: string) => page(title, { head: `<link rel="canonical" href="${href}">` });

  test.each([
    ["the page is indexed under its canonical address only", { "/a": naming("A", "/b"), "/b": page("A") }, ["/b"]],
    [
      "a Link header counts too",
      { "/a": { headers: { link: '</s.css>; rel=preload, </b>; rel="canonical"' }, body: page("A") }, "/b": page("B") },
      ["/b"],
    ],
    [
      "a chain ends at its last page",
      { "/a": naming("A", "/b"), "/b": naming("B", "/c"), "/c": naming("C", "/c") },
      ["/c"],
    ],
    ["one that points outside the site drops the page", { "/a": naming("A", "http://b.example/a") }, []],
    ["one that points to a disallowed page drops the page", { "/a": naming("A", "/geheim") }, []],
    ["one that leads to a dead page is ignored", { "/a": naming("A", "/b") }, ["/a"]],
    ["a loop is ignored", { "/a": naming("A", "/b"), "/b": naming("B", "/a") }, ["/a", "/b"]],
    ["one that redirects back is ignored", { "/a": naming("A", "/b"), "/b": redirect("/a") }, ["/a"]],
    [
      "one in the body is ignored",
      { "/a": page("A", { body: '<p>Ein Satz.</p><link rel="canonical" href="/b">' }), "/b": page("B") },
      ["/a"],
    ],
  ])("%s", async (_, pages, indexed) => {
    const it = await installation({
      "a.example/robots.txt": "User-agent: *\nDisallow: /geheim",
      "a.example/": page("Start", { links: ["/a"] }),
      ...Object.fromEntries(Object.entries(pages).map(([path, route]) => [`a.example${path}`, route])),
    });
    for (const all of [false, true]) {
      await it.crawl({ all });
      expect(it.indexed()).toEqual(["/", ...indexed].map((path) => `a.example${path}`));
      expect(it.stored()).not.toContain("geheim");
    }
    await it.crawl();
    expect(it.web.asked()).toEqual([]);
  });

  test("a page takes its canonical's place when that dies, and gives it back", async () => {
    const it = await installation({
      "a.example/": page("Start", { links: ["/a"] }),
      "a.example/a": naming("A", "/b"),
      "a.example/b": page("A"),
    });
    await it.crawl();
    it.web.routes["a.example/b"] = { status: 404 };
    await it.crawl({ all: true });
    expect(it.indexed()).toEqual(["a.example/", "a.example/a"]);
    it.web.routes["a.example/b"] = page("A");
    await it.crawl({ all: true });
    expect(it.indexed()).toEqual(["a.example/", "a.example/b"]);
  });
});
