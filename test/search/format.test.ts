import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { importStemmers, stemmerGroups } from "../../pipeline/analysis/stemmers.ts";
import { wordsOf } from "../../pipeline/analysis/words.ts";
import { shortName, stemmerScript } from "../../pipeline/index/files.ts";
import { intersection, pagesOf, toPageSet, union, without } from "../../pipeline/index/page-set.ts";
import { decodeBlock, encodeBlock, lengthClassOf, mergeImpacts } from "../../pipeline/index/postings.ts";
import { createCache } from "../../pipeline/index/reader.ts";
import { placeOfPage } from "../../pipeline/index/stored-pages.ts";
import { decodeDictionary, dictionaryRecord, encodeDictionary } from "../../pipeline/index/word-lists.ts";
import { createResultWriter } from "../../pipeline/index/write/batch.ts";
import { gzipSections } from "../../pipeline/index/write/data-folder.ts";
import { splitIntoTiers } from "../../pipeline/index/write/parts.ts";
import { createWordTable } from "../../pipeline/index/write/vocabulary.ts";
import { withinWordBudget } from "../../pipeline/index/write/word-budget.ts";
import { writeStemmerScripts } from "../../pipeline/publish/stemmer-scripts.ts";
import { newFolder } from "./fixture.ts";

test("sets of pages unite, intersect and subtract like any others", () => {
  const pages = fc.uniqueArray(fc.nat(40)).map((numbers) => numbers.sort((a, b) => a - b));
  return fc.assert(
    fc.property(pages, pages, (a, b) => {
      const where = (isIn) =>
        toPageSet([...Array(41).keys()].filter((page) => isIn(a.includes(page), b.includes(page))));
      const sets = [toPageSet(a), toPageSet(b)];
      expect(union(sets)).toEqual(where((x, y) => x || y));
      expect(intersection(sets)).toEqual(where((x, y) => x && y));
      expect(without(...sets)).toEqual(where((x, y) => x && !y));
      expect([...pagesOf(sets[0], 10, 30)]).toEqual(a.filter((page) => page >= 10 && page < 30));
    }),
  );
});

test("a file of several sections is ordinary gzip", () => {
  return fc.assert(
    fc.property(fc.array(fc.uint8Array(), { minLength: 1 }), (sections) => {
      expect(gunzipSync(gzipSections(sections))).toEqual(Buffer.concat(sections));
    }),
  );
});

test("the cache lets go of what was used longest ago", async () => {
  const [cache, loaded] = [createCache(2), []];
  for (const key of "abacab") await cache(key, async () => loaded.push(key));
  expect(loaded.join("")).toBe("abcb");
});

test("a site past its budget of words keeps a share for each page, the weightiest first", () => {
  const pages = ["a", "b"].map((name) => ({ words: { 1: `${name}1 ${name}2 ${name}3 shared`, 9: `${name}9 shared` } }));
  expect(withinWordBudget(pages, 9)).toBe(pages);
  const kept = withinWordBudget(pages, 6).map(({ words }) => [...new Set(wordsOf(words))].sort().join(" "));
  expect(kept).toEqual(["a1 a9 shared", "b1 b2 b9 shared"]);
});

test("the word table numbers words as they are first met, however many there are", () => {
  const met = [];
  const table = createWordTable(5, (word) => met.push(word));
  const words = [...Array.from({ length: 5000 }, (_, at) => at.toString(36)), "ä", "𠮷"];
  const found = [];
  for (const text of [words.join(" "), ` toolong  ${words.join(" ")} `])
    table.forEach(text, (at) => found.push(met[at]));
  expect(met).toEqual(words);
  expect(found).toEqual([...words, ...words]);
});

test("a stemmer that is loaded only for its script leaves words in the others as they are", async () => {
  const words = ["values", "running", "x86", "größe", "jardins", "東京", "сады", "κήποι", "किताबें", "الحدائق"];
  const groups = stemmerGroups(["ar", "bg", "el", "hi", "hy", "ne", "ru", "ta", "uk"]);
  expect(groups).toHaveLength(6);
  for (const group of groups) {
    const others = words.filter((word) => !group.letters.test(word));
    for (const [language, stem] of Object.entries(await importStemmers(group))) {
      expect(
        others.map((word) => stem(word)),
        language,
      ).toEqual(others);
    }
  }
});

