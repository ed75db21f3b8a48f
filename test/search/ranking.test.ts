import { describe, expect, test } from "vitest";
import { engine, numbered, site } from "./fixture.ts";

const filler = (count) => Array.from({ length: count }, (_, number) => `wort${number}`).join(" ");
const hosts = (pages) => pages.map((page) => page.split("/")[0]).join("");

describe("groups", () => {
  test("a page with all the words beats any partial match, which names what it lacks", async () => {
    const { ask } = await engine(
      site("a.example", { p: { title: "Apfel", text: "Apfel Apfel Apfel" } }),
      site("b.example", { p: `Apfel Birne ${filler(2000)}` }),
    );
    expect((await ask("Apfel Birne")).results).toMatchObject([
      { url: "https://b.example/p", missing: [] },
      { url: "https://a.example/p", missing: ["Birne"] },
    ]);
  });

  test("from three words on, a page about most of them may beat one that only mentions all", async () => {
    const { find } = await engine(
      site("a.example", { p: { title: "Apfel Birne", text: "Apfel Birne ".repeat(9) } }),
      site("b.example", { p: "Apfel Birne Quitte", ...numbered(5, "Quitte") }),
    );
    expect((await find("Apfel Birne Quitte")).slice(0, 2)).toEqual(["a/p", "b/p"]);
  });

  test("partial matches are left out where enough pages have all the words", async () => {
    const { ask } = await engine(site("a.example", { ...numbered(10, "Apfel Birne"), x: "Apfel" }));
    expect((await ask("Apfel Birne")).total).toBe(10);
  });

  test("a site's name or host finds its start page first", async () => {
    const { find } = await engine(
      site("a.example", { p: { title: "Grüner Daumen", text: "Grüner Daumen b example" } }),
      site("b.example", { p: "Grüner Daumen", "": { headings: ["Verein Grüner Daumen"] } }, { name: "Grüner Daumen" }),
    );
    for (const query of ["gruener daumen", "b.example", "https://www.b.example/"]) {
      expect((await find(query))[0]).toBe("b/");
    }
  });

  test("a quoted phrase in the title or excerpt leads, and quoted words are required", async () => {
    const { find } = await engine(
      site("a.example", { p: { title: "Mühle, alte", text: "alte Mühle alte Mühle" } }),
      site("b.example", { p: { excerpt: "Die alte Mühle steht.", text: filler(300) } }),
      site("c.example", { p: "alte Brücke" }),
    );
    expect(await find("alte Mühle")).toEqual(["a/p", "b/p", "c/p"]);
    expect(await find("„alte Mühle“")).toEqual(["b/p", "a/p"]);
  });
});

describe("the score", () => {
  test.each([
    ["title", { p: { title: "Quitte", text: "eins zwei" } }],
    ["headings", { p: { headings: ["Quitte"], text: "eins zwei" } }],
    ["description", { p: { description: "Quitte", text: "eins zwei" } }],
    ["address", { "quitte.html": "eins zwei" }],
  ])("a word in the %s counts more than one in the text", async (_, pages) => {
    const { find } = await engine(site("a.example", { p: "Quitte eins zwei" }), site("b.example", pages));
    expect(hosts(await find("Quitte"))).toBe("ba");
  });

  test("a long page with the query as its title beats a short one that repeats it", async () => {
    const { find } = await engine(
      site("a.example", { p: "Tabelle anlegen ".repeat(3) + filler(100) }),
      site("b.example", { p: { title: "Tabelle anlegen", text: `Tabelle anlegen ${filler(3000)}` } }),
      site("c.example", numbered(5, filler(100))),
    );
    expect(hosts(await find("Tabelle anlegen"))).toBe("ba");
  });

  test("the typed form beats another of its stem", async () => {
    const pages = { 1: "multiple multiple", 2: "multiplication", 3: "tables", 4: "table" };
    const { find } = await engine(site("a.example", pages, { language: "en" }));
    expect([await find("multiplication"), await find("table")]).toEqual([
      ["a/2", "a/1"],
      ["a/4", "a/3"],
    ]);
  });

  test("an identifier as a whole beats its words", async () => {
    const words = { title: "Replication slots", text: "create replication slot ".repeat(5) };
    const pages = { ...numbered(8, words), whole: `Use CREATE_REPLICATION_SLOT for it. ${filler(900)}` };
    const { find } = await engine(site("a.example", pages, { language: "en" }));
    expect((await find("CREATE_REPLICATION_SLOT"))[0]).toBe("a/whole");
  });

  test("a long page that is about a word beats a short one that mentions it", async () => {
    const { find } = await engine(site("a.example", { 1: "Quitte", 2: "Quitte ".repeat(15) + filler(3000) }));
    expect(await find("Quitte")).toEqual(["a/2", "a/1"]);
  });

  test("of two pages that mention a word, the shorter comes first", async () => {
    const { find } = await engine(site("a.example", { 1: `Quitte Quitte ${filler(3000)}`, 2: `Quitte ${filler(60)}` }));
    expect(await find("Quitte")).toEqual(["a/2", "a/1"]);
  });

  test("links from other sites count a little, and a claim not at all", async () => {
    const { find } = await engine(
      site("a.example", { p: "Quitte" }, { linksTo: ["c.example", "a.example"] }),
      site("b.example", { p: "Quitte" }, { claimed: true }),
      site("c.example", { p: "Quitte" }),
      site("d.example", { p: { title: "Quitte" } }),
    );
    expect(hosts(await find("Quitte"))).toBe("dcab");
  });

  test("stop words count in a short query, and capitals make one required", async () => {
    const pages = { 1: "loop security", 2: "while loop", 3: "IT security" };
    const { ask, find } = await engine(site("a.example", pages, { language: "en" }));
    expect(await find("while loop")).toEqual(["a/2", "a/1"]);
    expect((await ask("IT security")).results.map(({ missing }) => missing)).toEqual([[], ["IT"]]);
    expect((await ask("loop's security doesn't")).results[0].missing).toEqual([]);
  });
});

