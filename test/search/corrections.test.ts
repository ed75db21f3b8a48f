import { describe, expect, test } from "vitest";
import { engine, numbered, site } from "./fixture.ts";

const { ask, find } = await engine(
  site("a.example", {
    ...numbered(3, "Und wenn die Bibliothek öffnet, gibt es ein Diagramm"),
    hand: "Hand Bein Hausbrot Trailing",
    zeiten: "Trainingszeiten",
    typo: "Die Bibliotek",
    name: "Herr Meiser, LPAD und lpad",
    number: "Telefon 01712345678 Az12345 mp3",
  }),
  site("b.example", { ...numbered(3, "Meister load"), k: "Kalender" }),
  site("c.example", { k: "Kalender" }),
  site(
    "many.example",
    numbered(
      40,
      `Kalander ${Array.from({ length: 60 }, (_, at) => `kal${"a".repeat(at % 30)}${at < 30 ? "x" : "y"}`).join(" ")}`,
    ),
  ),
  site("en.example", numbered(2, "A diagram of the mouse"), { language: "en" }),
  site("fr.example", { p: "La framboise" }, { language: "fr" }),
);

describe("a real word is never replaced", () => {
  test.each([
    ["Hund", "Hand"],
    ["Wein", "Bein"],
    ["house", "mouse"],
  ])("%s finds nothing, and %s is offered", async (query, suggestion) => {
    expect(await ask(query)).toMatchObject({ total: 0, corrected: undefined, suggestion, unknown: [query] });
  });

  test("nor is a compound of real words", async () => {
    const results = [{ missing: ["Hausboot"], onlyParts: ["Haus"] }];
    expect(await ask("Hausboot")).toMatchObject({ results, corrected: undefined, suggestion: "Hausbrot" });
  });

  test("nor is one that might be real in a language without a dictionary", async () => {
    expect(await ask("framboire")).toMatchObject({ total: 0, suggestion: "framboise" });
  });
});

test("a typo that looks like two words is corrected all the same", async () => {
  const { ask, find } = await engine(
    site("a.example", { 1: "Wer Feuer macht", 2: "Feuerwehr Öffnungszeiten", 3: "Öffnung Zeiten" }),
  );
  expect(await ask("Feuerwer")).toMatchObject({ corrected: "Feuerwehr", total: 1 });
  expect(await find("Öffnungzeiten")).toEqual(["a/2", "a/3"]);
});

test("a stop word is never a correction", async () => {
  expect(await ask("Wenm")).toMatchObject({ total: 0, corrected: undefined, suggestion: undefined });
});

test("a compound that is there beats a correction", async () => {
  expect(await ask("Training")).toMatchObject({ total: 1, corrected: undefined, suggestion: undefined });
});

describe("corrections respect the filters", () => {
  test("a word of another language is a typo in the one that was asked for", async () => {
    expect(await ask("Diagram")).toMatchObject({ total: 2, corrected: undefined });
    expect(await ask("Diagram lang:de")).toMatchObject({ total: 3, corrected: "Diagramm lang:de" });
    expect(await ask("Diagram", { language: "de" })).toMatchObject({ total: 3, corrected: "Diagramm" });
  });

  test("a correction has pages that pass them", async () => {
    expect((await ask("Kalinder site:many.example")).corrected).toBe("Kalander site:many.example");
    expect(await ask("Kalinder lang:en")).toMatchObject({ corrected: undefined, withoutFilters: "Kalinder" });
  });
});

describe("a word on one page", () => {
  test("is still corrected if it is a typo, behind that page", async () => {
    expect(await find("Bibliotek")).toEqual(["a/typo", "a/p0", "a/p1", "a/p2"]);
    expect((await ask("Bibliotek")).corrected).toBe("Bibliothek");
  });

  test("is left alone if it is a name or an abbreviation", async () => {
    for (const query of ["Meiser", "LPAD", "lpad"]) expect(await find(query)).toEqual(["a/name"]);
  });
});

describe("one site cannot crowd", () => {
  test("corrections", async () => {
    expect((await ask("Kalinder")).corrected).toBe("Kalender");
  });

  test("completions", async () => {
    expect(await find("Kal", { typing: true })).toEqual(expect.arrayContaining(["b/k", "c/k"]));
  });
});

test("a long number is found, but never completed", async () => {
  expect(await find("01712345678")).toEqual(["a/number"]);
  for (const query of ["0171", "Az12"]) expect(await find(query, { typing: true })).toEqual([]);
  expect(await find("mp", { typing: true })).toEqual(["a/number"]);
});

test("of two words that are equally near, the correction is the one that fits the rest of the query", async () => {
  const { ask } = await engine(
    site("a.example", { p: "Gebühren für Geige" }),
    site("b.example", numbered(3, "geboren in Bonn")),
  );
  expect((await ask("gebüren")).corrected).toBe("geboren");
  expect((await ask("Geige gebüren")).corrected).toBe("Geige gebühren");
});
