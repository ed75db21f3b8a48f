import { describe, expect, test } from "vitest";
import { engine, site } from "./fixture.ts";

const { ask, find } = await engine(
  site("de.example", {
    "1": "Das Hochspannungsnetzgerät steht im Keller",
    "2": "Der Verein für Gartenbau lädt ein",
    "3": "Alte Häuser an der Straße",
    "4": "Ein Zebra im Zoo",
    "5": "Die Ebenenmaske verbirgt Ebenen",
    "6": { title: "Der Kindergarten", excerpt: "Unsere Gärten blühen.", text: "Kinder spielen" },
    "7": "Die Verwaltung war geschlossen",
  }),
  site(
    "en.example",
    { "1": "Running shoes for the children", "2": "The cold war", "3": "A cold day" },
    { language: "en" },
  ),
  site("fr.example", { "1": "Les chevaux mangeaient au café" }, { language: "fr" }),
  site("ru.example", { "1": "Новые книги" }, { language: "ru" }),
  site("ja.example", { "1": "東京の図書館は静かです" }, { language: "ja" }),
  site("ko.example", { "1": "도서관 안내" }, { language: "ko" }),
  site("hi.example", { "1": "हिन्दी पुस्तकालय" }, { language: "hi" }),
);

describe("every language with its own stemming", () => {
  test.each([
    ["Haus", "de/3"],
    ["haeuser", "de/3"],
    ["STRASSE", "de/3"],
    ["runs shoe", "en/1"],
    ["cheval", "fr/1"],
    ["cafe", "fr/1"],
    ["книга", "ru/1"],
    ["東京", "ja/1"],
    ["도서관", "ko/1"],
    ["पुस्तकालय", "hi/1"],
  ])("%s finds %s", async (query, page) => {
    expect(await find(query, { verbatim: true })).toEqual([page]);
  });
});

describe("German compounds", () => {
  test.each([
    ["Netzgerät", "de/1"],
    ["Netzgeraete", "de/1"],
    ["Hochspannung", "de/1"],
    ["Maske", "de/5"],
  ])("%s finds %s without a correction", async (query, page) => {
    expect(await find(query)).toEqual([page]);
    expect(await ask(query)).toMatchObject({ corrected: undefined, unknown: [], results: [{ missing: [] }] });
  });

  test("Gartenbauverein finds its halves, and then one of them", async () => {
    const results = [{ url: "https://de.example/2", missing: [] }, { missing: ["Gartenbauverein"] }];
    expect(await ask("Gartenbauverein")).toMatchObject({ corrected: undefined, unknown: [], results });
  });

  test("a word finds compounds with it, and is marked in them", async () => {
    expect(await find("Garten")).toEqual(["de/6", "de/2"]);
    const [{ title, excerpt }] = (await ask("Garten")).results;
    expect(title).toEqual([
      { text: "Der ", marked: false },
      { text: "Kindergarten", marked: true },
    ]);
    expect(excerpt.filter(({ marked }) => marked)).toEqual([{ text: "Gärten", marked: true }]);
  });
});

describe("words that are on no page", () => {
  test("are never swapped for their prefix", async () => {
    expect(await ask("Zebrastreifen")).toMatchObject({
      results: [{ missing: ["Zebrastreifen"], onlyParts: ["Zebra"] }],
      unknown: ["Zebrastreifen"],
      corrected: undefined,
    });
    expect(await ask("Zebrakwz")).toMatchObject({ results: [], unknown: ["Zebrakwz"], corrected: undefined });
  });

  test.each([
    ["Ebenenmakse", "Ebenenmaske"],
    ["bEenenmaske", "ebenenmaske"],
    ["kelller -zoo", "keller -zoo"],
    ["Werwaltunk", "Verwaltung"],
  ])("%s is corrected to %s", async (query, corrected) => {
    expect(await ask(query)).toMatchObject({ corrected, total: 1, unknown: [] });
  });

  test("stay as they are in quotes, or when the visitor insists", async () => {
    for (const answer of [await ask('"Ebenenmakse"'), await ask("Ebenenmakse", { verbatim: true })]) {
      expect(answer).toMatchObject({ corrected: undefined, total: 0, unknown: ["Ebenenmakse"] });
    }
  });

  test("are named as missing from partial matches", async () => {
    expect((await ask("Zebra Xylophon")).results).toMatchObject([{ missing: ["Xylophon"] }]);
  });
});

describe("stop words", () => {
  test("are never missing", async () => {
    expect((await ask("wo ist denn das Zebra")).results).toMatchObject([{ missing: [] }]);
  });

  test("are searched when there is nothing else", async () => {
    expect((await find("the")).sort()).toEqual(["en/1", "en/2"]);
  });

  test("of one language count in another", async () => {
    expect(await find("cold war")).toEqual(["en/2", "en/3"]);
  });
});

describe("while typing", () => {
  test.each(["Verw", "verwaltun", "geschlossen v"])("%s is completed", async (query) => {
    const { results, corrected } = await ask(query, { typing: true });
    expect(results[0]).toMatchObject({ url: "https://de.example/7", missing: [] });
    expect(corrected).toBeUndefined();
  });

  test("only the last word is a prefix, and only until a space follows", async () => {
    expect(await find("Ze ", { typing: true })).toEqual([]);
    expect(await find("Ze")).toEqual([]);
  });
});

test.each(["", "   ", "-", '"', "?!", "-zebra", "site:", "þ", "x".repeat(1e6)])(
  "odd query %# finds nothing",
  async (query) => {
    expect(await find(query)).toEqual([]);
  },
);

test("an index without pages answers with nothing", async () => {
  const empty = await engine(site("leer.example", {}));
  expect(await empty.ask("garten tag:a", { typing: true, order: "newest" })).toMatchObject({ results: [], total: 0 });
  expect(await (await engine()).find("garten")).toEqual([]);
});