describe("a sentence", async () => {
  const { ask, find } = await engine(
    site("a.example", { p: "Mozart Salzburg" }, { language: "en" }),
    site("b.example", { p: "Mozart Salzburg" }),
    site("c.example", { 1: "Bauern heute", 2: "Bauern Demonstration", 3: "Wetter Traktor" }),
  );

  test("prefers pages in its language", async () => {
    expect(hosts(await find("Wann war Mozart in Salzburg?"))).toBe("ba");
    expect(hosts(await find("When was Mozart in Salzburg?"))).toBe("ab");
  });

  test("prefers a page with a related word", async () => {
    expect(await find("Warum demonstrieren die Bauern?")).toEqual(["c/2", "c/1"]);
  });

  test("does not require the words that only frame it", async () => {
    for (const query of ["Welche Art von Traktor ist das?", "Wie heißt der Traktor?", "What kind of Traktor is it?"]) {
      expect(await ask(query)).toMatchObject({ results: [{ missing: [] }], unknown: [] });
    }
  });

  test("requires such words where they are its topic, or quoted", async () => {
    expect((await ask("How do I sort the Traktor?")).unknown).toEqual(["sort"]);
    expect((await ask("What type of Traktor has this type?")).unknown).toEqual(["type"]);
    expect((await ask('Welche "Art" von Traktor ist das?')).unknown).toEqual(["Art"]);
  });

  test("counts a stop word that says something, without requiring it", async () => {
    const pages = { 1: "Rosen vor dem Frost", 2: "Rosen nach dem Frost" };
    const { ask, find } = await engine(site("a.example", pages));
    expect(await find("Was ist mit Rosen vor dem Frost?")).toEqual(["a/1", "a/2"]);
    expect((await ask("Was ist mit Rosen nach dem Frost?")).results).toMatchObject([
      { url: "https://a.example/2", missing: [] },
      { url: "https://a.example/1", missing: [] },
    ]);
  });

  test("has its typos corrected, and keeps its real words", async () => {
    expect((await ask("Wo ist der Traktor der Leute?")).corrected).toBeUndefined();
    expect((await ask("Wo ist der Trakror bei dem Wetter?")).corrected).toBe("Wo ist der Traktor bei dem Wetter?");
  });
});

describe("variety and order", async () => {
  const { ask, find } = await engine(
    site("a.example", numbered(12, { title: "Quitte", date: "2020-01-01" })),
    site("b.example", { p: { text: "Quitte", date: "2024-05-06" } }),
    site("c.example", { p: "Quitte" }),
  );

  test("a site's second result counts its further ones", async () => {
    expect((await ask("Quitte", { limit: 4 })).results.map(({ moreFromSite }) => moreFromSite)).toEqual([0, 10, 0, 0]);
  });

  test("nothing is held back within one site", async () => {
    const { results, total } = await ask("Quitte", { site: "a.example" });
    expect([total, results.some(({ moreFromSite }) => moreFromSite > 0)]).toEqual([12, false]);
  });

  test("further results go on where the first ten end", async () => {
    expect(new Set([...(await find("Quitte")), ...(await find("Quitte", { offset: 10 }))]).size).toBe(14);
  });

  test("newest first puts pages without a date last", async () => {
    expect(hosts(await find("Quitte", { order: "newest", limit: 20 }))).toBe(`b${"a".repeat(12)}c`);
  });
});
