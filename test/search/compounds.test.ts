import { describe, expect, test } from "vitest";
import { engine, site } from "./fixture.ts";

const WORDS =
  `Obstbaumschnitt Sternwarte Flussradweg Wildbienen Labornetzgerät Schulbus Schwimmkurse Vereinsheim Hühnerstall
  Erlenbrückfest Lehrerinnenzimmer Automaten Jahrhundert Preisliste Mannschaft Transport Kursleiter Dienen`.split(
    /\s+/,
  );

const { ask, find } = await engine(
  site("a.example", {
    ...Object.fromEntries(WORDS.map((word) => [WORDS.indexOf(word), word])),
    zeiten: "Fußball: unsere Trainingszeiten",
    verein: "Der Verein für Gartenbau",
    ball: "Fußball",
  }),
  site("en.example", { p: "labor" }, { language: "en" }),
);
const pageOf = (word) => `a/${WORDS.indexOf(word)}`;

describe("a part finds its compound, whatever else the index holds", () => {
  test.each([
    ["Obst", "Obstbaumschnitt"],
    ["Obstbäume", "Obstbaumschnitt"],
    ["Sterne", "Sternwarte"],
    ["Fluss", "Flussradweg"],
    ["Radweg", "Flussradweg"],
    ["Weg", "Flussradweg"],
    ["Bienen", "Wildbienen"],
    ["Labor", "Labornetzgerät"],
    ["Netzgeraete", "Labornetzgerät"],
    ["Schule", "Schulbus"],
    ["Busse", "Schulbus"],
    ["schwimmen", "Schwimmkurse"],
    ["Kurs", "Schwimmkurse"],
    ["Verein", "Vereinsheim"],
    ["Huhn", "Hühnerstall"],
    ["Fest", "Erlenbrückfest"],
    ["Erlenbrück", "Erlenbrückfest"],
    ["Lehrerin", "Lehrerinnenzimmer"],
  ])("%s finds %s", async (query, word) => {
    expect(await find(query)).toContain(pageOf(word));
    expect(await ask(query)).toMatchObject({ corrected: undefined, suggestion: undefined, unknown: [] });
  });
});

test.each([
  ["Tomaten", "Automaten"],
  ["Hund", "Jahrhundert"],
  ["Reis", "Preisliste"],
  ["Schaft", "Mannschaft"],
  ["Sport", "Transport"],
  ["Kur", "Kursleiter"],
])("%s is in %s only by accident, and does not find it", async (query, word) => {
  expect(await find(query)).not.toContain(pageOf(word));
});

test("a compound finds a page that has both its halves, also within other compounds", async () => {
  expect(await find("Fußballtraining")).toEqual(["a/zeiten", "a/ball"]);
  const { unknown, results } = await ask("Gartenbauverein");
  expect([unknown, results.filter(({ missing }) => missing.length === 0).length]).toEqual([[], 1]);
});

test("a quoted word finds no compound, and an excluded one rules them out", async () => {
  expect(await find('"Verein"')).toEqual(["a/verein"]);
  expect(await find("Verein -Heim")).toEqual(["a/verein"]);
});