test("the scripts for the browser stem as the build does", async () => {
  const [outDir, words] = [newFolder(), ["jardins", "giardini", "haverne", "сады", "κήποι"]];
  const languages = ["da", "el", "fr", "it", "nb", "nn", "ru", "sr", "uk"];
  writeStemmerScripts(["de", "xx", ...languages], outDir);
  const stemsBy = (stemmers) =>
    Object.entries(stemmers).map(([language, stem]) => [language, words.map((word) => stem(word))]);
  for (const group of stemmerGroups(languages)) {
    const code = readFileSync(join(outDir, stemmerScript(Object.keys(group.modules))), "base64");
    const { default: stemmers } = await import(`data:text/javascript;base64,${code}`);
    expect(stemsBy(stemmers)).toEqual(stemsBy(await importStemmers(group)));
  }
  expect(readdirSync(join(outDir, "stemmers"))).toEqual(["da-fr-it-nb-nn-sr.js", "el.js", "ru-uk.js"]);
});

const toPostings = (impacts) => ({
  pages: Uint32Array.from(impacts, (_, at) => at * 3),
  impacts: Uint16Array.from(impacts),
});
const impactLists = fc.array(fc.integer({ min: 256, max: 2 ** 16 - 1 }), { minLength: 1, maxLength: 900, size: "max" });

test("postings read back as they were written, also with more different impacts than a palette holds", () => {
  return fc.assert(
    fc.property(impactLists, (impacts) => {
      const bytes = Buffer.concat(encodeBlock(toPostings(impacts)));
      expect(decodeBlock(bytes, { count: impacts.length })).toEqual(toPostings(impacts));
    }),
  );
});

test("tiers hold each posting once, and none above the ceiling of its length class", () => {
  return fc.assert(
    fc.property(impactLists, (impacts) => {
      const { head, blocks } = splitIntoTiers(toPostings(impacts), { whole: 30, head: 10, firstTier: 40, block: 50 });
      const found = [];
      for (const { pages, impacts } of [head, ...blocks.map(({ postings }) => postings)]) {
        for (const [at, page] of pages.entries()) found.push([page, impacts[at]]);
      }
      expect(found.sort(([a], [b]) => a - b)).toEqual(impacts.map((impact, at) => [at * 3, impact]));
      const isAbove = (impact, ceiling) => mergeImpacts(impact, ceiling) !== ceiling;
      for (const { postings, ceilings } of blocks) {
        expect(postings.impacts.some((impact) => isAbove(impact, ceilings[lengthClassOf(impact)]))).toBe(false);
      }
    }),
  );
});

test("pages with much text get more files of results, within the budget, and each is found again", () => {
  const text = (at, length) => Array.from({ length }, (_, word) => shortName(`${at} ${word}`)).join(" ");
  const pages = Array.from({ length: 990 }, (_, at) => ({ at, excerpt: text(at, Math.floor(at / 100) % 2 ? 20 : 2) }));
  const files = new Map();
  const folder = { write: (name, content) => files.set(name, JSON.parse(content)) };
  const writer = createResultWriter(
    folder,
    { number: 0, expectedPages: 1000 },
    { pagesPerGroup: 100, filesPerGroup: 4 },
  );
  pages.forEach(writer.add);
  const filesOfGroups = writer.end();
  const found = pages.map(({ at }) => {
    const [name, position] = placeOfPage({ pagesPerGroup: 100, batches: [{ pages: 990, filesOfGroups }] }, at);
    return files.get(name)[position];
  });
  expect(found).toEqual(pages);
  expect(files.size).toBeLessThanOrEqual(40);
  expect(filesOfGroups[3]).toBeGreaterThan(3 * filesOfGroups[2]);
});

test("a dictionary's file gives each word its entry, and nothing for other words", () => {
  const entries = {
    haus: { rarity: 7, noun: true },
    hauen: { rarity: 17, noun: false },
    hau: { rarity: 0, noun: false },
  };
  const records = Object.entries(entries).map(([word, entry]) => dictionaryRecord(word, entry));
  const dictionary = decodeDictionary(Buffer.concat(encodeDictionary(records)));
  expect(["haus", "hauen", "hau", "haut"].map(dictionary.get)).toEqual([...Object.values(entries), undefined]);
});
