import * as fc from "fast-check";
import { expect, test } from "vitest";
import { IN_HEADING, splitWords, toWordSet, WORD_LIMIT, wordsOf } from "../../pipeline/analysis/words.ts";

const setOf = (text, more = {}) => toWordSet({ description: "", headings: [], text, ...more });
const stored = (text) => wordsOf(setOf(text)).sort().join(" ");

test("a word set holds sorted words by capped weight", () => {
  const set = setOf(`Zaun Beet zaun Apfel ${"oft ".repeat(99)}`, { headings: ["Tor"] });
  expect(set).toEqual({ 1: "apfel beet", 2: "zaun", 31: "oft", [IN_HEADING + 3]: "tor" });
});

test("captions and alt texts find a page, but add no weight", () => {
  expect(setOf("Zaun Zaun", { minor: "Zaun Tor Tor Tor" })).toEqual({ 1: "tor", 2: "zaun" });
});

test("a word set is the same in whatever order the words stood", async () => {
  const words = fc.array(fc.stringMatching(/^[a-cä]{1,3}$/), { maxLength: 60 });
  await fc.assert(
    fc.property(words, (some) => {
      expect(JSON.stringify(setOf(some.join(" ")))).toBe(JSON.stringify(setOf(some.toSorted().join(" "))));
    }),
  );
});

test("a name that is being defined weighs more than one in a sentence", () => {
  expect(setOf("fsync (boolean)\nSee also commit (below)\nKontakt")).toEqual({
    1: "also below boolean commit kontakt see",
    11: "fsync",
  });
});

test("a method is defined although its class has a capital", () => {
  expect(setOf("Path.cwd()")[11]).toBe("cwd path path.cwd");
});

test("a sentence written without spaces is not stored as one word", () => {
  const words = wordsOf(setOf("東京の図書館は静かです。ภาษาไทยไม่มีช่องว่าง 𠮷𠮷𠮷𠮷𠮷𠮷"));
  expect(words).toEqual(expect.arrayContaining(["東京", "ภาษา"]));
  expect(Math.max(...words.map(({ length }) => length))).toBeLessThan(9);
});

test("invisible characters, ligatures and combining accents do not split a word", () => {
  const words = splitWords("Garten\u00adbau Pﬂanze Gru\u0308n Auf\u200clage Rad\u200bweg");
  expect(words).toEqual(["gartenbau", "pflanze", "grün", "auflage", "radweg"]);
});

test("footnote marks and trademark signs are no part of a word, but a unit's power and a formula's index are", () => {
  expect(splitWords("Kurtaxe¹ Lumotex™ 2025¹² km² CO₂").join(" ")).toBe("kurtaxe 1 lumotex 2025 12 km2 co2");
});

test.each([
  ["Wi-Fi", "fi wi wi-fi"],
  ["Node.js-Kurs", "js kurs node node.js"],
  ["die B 27", "27 b b-27 die"],
  ["10.000,50", "000 10 10.000 50"],
  ["t.max_wal_size", "max max_wal_size size t wal"],
  ["E-Mail-Adresse", "adresse e e-mail mail"],
  ["0171 / 23-4567", "0171 0171234567 23 4567"],
  ["Expert*innen", "expert expertinnen innen"],
  ["Auf- und Abbau", "abbau auf aufbau und"],
  ["Kinder-, Eltern- und Jugendarbeit", "eltern elternarbeit jugendarbeit kinder kinderarbeit und"],
  ["Gartenplanung und -pflege", "gartenpflege gartenplanung pflege und"],
  ["getElementById XMLParser", "element get getelementbyid parser xml xmlparser"],
])("%s is stored whole and in pieces", (text, words) => {
  expect(stored(text)).toBe(words);
});

test.each([
  "so-geht-das-hier-weiter",
  "Das Ende.Dann kam,was kommt",
  "Von 171 23 oder 08.00 09.00 10.00",
  "am 12.03.2025 um 1.5 Uhr",
])("nothing in %s is stored together", (text) => {
  expect(stored(text)).toBe([...new Set(splitWords(text))].sort().join(" "));
});

test("of too many words the weightiest are kept, and overlong ones never", () => {
  const many = Array.from({ length: 2 * WORD_LIMIT.perPage }, (_, number) => `w${number}`).join(" ");
  const words = wordsOf(setOf(`${"x".repeat(WORD_LIMIT.length + 1)} ${many} zuletzt zuletzt`));
  expect(words).toHaveLength(WORD_LIMIT.perPage);
  expect(words.filter((word) => !word.startsWith("w"))).toEqual(["zuletzt"]);
});
