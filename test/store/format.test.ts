import { expect, test } from "vitest";
import { deserialise, serialise } from "../../pipeline/store/format.ts";

const at = (path: string | number) => `http://a.example/${path}`;
const record = (path: string, links: string[], checked: string, read?: string) => ({
  url: at(path),
  kind: "skipped",
  checked,
  read,
  links: links.map(at),
});
const read = (text: string) => deserialise("file", Buffer.from(text));
const [MAY, JUNE] = ["2026-05-01T00:00:00.000Z", "2026-06-01T00:00:00.000Z"];

test("a site's file reads back as it was written, also where link numbers collide", () => {
  const many = Array.from({ length: 20_000 }, (_, n) => `seite-${n}`);
  const records = [record("a", many, JUNE, MAY), record("b", ["a"], JUNE, JUNE), record("c", [], MAY)];
  expect(read(serialise({ state: {}, records }, "r")).records).toEqual(records);
});

test("the line of an unchanged record survives a new check and a new page", () => {
  const lineOfZ = (records) =>
    serialise({ state: {}, records }, "r")
      .split("\n")
      .find((line) => line.startsWith(`{"url":"${at("z")}"`));
  const before = lineOfZ([record("z", ["m", "y"], MAY, MAY)]);
  expect(before).toBeDefined();
  expect(lineOfZ([record("a", ["b"], JUNE), record("z", ["m", "y"], JUNE, MAY)])).toBe(before);
});

test("a file without its last line is damaged", () => {
  const text = serialise({ state: {}, records: [record("a", [], MAY)] }, "r").replace(/[^\n]*\n$/, "");
  expect(read(text).state.damaged).toEqual({ line: 3, cause: "its last line is missing" });
});

test("a file with a changed letter is damaged, and one with other line endings is not", () => {
  const text = serialise({ state: {}, records: [record("a", [], MAY)] }, "r");
  expect(read(text.replace('"kind"', '"kimd"')).state.damaged).toEqual({ cause: "its check sum is wrong" });
  for (const saved of [text.replaceAll("\n", "\r\n"), `\ufeff${text}`, text.trim(), `${text}\n`])
    expect(read(saved)).toEqual(read(text));
});

test("a summary that was altered is not believed, and the records are kept", () => {
  const text = serialise({ state: { pendingNews: ["a"] }, records: [record("a", [], MAY)] }, "r");
  const { state, records } = read(text.replace('"pendingNews":["a"]', '"pendingNews":5'));
  expect(state).toEqual({ damaged: { line: 1, cause: "its summary is missing or altered" } });
  expect(records).toMatchObject([{ url: at("a") }]);
});

test("an entry whose words are no text is not kept", () => {
  const page = { ...record("a", [], MAY), entry: { title: "A", excerpt: "", words: { 1: 5 } } };
  expect(read(serialise({ state: {}, records: [page] }, "r"))).toMatchObject({
    records: [],
    state: { damaged: { line: 3 } },
  });
});
