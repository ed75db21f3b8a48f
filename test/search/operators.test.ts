import { describe, expect, test } from "vitest";
import { engine, site } from "./fixture.ts";

const { find } = await engine(
  site("a.example", { 1: "Radio Antennen", 2: { text: "radio antenna", language: "en" } }, { tags: ["Alte Technik"] }),
  site("blog.a.example", { 1: "Radio Röhre force" }, { tags: ["musik"] }),
  site("ba.example", { 1: "Radio Röhre Antenne" }),
  site("c.example", { "~anna/1": "Radio" }, { id: "c-anna", url: "https://c.example/~anna/" }),
  site("c.example", { "~ben/1": "Radio" }, { id: "c-ben", url: "https://c.example/~ben/" }),
  site("xn--mhle-0ra.example", { 1: "Korn" }),
);

test.each([
  ["radio site:a.example", "a/1 a/2 blog.a/1"],
  ["radio SITE:https://www.ba.example/", "ba/1"],
  ["radio site:c.example/~anna", "c/~anna/1"],
  ["radio site:ba.example site:blog.a.example", "ba/1 blog.a/1"],
  ["radio -site:a.example -site:c.example", "ba/1"],
  ["radio site:nowhere.example", ""],
  ["site:mühle.example", "xn--mhle-0ra/1"],
  ["radio lang:en", "a/2"],
  ["radio -lang:de", "a/2"],
  ["-lang:de", "a/2"],
  ["radio tag:musik", "blog.a/1"],
  ['tag:"alte technik" lang:de', "a/1"],
  ["Röhre -Antennen", "blog.a/1"],
  ['Antenne -"Radio Röhre" lang:de', "a/1"],
  ["Radio-Röhre -force site:ba.example", "ba/1"],
  ['"Röhre"-Antenne', "ba/1 blog.a/1"],
  ["--force", "blog.a/1"],
])("%s", async (query, pages) => {
  expect((await find(query)).sort().join(" ")).toBe(pages);
});

test("the request's filters narrow those of the query", async () => {
  expect(await find("radio site:a.example", { language: "de", tag: "Alte Technik" })).toEqual(["a/1"]);
  expect(await find("", { site: "c-ben" })).toEqual(["c/~ben/1"]);
});

describe("documents and unknown values", async () => {
  const { ask, find } = await engine(
    site(
      "garten.example",
      { "a.docx": { type: "text" }, "b.odt": { type: "text" }, "get.php?f=c.XLSX": { type: "spreadsheet" } },
      { tags: ["Alte Technik"] },
    ),
  );

  test.each([
    ["filetype:docx", "garten/a.docx"],
    ["filetype:doc", "garten/a.docx"],
    ["filetype:.ODT", "garten/b.odt"],
    ["filetype:xlsx", "garten/get.php?f=c.XLSX"],
    ["filetype:text", "garten/a.docx garten/b.odt"],
  ])("%s", async (query, pages) => {
    expect((await find(query)).sort().join(" ")).toBe(pages);
    expect((await ask(query)).unknownFilters).toEqual([]);
  });

  test.each([
    ["filetype:xslx", "filetype:xlsx"],
    ["lang:deutsch", "lang:de"],
    ["-tag:technik", '-tag:"alte technik"'],
    ["site:gatren.example", "site:garten.example"],
    ["after:13.2024", "after:2024"],
  ])("%s is named, and %s offered", async (filter, offer) => {
    const [unknown] = (await ask(`Seite ${filter}`)).unknownFilters;
    expect(unknown.filter).toBe(filter);
    expect(unknown.offers).toContainEqual({ filter: offer, query: `Seite ${offer}` });
  });
});
