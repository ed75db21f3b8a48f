import { beforeAll, expect, test } from "vitest";
import { engine, site } from "./fixture.ts";

let find: Awaited<ReturnType<typeof engine>>["find"];

beforeAll(async () => {
  const club = { title: "TSV Erlenbrück siegt", text: "Der TSV Erlenbrück gewinnt in Erlenbrück." };
  ({ find } = await engine(
    site("a.example", {
      "blog/": "Kompost",
      "blog/2026/laub": "Kompost",
      "blogger/x": "Kompost",
      "grüße/x": "Kompost",
      cpp: "C++ lernen",
      cs: "C# lernen",
      funk: "Das WLAN und die E-Mail",
      hof: "Am Wertstoffhof ist Kinderfest",
      vogel: "Ein Nest",
      rad: "Der Fahrradschlauch",
      garten: "Der Schlauch",
    }),
    site(
      "b.example",
      { "": { title: "Willkommen beim TSV Erlenbrück" }, "blog/1": club, "blog/2": { ...club, text: "Kompost" } },
      { name: "TSV Erlenbrück 1920 e. V." },
    ),
  ));
});

test.each([
  ["Kompost site:a.example/blog", "a/blog/ a/blog/2026/laub"],
  ["site:https://a.example/Blog/2026/", "a/blog/2026/laub"],
  ["Kompost -site:a.example/blog", "a/blogger/x a/grüße/x b/blog/2"],
  ["site:a.example/grüße", "a/grüße/x"],
  ["site:a.example/gibtsnicht", ""],
  ["C#", "a/cs"],
  ["c++", "a/cpp"],
  ["W-LAN", "a/funk"],
  ["Email", "a/funk"],
  ["Hof", "a/hof"],
  ["Fest", "a/hof"],
  ["Schlauch -Schlauch", ""],
])("%s", async (query, pages) => {
  expect((await find(query)).sort().join(" ")).toBe(pages);
});

test("a club's name finds its start page first without legal form and year", async () => {
  expect((await find("TSV Erlenbrück"))[0]).toBe("b/");
});

test("the site of a request may be given by its address", async () => {
  expect(await find("Kompost", { site: "https://www.b.example/" })).toEqual(["b/blog/2"]);
});
