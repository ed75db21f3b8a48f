/** Each thing that pipeline/index/pagefind/ relies on. Run these first after upgrading Pagefind. */
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { PAGEFIND_VERSION } from "../../pipeline/index/files.ts";
import { buildDictionaries, readWasm } from "../../pipeline/index/pagefind/indexer.ts";
import { MAX_DICTIONARY_TERMS, startPagefind } from "../../pipeline/index/pagefind/look-up.ts";
import { newFolder } from "./fixture.ts";

const wasm = await readWasm(newFolder());
const lookUp = await startPagefind(wasm);
const build = (...termLists) => buildDictionaries(termLists, newFolder());
const many = Array.from({ length: MAX_DICTIONARY_TERMS }, (_, at) => `word${at}`);

test("the installed Pagefind is the release that was tested", () => {
  const installed = JSON.parse(readFileSync(new URL("../package.json", import.meta.resolve("pagefind")), "utf8"));
  expect(installed.version).toBe(PAGEFIND_VERSION);
});

test("each list of terms gets an index of its own, where a term's location is its position", async () => {
  const [first, second] = await build(["dachs", "fuchs"], ["fuchs", "hase"]);
  expect([first, second].map((dictionary) => lookUp(dictionary, "fuchs", "exact"))).toEqual([[1], [0]]);
  expect(lookUp(first, "hase", "exact")).toEqual([]);
});

test("an exact look-up is not stemmed, and matches no longer and no shorter word", async () => {
  const [dictionary] = await build(["garden", "gardening"]);
  const found = ["garden", "gard", "gardens", "gardening"].map((term) => lookUp(dictionary, term, "exact"));
  expect(found).toEqual([[0], [], [], [1]]);
});

test("a prefix finds every term that begins with it", async () => {
  const [dictionary] = await build(["gabel", "gartenþde", "gartþen", "gast"]);
  expect(lookUp(dictionary, "gart", "prefix")).toEqual([1, 2]);
});

test("terms that differ only in what Pagefind would drop stay apart", async () => {
  const terms = ["a b", "a-b", "ab", "aB", "äb", "að0062", "a1b", "दाल", "दिल", "パス", "バス", "𠮷", "<b>", "\u200b"];
  const [dictionary] = await build(terms);
  expect(terms.map((term) => lookUp(dictionary, term, "exact"))).toEqual(terms.map((_, at) => [at]));
});

test("the largest dictionary fits into one chunk", async () => {
  const [dictionary] = await build(many);
  expect(lookUp(dictionary, many.at(-1), "exact")).toEqual([many.length - 1]);
});

test("opened dictionaries are freed, and open again when they are needed", async () => {
  const instances = [];
  const { Instance } = WebAssembly;
  vi.spyOn(WebAssembly, "Instance").mockImplementation(
    class extends Instance {
      constructor(...args) {
        super(...args);
        instances.push(this);
      }
    },
  );
  onTestFinished(() => void vi.restoreAllMocks());
  const own = await startPagefind(wasm);
  const [dictionary] = await build(many);
  own(dictionary, "word7", "exact");
  for (let opened = 0; opened < 60; opened++) own({ ...dictionary }, "word7", "exact");
  expect(instances.length).toBeGreaterThan(1);
  expect(instances.at(-1).exports.memory.buffer.byteLength).toBeLessThan(50e6);
  expect(own(dictionary, "word7", "exact")).toEqual([7]);
});
