import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cutExcerpt } from "../../pipeline/policy/excerpt.ts";

test.each([
  ["Short enough.", 13, "Short enough."],
  ["  Spaces \n collapse ", 50, "Spaces collapse"],
  ["The first sentence ends here. The second does not fit.", 40, "The first sentence ends here."],
  ["Hi. The second sentence is far too long to fit.", 30, "Hi. The second sentence is…"],
  ["Wir treffen uns am 3. Mai bei Dr. Berg im Garten.", 37, "Wir treffen uns am 3. Mai bei Dr…"],
  ["Roses, tulips, carnations", 16, "Roses, tulips…"],
  ["Donaudampfschifffahrt", 8, "Donauda…"],
  ["今日は晴れです。明日は雨が降るでしょう。", 12, "今日は晴れです。"],
  ["👨‍👩‍👧👨‍👩‍👧", 12, "👨‍👩‍👧…"],
  ["Anything", 0, ""],
])("%j cut to %i is %j", (text, limit, expected) => expect(cutExcerpt(text, limit)).toBe(expected));

test("a cut keeps to the limit, ends between graphemes and is final", async () => {
  const piece = fc.constantFrom(
    "a",
    "Word",
    " ",
    ". ",
    ".",
    ", ",
    "e\u0301",
    "\u0301",
    "👨‍👩‍👧",
    "🇩🇪",
    "𝒜",
    "漢",
    "。",
    "\u200d",
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: "max" }), fc.nat(80), (pieces, limit) => {
      const text = cutExcerpt(pieces.join(""), Number.POSITIVE_INFINITY);
      const cut = cutExcerpt(text, limit);
      const kept = text.startsWith(cut) ? cut : cut.slice(0, -1);
      const boundaries = [...new Intl.Segmenter().segment(text)].map(({ index }) => index);
      expect(cut.length).toBeLessThanOrEqual(limit);
      expect(text.startsWith(kept)).toBe(true);
      expect([...boundaries, text.length]).toContain(kept.length);
      expect(cutExcerpt(cut, limit)).toBe(cut);
    }),
    { numRuns: 2000 },
  );
});
