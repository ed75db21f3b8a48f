import { describe, expect, test } from "vitest";
import { newestPosts, postsAmong, postsForReader, recentPosts } from "../../pipeline/catalog/posts.ts";

const pathsOf = (posts) => [...posts].map(({ url }) => new URL(url).pathname + new URL(url).search);

describe("the newest posts", () => {
  function siteWith(id: string, dates: (string | undefined)[]) {
    const pages = dates.map((date, n) => {
      return {
        url: `https://${id}/${id}${n}`,
        title: `${n}`,
        date,
        isPost: true,
        isStartPage: n === 0,
        language: "de",
      };
    });
    return postsForReader(recentPosts({ id, pages, lastRead: "2026-03-04T10:00:00Z" }), ["de"]);
  }
  const daily = Array.from({ length: 28 }, (_, n) => `2026-02-${String(28 - n).padStart(2, "0")}`);

  test("come first, at most three of a site, and no start page, undated page or post of over a year ago", () => {
    const calm = siteWith("calm", ["2026-03-01", undefined, "2025-04-01", "2014-01-01"]);
    expect(pathsOf(newestPosts([siteWith("busy", daily), calm]))).toEqual(["/busy1", "/busy2", "/busy3", "/calm2"]);
  });

  test("are more where only one site has any", () => {
    expect(newestPosts([siteWith("busy", daily), siteWith("undated", [undefined])])).toHaveLength(10);
  });
});

test.for([
  [
    ["de", "en"],
    ["/blog/fest/", "/blog/tanz/", "/blog/ernte/", "/ar/only/"],
  ],
  [
    ["en", "de"],
    ["/en/blog/fair/", "/blog/ernte/?lang=en", "/ar/only/"],
  ],
])("a reader of %j gets each post once", ([languages, expected]) => {
  const posts = [
    ["/ar/blog/fest/", "ar", "2026-07-15"],
    ["/en/blog/fair/", "en", "2026-07-15"],
    ["/blog/fest/", "de", "2026-07-15", "Fest"],
    ["/blog/fest/drucken", "de", "2026-07-15", "Fest"],
    ["/blog/tanz/", "de", "2026-07-15"],
    ["/blog/ernte/?lang=en", "en", "2026-06-09"],
    ["/blog/ernte/", "de", "2026-06-01"],
    ["/ar/only/", "ar", "2026-05-01"],
  ].map(([path, language, date, title = path]) => ({ url: `https://a.example${path}`, language, date, title }));
  expect(pathsOf(postsForReader(posts, languages))).toEqual(expected);
});

describe("a dated page", () => {
  const at = (path: string) => `https://a.example/${path}`;
  const MENU = ["Impressum", "Satzung", "Neuestes", "2026/Fest"];
  const records = [...MENU, "Älteres", "Flyer.pdf"].map((title) => ({
    url: at(title.replace("Ä", "Ae")),
    links: MENU.map(at),
    entry: { title, language: "de", date: "2026-01-01", type: title.endsWith("pdf") ? "pdf" : undefined },
  }));
  const withFeed = (...paths: string[]) => [...records, { url: at("feed"), listing: "feed", links: paths.map(at) }];

  test("is no post where it is a document or stands in the menu, unless its address has the year", () => {
    expect(pathsOf(postsAmong(records))).toEqual(["/2026/Fest", "/Aelteres"]);
  });

  test("is no post where it is the exception in a folder of undated pages", () => {
    const dates = {
      "verein/vorstand/": "2026-01-01",
      "verein/ziele/": undefined,
      "verein/chronik/": undefined,
      "news/fest/": "2026-01-01",
    };
    const pages = Object.entries(dates).map(([path, date]) => ({ url: at(path), links: [], entry: { date } }));
    expect(pathsOf(postsAmong(pages))).toEqual(["/news/fest/"]);
  });

  test("in the menu is a post where the feed names it, unless that names the imprint too", () => {
    expect(pathsOf(postsAmong(withFeed("Neuestes")))).toEqual(["/Neuestes", "/2026/Fest", "/Aelteres"]);
    expect(pathsOf(postsAmong(withFeed(...MENU)))).toEqual(["/2026/Fest", "/Aelteres"]);
  });
});
