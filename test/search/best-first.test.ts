import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openBuiltIndex } from "../../pipeline/publish/open.ts";
import { answer } from "../../pipeline/search/engine.ts";
import { exhaustive } from "./exhaustive.ts";
import { build, newFolder, site } from "./fixture.ts";

// Each word is on half as many pages as the one before.
const WORDS = ["apple", "bread", "cheese", "dough", "eggplant", "fennel", "garlic", "honey", "ice", "jam"];
const [SITES, PAGES] = [60, 100];
const chances = await fc.sample(fc.noBias(fc.nat(9999)), { numRuns: 200_000, seed: 1 });
const chance = () => chances.pop() / 10_000;

// Pages of all four length classes. A word counts for the length at most 31 times.
const PADDINGS = [0, 15, 40, 100].map((length) => Array.from({ length }, (_, at) => `pad${at} `.repeat(31)).join(""));
const padding = () => PADDINGS[Math.floor(chance() ** 2 * PADDINGS.length)];

function page() {
  const words = WORDS.filter((_, at) => chance() < 0.8 / 2 ** at);
  return {
    text: words.map((word) => `${word} `.repeat(1 + Math.floor(chance() ** 4 * 20))).join("") + padding(),
    title: words.filter(() => chance() < 0.03).join(" ") || "Page",
    excerpt: words.filter(() => chance() < 0.2).join(" "),
    date: chance() < 0.3 ? `${2015 + Math.floor(chance() * 12)}-06-01` : undefined,
  };
}

const sites = Array.from({ length: SITES }, (_, number) =>
  site(`s${number}.example`, Object.fromEntries(Array.from({ length: PAGES }, (_, at) => [`p${at}`, page()])), {
    language: "en",
    tags: [`t${number % 3}`],
    linksTo: [`s${number % 7}.example`],
  }),
);
// The sizes of a large index, scaled down, with two threads and many segments and ranges to merge.
const layout = {
  threads: 2,
  segmentPostings: 5000,
  rangeBytes: 50_000,
  tiers: { whole: 100, head: 60, firstTier: 150, block: 400 },
};
const built = openBuiltIndex(await build(sites, newFolder(), { layout }));

/** The blocks claim the sizes that they would have in a large index, where a search reads them in several rounds. */
function enlarged(list, onLoad) {
  const blocks = list.blocks.map((block) => ({ ...block, count: block.count * 100, original: block }));
  function load({ original }) {
    onLoad?.(original);
    return list.load(original);
  }
  return { ...list, blocks, load };
}
const indexWith = (onLoad) => ({
  ...built,
  lists: async (term, prefix) => (await built.lists(term, prefix)).map((list) => enlarged(list, onLoad)),
});
const index = indexWith();

const shown = ({ results }) => results.map(({ url, missing }) => [url, missing]);

test("the results are those of a search that reads everything, and the total never claims too much", async () => {
  const word = fc.constantFrom(...WORDS);
  const extra = fc.oneof(
    fc.constantFrom("", "", "tag:t1", "site:s31.example", "-site:s0.example", "after:2022", '"apple bread"', "s7"),
    fc.constant("why is it"),
    word.map((excluded) => `-${excluded}`),
  );
  const request = fc.record({
    query: fc.tuple(fc.array(word, { minLength: 1, maxLength: 4 }), extra).map((parts) => parts.flat().join(" ")),
    offset: fc.constantFrom(0, 0, 10, 200),
    order: fc.constantFrom("relevance", "relevance", "relevance", "newest"),
  });
  for (const asked of await fc.sample(request, { numRuns: 300, seed: 1 })) {
    const [quick, whole] = [await answer(index, asked), await answer(exhaustive(built), asked)];
    expect(shown(quick), JSON.stringify(asked)).toEqual(shown(whole));
    if (quick.totalIsMinimum) expect(quick.total).toBeLessThanOrEqual(whole.total);
    else expect(quick.total).toBe(whole.total);
  }
});

/** The answer, and the blocks that were read for it. */
async function watch(query) {
  const read = new Set();
  const answered = await answer(
    indexWith((block) => read.add(block)),
    { query },
  );
  return { ...answered, read: [...read] };
}

test("a common word alone needs only some of its postings, and says that there are more", async () => {
  const { totalIsMinimum, results, read } = await watch("apple");
  expect([totalIsMinimum, results.length]).toEqual([true, 10]);
  expect(read.reduce((sum, { count }) => sum + count, 0)).toBeLessThan(SITES * PAGES * 0.2);
});

test("a question that short pages answer leaves the longest pages unread", async () => {
  const { results, read } = await watch("what is an apple");
  const having = (lengthClass) => read.filter(({ ceilings }) => ceilings[lengthClass] > 0).length;
  expect(results).toHaveLength(10);
  expect(having(3)).toBeGreaterThan(0);
  expect(having(0)).toBe(0);
});

test("where the heads have no page in common, the first tiers are tried before all others are read", async () => {
  const { results, totalIsMinimum } = await watch("why is it apple or bread");
  expect([results.length, totalIsMinimum]).toEqual([10, true]);
});

test("a filter or a rare second word loses no page, however weak the common word is there", async () => {
  const having = (pages, ...words) =>
    pages.filter((page) => words.every((word) => Object.values(page.words).join(" ").includes(word)));
  const found = async (query) => (await answer(index, { query, limit: 1000 })).results;
  const urls = (pages) => pages.map(({ url }) => url).sort();
  expect(urls(await found("apple site:s47.example"))).toEqual(urls(having(sites[47].pages, "apple")));
  const all = sites.flatMap(({ pages }) => pages);
  expect(urls(await found("apple honey"))).toEqual(urls(having(all, "apple", "honey")));
});

test("one page of results continues where the last one ended", async () => {
  const pages = await Promise.all([0, 10, 20].map((offset) => answer(index, { query: "apple bread", offset })));
  expect(pages.flatMap(shown)).toEqual(shown(await answer(index, { query: "apple bread", limit: 30 })));
});
