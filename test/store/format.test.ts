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
const [MAY, JUNE] = ["2026-05-01T00:00:00.000Z", "2026-06-01T00:00:00.000Z"];

test("a site's file reads back as it was written, also where link numbers collide", () => {
  const many = Array.from({ length: 20_000 }, (_, n) => `seite-${n}`);
  const records = [record("a", many, JUNE, MAY), record("b", ["a"], JUNE, JUNE), record("c", [], MAY)];
  expect(deserialise("file", serialise({ state: {}, records }, "r")).records).toEqual(records);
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
  expect(deserialise("file", text).state.damaged).toEqual({ line: 3, cause: "its last line is missing" });
});
