import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitWords, toWordSet, WORD_LIMIT, wordsOf } from "../../pipeline/analysis/words.ts";

const setOf = (text, more = {}) => toWordSet({ description: "", headings: [], text, ...more });

test("a word set holds sorted words by capped weight", () => {
  const set = setOf(`Zaun Beet zaun Apfel ${"oft ".repeat(99)}`, { headings: ["Tor"] });
  expect(set).toEqual({ 1: "apfel beet", 2: "zaun", 3: "tor", 15: "oft" });
});

test("a word set is the same in whatever order the words stood", async () => {
  const words = fc.array(fc.stringMatching(/^[a-cä]{1,3}$/), { maxLength: 60 });
  await fc.assert(
    fc.property(words, (some) => {
      expect(JSON.stringify(setOf(some.join(" ")))).toBe(JSON.stringify(setOf(some.toSorted().join(" "))));
    }),
  );
});

test("a sentence written without spaces is not stored as one word", () => {
  const words = wordsOf(setOf("東京の図書館は静かです。ภาษาไทยไม่มีช่องว่าง"));
  expect(words).toEqual(expect.arrayContaining(["東京", "ภาษา"]));
  expect(Math.max(...words.map(({ length }) => length))).toBeLessThan(9);
});

test("soft hyphens, ligatures and combining accents do not split a word", () => {
  expect(splitWords("Garten\u00adbau Pﬂanze Gru\u0308n")).toEqual(["gartenbau", "pflanze", "grün"]);
});

test("of too many words the weightiest are kept, and overlong ones never", () => {
  const many = Array.from({ length: 2 * WORD_LIMIT.perPage }, (_, number) => `w${number}`).join(" ");
  const words = wordsOf(setOf(`${"x".repeat(WORD_LIMIT.length + 1)} ${many} zuletzt zuletzt`));
  expect(words).toHaveLength(WORD_LIMIT.perPage);
  expect(words.filter((word) => !word.startsWith("w"))).toEqual(["zuletzt"]);
});
