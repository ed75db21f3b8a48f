import { describe, expect, test } from "vitest";
import { buildIndex } from "../../pipeline/index/build.ts";
import { openBuiltSite } from "../../pipeline/publish/open.ts";
import { engine, newFolder, site } from "./fixture.ts";

const marked = (parts) => parts.filter(({ marked }) => marked).map(({ text }) => text);

describe("a site's name", async () => {
  const contact = { title: "Kontakt", text: "Kontakt" };
  const { ask, find } = await engine(
    site("kochen.example", { k: { ...contact, text: "Kontakt Kontakt, nahe dem TSV" } }, { name: "Kochclub" }),
    site("sport.example", { "": { title: "TSV Erlenbrück" }, k: contact, x: "Turnen" }, { name: "TSV Erlenbrück" }),
    site("laden.example", { "": { title: "Angebote" }, p: "Preise" }, { name: "Fahrradschlauch" }),
    site("rad.example", { p: "Den Fahrradschlauch flicken" }),
  );

  test("counts for all its pages, and is neither missing nor said to be on them", async () => {
    const [first] = (await ask("TSV Kontakt")).results;
    expect(first).toMatchObject({ url: "https://sport.example/k", missing: [], alsoOnPage: [] });
  });

  test("alone, ranks its other pages below those that have the word", async () => {
    expect((await find("TSV")).slice(0, 2)).toEqual(["sport/", "kochen/k"]);
  });

  test("that the site does not bear takes no query", async () => {
    expect((await find("Fahrradschlauch"))[0]).toBe("rad/p");
  });
});

describe("a result shows why it matched", async () => {
  const { ask } = await engine(
    site("a.example", {
      chili: { title: "Chili", excerpt: "Mit Bohnen und Wi-Fi.", text: "Bohnen Tabasco Tomaten Paprikapulver" },
      "rezepte/suppe": { title: "Suppe" },
    }),
  );
  const first = async (query, options) => (await ask(query, options)).results[0];

  test("a word in neither title nor excerpt is named, and the link jumps to it", async () => {
    expect(await first("Chili Bohnen Tabasco")).toMatchObject({ alsoOnPage: ["Tabasco"], jumpTo: ["Tabasco"] });
    expect(await first("Chili Bohnen")).toMatchObject({ alsoOnPage: [], jumpTo: [] });
  });

  test("the link has the page's own spelling", async () => {
    expect((await first("Tomate")).jumpTo).toEqual(["tomaten"]);
    expect((await first("Paprika")).jumpTo).toEqual(["paprikapulver"]);
  });

  test("a completion or a correction is named, not what was typed", async () => {
    expect((await first("Taba", { typing: true })).alsoOnPage).toEqual(["Tabasco"]);
    expect((await first("Tabasko")).alsoOnPage).toEqual(["Tabasco"]);
  });

  test("a word of the address alone is not said to be on the page", async () => {
    expect(await first("Rezepte")).toMatchObject({ missing: [], alsoOnPage: [] });
  });

  test("a word that is written in pieces is marked whole", async () => {
    expect(marked((await first("wifi")).excerpt)).toEqual(["Wi-Fi"]);
  });
});

describe("synonyms", async () => {
  const outDir = newFolder();
  const pages = {
    1: "Der Kindergarten",
    2: "Die Kita",
    3: "Gelbe Säcke",
    4: "Die Wertstofftonne",
    5: "Ein Sack",
    6: "WLAN",
    7: "Wifi",
  };
  const synonyms = [
    ["Kita", "Kindergarten"],
    ["Gelber Sack", "Wertstofftonne"],
    ["W-LAN", "Wi-Fi"],
  ];
  await buildIndex({ sites: ReadableStream.from([site("a.example", pages)]), outDir, synonyms });
  const search = await openBuiltSite(outDir);
  const find = async (query) => (await search({ query })).results.map(({ url }) => url.at(-1)).join("");

  test("find each other in any form, below the typed word", async () => {
    expect([await find("Kitas"), await find("Kindergärten")]).toEqual(["21", "12"]);
  });

  test("may have several words", async () => {
    expect([await find("Wertstofftonne"), await find("gelber Sack"), await find("Sack")]).toEqual(["43", "345", "53"]);
  });

  test("may be written in pieces", async () => {
    expect([await find("wlan"), await find("Wi-Fi")]).toEqual(["67", "76"]);
  });

  test("are named as what the page has", async () => {
    expect((await search({ query: "Kita" })).results[1]).toMatchObject({ missing: [], alsoOnPage: ["Kindergarten"] });
  });

  test("are not searched for a quoted word", async () => {
    expect(await find('"Kita"')).toBe("2");
  });
});
