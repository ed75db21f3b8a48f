/** Reads the synonyms that Findling ships and data/synonyms.txt: words that find each other, a group to a line. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { splitWords } from "../analysis/words.ts";
import { readTextFile } from "./files.ts";
import { type Problem, quote } from "./problems.ts";

/** A search downloads a part of the index for each synonym of its words. */
const LIMIT = { bytes: 256 * 1024, perGroup: 12, wordsEach: 4 };

/** A spreadsheet saves a row with semicolons or tabs, and fills it up with empty cells. */
const SEPARATOR = /[,;\t]/;
/** "#" begins a comment, except in "C#". */
const COMMENT = /(?:^"?|\s)#.*/;
const QUOTES = /^["'„“”‚‘’]+|["'„“”‚‘’]+$/g;
const OTHER_NOTATION = /=|->|→|[:|]|\s\/\s/;

function problemOf(group: string[]): string | undefined {
  const odd = group.find((entry) => OTHER_NOTATION.test(entry) || splitWords(entry).length === 0);
  if (odd) return `${quote(odd)} is not a word. Separate the words of a group with commas, as in "Kita, Kindergarten".`;
  if (new Set(group.map((entry) => splitWords(entry).join(" "))).size < 2)
    return `${quote(group[0])} has no synonym. Add one after a comma, as in "Kita, Kindergarten", or delete the line.`;
  if (group.length > LIMIT.perGroup)
    return `has ${group.length} synonyms, and the limit is ${LIMIT.perGroup}. Give each group a line of its own.`;
  const long = group.find((entry) => splitWords(entry).length > LIMIT.wordsEach);
  return long && `${quote(long)} has more than ${LIMIT.wordsEach} words. Shorten it, or add the missing comma.`;
}

function readGroups(file: string, problems: Problem[]): string[][] {
  const text = existsSync(file) ? readTextFile(file, LIMIT.bytes) : "";
  if (typeof text !== "string") {
    problems.push(text);
    return [];
  }
  return text.split(/\r\n?|\n/).flatMap((line, at) => {
    const cells = line.replace(COMMENT, "").split(SEPARATOR);
    const group = cells
      .map((cell) => cell.trim().replace(QUOTES, "").trim().replace(/\s+/g, " ").normalize())
      .filter(Boolean);
    if (group.length === 0) return [];
    const message = problemOf(group);
    if (message) problems.push({ file, line: at + 1, message });
    return message ? [] : [group];
  });
}

/** The groups as the operator wrote them. The file is optional, and a line with a problem is left out. */
export const readSynonyms = (dataDir: string, problems: Problem[]): string[][] =>
  readGroups(join(dataDir, "synonyms.txt"), problems);

/** The path is the same from lib/, which has only code. */
export const shippedSynonyms = (problems: Problem[] = []): string[][] =>
  readGroups(fileURLToPath(new URL("../../pipeline/registry/synonyms.txt", import.meta.url)), problems);
