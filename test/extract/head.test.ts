import { describe, expect, test } from "vitest";
import { page, parse, times } from "./pages.ts";

describe("meta tags", () => {
  test("are read anywhere, in any case, however many", () => {
    const { meta } = page(
      '<noscript><META NAME="Robots" CONTENT="NoIndex"></noscript>',
      `<meta http-equiv="X-Robots-Tag" content="none">${times(3000, () => '<meta name="a" content="b">')}`,
    );
    expect(meta).toHaveLength(3002);
    expect(meta[0]).toEqual({ name: "x-robots-tag", content: "none" });
    expect(meta.at(-1)).toEqual({ name: "robots", content: "NoIndex" });
  });
});

describe("addresses", () => {
  test("links are absolute, distinct and without fragment, from navigation, maps and frames too", () => {
    const { links } = page(
      `<nav><a href="a.html#top">A</a></nav><a href="./a.html">A</a><map><area href="/b"></map>
      <iframe src="//other.example/c"></iframe><a href="#top">Up</a><a href="mailto:a@b.example">Mail</a>
      <a href="javascript:go()">Go</a><a href="http://[">Broken</a>`,
      '<base href="/docs/">',
    );
    expect(links).toEqual([
      "https://garten.example/docs/a.html",
      "https://garten.example/b",
      "https://other.example/c",
    ]);
    expect(parse('<frameset><frame src="/menu.html"></frameset>').links).toEqual(["https://garten.example/menu.html"]);
  });

  test("a link with nofollow, ugc or sponsored counts for nothing", () => {
    const marked = ["noopener NoFollow", "ugc", "sponsored"].map((rel, n) => `<a rel="${rel}" href="/${n}">x</a>`);
    expect(page(`${marked.join("")}<a href="/1">x</a>`).links).toEqual(["https://garten.example/1"]);
  });

  test("a page gives at most 5,000 links", () => {
    expect(page(times(6000, (n) => `<a href="/${n}">x</a>`)).links).toHaveLength(5000);
  });

  test("the canonical address counts only in the head", () => {
    const link = '<link rel="Canonical" href="/rosen">';
    expect(page("x", link).canonical).toBe("https://garten.example/rosen");
    expect(page(link).canonical).toBeUndefined();
  });

  test("feeds are announced ones, without those of comments", () => {
    const feed = (href, title = "") =>
      `<link rel="alternate" type="application/rss+xml" title="${title}" href="${href}">`;
    const head = feed("/feed/") + feed("/comments/feed/") + feed("/rosen/feed/", "Garten » Rosen-Kommentar-Feed");
    expect(page("x", head).feeds).toEqual(["https://garten.example/feed/"]);
  });

  test.each([
    ["0; URL=/neu", "https://garten.example/neu"],
    ["3;url='/neu'", "https://garten.example/neu"],
    ["0,/neu", "https://garten.example/neu"],
    ["600; url=/logout", undefined],
    ["5", undefined],
    ["0; url=rosen.html", undefined],
    ["0; url=javascript:go()", undefined],
  ])("the refresh %s leads to %s", (content, target) => {
    expect(page("x", `<meta http-equiv="Refresh" content="${content}">`).refresh).toBe(target);
  });
});

describe("a paywall", () => {
  const jsonLd = (json) => `<script type="application/ld+json">${json}</script>`;

  test.each([
    jsonLd('{"@type":"NewsArticle","isAccessibleForFree":false}'),
    jsonLd('{"@graph":[{"@type":"Article","hasPart":{"isAccessibleForFree":"False"}}]}'),
    jsonLd('{"isAccessibleForFree": false,}'),
    '<meta itemprop="isAccessibleForFree" content="false">',
  ])("is marked by %s", (markup) => expect(page(markup).paywalled).toBe(true));

  test.each([
    jsonLd('{"@type":"Article","isAccessibleForFree":true}'),
    jsonLd('{"@type":"MusicEvent","isAccessibleForFree":false}'),
    '<code>"isAccessibleForFree": false</code>',
  ])("is not marked by %s", (markup) => expect(page(markup).paywalled).toBe(false));
});
