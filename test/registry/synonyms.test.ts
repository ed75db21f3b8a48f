import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readSynonyms } from "../../pipeline/registry/synonyms.ts";

const scratch = mkdtempSync(join(tmpdir(), "findling-synonyms-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function read(content?: string | Buffer) {
  const [dataDir, problems] = [mkdtempSync(join(scratch, "data-")), []];
  if (content !== undefined) writeFileSync(join(dataDir, "synonyms.txt"), content);
  return { groups: readSynonyms(dataDir, problems), problems };
}

test("the file is optional", () => {
  expect(read()).toEqual({ groups: [], problems: [] });
});

test.each([
  "Kita, Kindergarten\nC#, C Sharp\n",
  "\ufeff# Stadt\r\n\r\nKita,Kindergarten,  # neu\r\n C# ,\u00a0C  Sharp",
  '"Kita";"Kindergarten";;\n;;;\nC#\tC Sharp\t',
])("it is read as people and spreadsheets save it: %j", (content) => {
  const groups = [
    ["Kita", "Kindergarten"],
    ["C#", "C Sharp"],
  ];
  expect(read(content)).toEqual({ groups, problems: [] });
});

test.each([
  ["Kita Kindergarten", "has no synonym"],
  ["Kita, KITA", "has no synonym"],
  ["Kita => Kindergarten, Hort", "Separate the words of a group with commas"],
  ["Kita, ???", "is not a word"],
  ["Kita, ein Ort für die Kleinen", "more than 4 words"],
  [[..."abcdefghijklm"].join(", "), "the limit is 12"],
])("the line %s is reported with its number, and the others count", (line, message) => {
  expect(read(`Rad, Fahrrad\n\n${line}\n`)).toMatchObject({
    groups: [["Rad", "Fahrrad"]],
    problems: [{ line: 3, message: expect.stringContaining(message) }],
  });
});

test("a file as Windows saves it gives the same groups", () => {
  expect(read(Buffer.from("Müll, Abfall", "latin1"))).toEqual({ groups: [["Müll", "Abfall"]], problems: [] });
});
