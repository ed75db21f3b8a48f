import { globSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitWords } from "../../pipeline/analysis/words.ts";
import { UserError } from "../../pipeline/errors.ts";
import { openBuiltSite } from "../../pipeline/publish/open.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { dataFolder } from "../support/data.ts";
import { build, engine, newFolder, site } from "./fixture.ts";

const filesOf = (outDir) => globSync("**/*.{json,bin}", { cwd: outDir }).sort();
const contentOf = (outDir) => filesOf(outDir).map((file) => [file, readFileSync(join(outDir, file), "base64")]);

test("no byte of the index depends on the order of a page's text", async () => {
  const words = "der geheime Dachs gräbt nachts unter dem alten Gartenzaun".split(" ");
  const [forwards, backwards] = await Promise.all(
    [words, words.toReversed()].map((text) => build([site("a.example", { p: text.join(" ") })])),
  );
  expect(contentOf(forwards)).toEqual(contentOf(backwards));
  const unpacked = globSync(join(forwards, "**/*.bin")).map((file) => gunzipSync(readFileSync(file)).toString());
  expect(unpacked.join()).toContain("dachs");
  expect(unpacked.join()).not.toMatch(/geheime\W+dachs/i);
});

test("a new build leaves no file of the one before", async () => {
  const outDir = await build([site("a.example", { p: "Dachs" })]);
  const sites = [site("b.example", { p: "Fuchs" })];
  expect(contentOf(await build(sites, outDir))).toEqual(contentOf(await build(sites)));
});

test("a file that cannot be read is an error, and is tried again by the next query", async () => {
  const outDir = await build([site("a.example", { p: "Dachs" })]);
  const search = await openBuiltSite(outDir);
  const [part] = globSync(join(outDir, "pagefind/*/terms/*"));
  renameSync(part, `${part}.away`);
  await expect(search({ query: "Dachs" })).rejects.toThrow("cannot be read");
  renameSync(`${part}.away`, part);
  expect((await search({ query: "Dachs" })).total).toBe(1);
});

describe("an index of many parts and batches", async () => {
  const PAGES = 1500;
  const spelled = (number) => `q${[...`${number}`].map((digit) => "bcdfghjklm"[digit]).join("o")}x`;
  // Page n has the words of all divisors of n up to 60, and a hundred that it shares with one other page.
  const textOf = (page) => [
    ...Array.from({ length: 60 }, (_, at) => at + 1).flatMap((divisor) => (page % divisor ? [] : `d${divisor}`)),
    ...Array.from({ length: 100 }, (_, at) => spelled((page >> 1) * 100 + at)),
  ];
  const pages = Object.fromEntries(Array.from({ length: PAGES }, (_, page) => [`p${page}`, textOf(page).join(" ")]));
  const { ask, find } = await engine(site("a.example", pages, { language: "en" }));

  test("finds exactly the pages with a word", async () => {
    for (const divisor of [1, 2, 7, 60]) {
      const found = (await find(`d${divisor}`, { limit: PAGES })).map((page) => Number(page.slice(3)));
      expect(found.sort((a, b) => a - b)).toEqual([...Array(PAGES).keys()].filter((page) => page % divisor === 0));
    }
    for (let pair = 0; pair < PAGES / 2; pair += 7) {
      expect((await find(spelled(pair * 100 + (pair % 100)))).sort()).toEqual([`a/p${pair * 2}`, `a/p${pair * 2 + 1}`]);
    }
  });

  test("corrects a typo at either end of a word", async () => {
    const word = spelled(54321);
    for (const typo of [`z${word.slice(1)}`, `${word.slice(0, -1)}z`]) expect((await ask(typo)).corrected).toBe(word);
  });

  test("completes a prefix of very many words with the common ones", async () => {
    expect((await ask("q", { typing: true })).total).toBeGreaterThan(0);
  });
});

test("any word in any language finds its page", async () => {
  const languages = "ar bg da de el en es fi fr ga hi hu hy id it lt nb ne nl pt ro ru sr sv ta tr uk zh und".split(
    " ",
  );
  const letters = fc.constantFrom(..."aeioustnrßäöüéıİþσςαοέиаяійїكتابहिन्दीதமிழ்աբ한글がカ東京𠮷½ǅ7");
  const texts = await fc.sample(fc.string({ unit: letters, minLength: 1, maxLength: 9 }), {
    numRuns: 20 * 29,
    seed: 1,
  });
  const sites = languages.map((language, at) =>
    site(`${language}.example`, { p: texts.slice(at * 20, at * 20 + 20).join(" ") }, { language }),
  );
  const { find } = await engine(...sites);
  for (const [at, text] of texts.entries()) {
    if (splitWords(text).length === 0) continue;
    const language = languages[Math.floor(at / 20)];
    expect(await find(`"${text}"`, { language }), text).toEqual([`${language}/p`]);
  }
});

test("threads that read a data folder for themselves give the same answers, and the same error for a newer format", async () => {
  const dataDir = dataFolder({
    "sites/a.yaml": "url: https://a.example/\n",
    "sites/b.yaml": "url: https://b.example/\n",
  });
  for (const id of ["a", "b"]) {
    const entry = { title: id, excerpt: "", language: "en", words: { 1: `badger ${id}x` }, excerptLimit: 160 };
    const record = {
      kind: "indexed",
      url: `https://${id}.example/`,
      checked: new Date().toISOString(),
      links: [],
      entry,
    };
    openStore(dataDir).write(id, { state: {}, records: [record] });
  }
  const answers = [1, 2].map(async (threads) => {
    const search = await openBuiltSite(await build(loadRegistry(dataDir), newFolder(), { layout: { threads } }));
    return search({ query: "badger" });
  });
  const [alone, together] = await Promise.all(answers);
  expect(together.total).toBe(2);
  expect(together).toEqual(alone);

  writeFileSync(join(dataDir, "crawl/b.jsonl"), '{"format":999}');
  await expect(build(loadRegistry(dataDir), newFolder(), { layout: { threads: 2 } })).rejects.toThrow(UserError);
});
