import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { importStemmers, stemmerGroups } from "../../pipeline/analysis/stemmers.ts";
import { WASM_FILE } from "../../pipeline/index/files.ts";
import { decodeManifest } from "../../pipeline/index/manifest.ts";
import { openIndex } from "../../pipeline/index/reader.ts";
import { answer } from "../../pipeline/search/engine.ts";
import { build, site } from "./fixture.ts";

const many = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`p${at}`, "Verein"]));
const outDir = await build([
  site("a.example", { ...many, satzung: "Satzung" }),
  site("fr.example", { p: "blaireau" }, { language: "fr" }),
  site("ru.example", { p: "барсук" }, { language: "ru" }),
]);
const read = (path) => readFileSync(join(outDir, "pagefind", path));
const french = await importStemmers(stemmerGroups(["fr"])[0]);

/** Answers downloads only when the search can go no further without them, and gives what each such round asked for. */
async function search(query, fails = () => false) {
  const [rounds, waiting] = [[], []];
  const hold = (kind) => new Promise((resolve) => waiting.push({ kind, resolve }));
  async function readFile(path) {
    if (path !== WASM_FILE) await hold(path.split("/")[1]);
    if (fails(path)) throw new Error("unreachable");
    return gunzipSync(read(path));
  }
  const load = (group) => hold("stemmers").then(() => importStemmers(group));
  const index = openIndex(decodeManifest(read("manifest.json").toString()), readFile, { atHand: french, load });
  const answered = answer(index, { query });
  while (!(await Promise.race([answered, setImmediate()]))) {
    if (waiting.length > 0) rounds.push([...new Set(waiting.map(({ kind }) => kind))].sort());
    for (const { resolve } of waiting.splice(0)) resolve();
  }
  return { rounds, found: (await answered).results.length };
}

test("a word with many results takes one round trip for its part and one for its results", async () => {
  const { rounds, found } = await search("Verein");
  expect([found, rounds.length]).toEqual([10, 2]);
});

test("in a small index, a word with few results takes no more round trips", async () => {
  const { rounds, found } = await search("Satzung");
  expect([found, rounds.length]).toEqual([1, 2]);
});

test("stemmers are loaded only if they are not at hand, and the query has their letters", async () => {
  const [latin, cyrillic] = [await search("blaireaux"), await search("барсуки")];
  expect([latin.found, cyrillic.found]).toEqual([1, 1]);
  expect(latin.rounds.flat()).not.toContain("stemmers");
  expect(cyrillic.rounds.flat()).toContain("stemmers");
});

test("a download that ran ahead and was not needed may fail", async () => {
  const { rounds, found } = await search("Verein", (path) => path.includes("dictionary"));
  expect(rounds[0]).toContain("dictionary");
  expect(found).toBe(10);
});
