import { describe, expect, test } from "vitest";
import { shippedSynonyms } from "../../pipeline/registry/synonyms.ts";
import { engine, engineWith, numbered, site } from "./fixture.ts";

const marked = (parts) => parts.filter(({ marked }) => marked).map(({ text }) => text);

describe("a word finds another way to write it, though ten pages have it as typed", async () => {
  const CASES = [
    ["Thema", "Themen"],
    ["Themen", "Thema"],
    ["Problem", "Probleme"],
    ["Arzt", "Ärztin"],
    ["Zahnärztinnen", "Zahnarzt"],
    ["vermieten", "vermietet"],
    ["Expertinnen", "Expert*innen"],
    ["Kolleginnen", "Kolleg:innen"],
    ["Pädagoginnen", "Pädagog_innen"],
    ["Bürger:innen", "Bürgerinnen"],
    ["Sankt", "St"],
    ["St.", "Sankt"],
    ["0123456789", "0123 45 67 89"],
    ["04321 / 98 76", "+49 4321 9876"],
  ];
  const { ask } = await engine(
    ...CASES.flatMap(([typed, written], at) => [
      site(`t${at}.example`, numbered(10, typed), { tags: [`c${at}`] }),
      site(`w${at}.example`, { p: { title: `Für ${written} hier` } }, { tags: [`c${at}`] }),
    ]),
  );

  test.each(CASES.map((texts, at) => [...texts, at]))("%s finds and marks %s", async (typed, written, at) => {
    const { results } = await ask(typed, { tag: `c${at}`, limit: 20 });
    const result = results.find(({ url }) => url === `https://w${at}.example/p`);
    expect([result.missing, marked(result.title)]).toEqual([[], [written]]);
  });
});

describe("a compound", async () => {
  const { ask, find } = await engine(
    site("a.example", {
      gym: { title: "Gymnastik" },
      uhren: "Wir geben Uhren aus",
      whole: { text: "Heute ist Fußballtraining, sonst nichts", date: "2020-01-01" },
      halves: { title: "Fußball Training", text: "Fußball Training", date: "2025-01-01" },
      steuer: "Die Steuer für den Hund und seine Marke",
      zumba: "Der Kurs in Zumba",
      bad: "Das Freischwimmbad",
      kalender: "Der Kalender",
      baum: "Obstbaumschnitt",
      haus: "Ein Haus",
      tree: "Baumpflege",
      muell: "Wohin mit Sperrmüll",
      kita: "Unsere Kita",
      museen: "Alle Museen",
      liste: "Die Liste",
      verb: "Bitte anmelden",
      noun: "Zur Anmeldung",
    }),
  );

  test("that no page has falls back on one half, which is labelled", async () => {
    expect(await ask("Wassergymnastik")).toMatchObject({
      unknown: ["Wassergymnastik"],
      results: [{ missing: ["Wassergymnastik"], onlyParts: ["Gymnastik"], title: [{ marked: true }] }],
    });
  });

  test.each([
    ["Sperrmüllabholung", "a/muell"],
    ["Kitaplatzvergabe", "a/kita"],
    ["Anwesenheitsliste", "a/liste"],
  ])("%s falls back on a part", async (query, page) => expect(await find(query)).toEqual([page]));

  test("by one half stands below all else", async () => {
    expect(await find("Wassergymnastik Kalender")).toEqual(["a/kalender", "a/gym"]);
  });

  test("is split only where both halves are words", async () => {
    expect((await ask("Gebühren")).total).toBe(0);
  });

  test.each([
    ["Hundesteuermarke", "a/steuer"],
    ["Zumbakurs", "a/zumba"],
  ])("%s is found by its parts", async (query, page) => {
    expect((await find(query))[0]).toBe(page);
    expect((await ask(query)).results[0].missing).toEqual([]);
  });

  test.each(["relevance", "newest"])("stands before its halves, by %s", async (order) => {
    expect(await find("Fußballtraining", { order })).toEqual(["a/whole", "a/halves"]);
  });

  test("stands before its halves in a long query too", async () => {
    const { find } = await engine(
      site("a.example", {
        1: "Fußballtraining Kinder Halle",
        2: { title: "Fußball Training Kinder Halle" },
        3: "Halle",
      }),
    );
    expect(await find("Fußballtraining Kinder Halle")).toEqual(["a/1", "a/2", "a/3"]);
  });

  test("is reached by a correction or a completion of its part", async () => {
    expect(await ask("Schwimbad")).toMatchObject({
      corrected: "Schwimmbad",
      results: [{ alsoOnPage: ["Freischwimmbad"] }],
    });
    expect(await find("Schwimmb", { typing: true })).toEqual(["a/bad"]);
  });

  test("is named as the page has it, or not at all", async () => {
    const names = async (query, options) => (await ask(query, options)).results.flatMap(({ alsoOnPage }) => alsoOnPage);
    expect(await names("Häuser")).toEqual(["Haus"]);
    expect(await names("Museum")).toEqual(["Museen"]);
    expect(await find("anmelden")).toHaveLength(2);
    expect(await names("anmelden")).toEqual([]);
    expect(await names("Kalend", { typing: true })).toEqual(["Kalender"]);
    expect(await names("Bäume")).not.toContain("Bäume");
  });
});

describe("with the shipped synonyms", async () => {
  const { ask, find } = await engineWith(
    { synonyms: shippedSynonyms() },
    site("a.example", { 1: "Unsere Gebühren", 2: "Die Anfahrt", 3: "Die Kündigung", 4: "Unsere Kita" }),
    site("b.example", { p: "Our fees" }, { language: "en" }),
  );

  test("every line of their file is sound", () => {
    const problems = [];
    expect([shippedSynonyms(problems).length > 100, problems]).toEqual([true, []]);
  });

  test.each([
    ["was kostet das", "a/1"],
    ["Adresse", "a/2"],
    ["austreten", "a/3"],
    ["price", "b/p"],
  ])("%s finds %s", async (query, page) => {
    expect(await find(query)).toEqual([page]);
  });

  test("a mistyped or unfinished word keeps its synonyms", async () => {
    expect(await ask("Kindergartn")).toMatchObject({ corrected: "Kindergarten", results: [{ alsoOnPage: ["Kita"] }] });
    expect(await ask("Kindergar", { typing: true })).toMatchObject({ results: [{ isCompleted: true }] });
    expect(await ask("Kindergar")).toMatchObject({ corrected: "Kindergarten", results: [{ isCompleted: false }] });
  });
});
