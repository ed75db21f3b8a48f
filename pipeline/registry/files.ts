/** Finds, reads and writes the files that people write in a data folder. */
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Document, visit } from "yaml";
import type { z } from "zod";
import { decodeText, encodingOf } from "../text.ts";
import { type Parsed, parseYaml } from "./parse.ts";
import type { Problem } from "./problems.ts";

export const MAX_FILE_BYTES = 64 * 1024;

const YAML_ENDING = /\.ya?ml$/i;
const ID = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._~+ -]{0,119}$/u;
// File systems allow 255 bytes for a name, and the store adds up to 11 to a site's id.
const MAX_ID_BYTES = 244;

/** Where a value stands. */
export type Origin = { file: string; lineOf: Parsed<unknown>["lineOf"] };
export type Named<T> = T & Origin & { id: string };

export function idOf(fileName: string): string {
  return fileName.replace(YAML_ENDING, "").normalize("NFC");
}

export function readYamlFile<T extends z.ZodType>(file: string, schema: T): Parsed<z.output<T>> {
  const source = readTextFile(file, MAX_FILE_BYTES);
  return typeof source === "string" ? parseYaml(file, source, schema) : { problems: [source], lineOf: () => 1 };
}

/** Reads every file of a folder, in the order of their names. Nothing in it is passed over in silence. */
export function readYamlFolder<T extends z.ZodType<object>>(
  folder: string,
  schema: T,
  problems: Problem[],
): Named<z.output<T>>[] {
  if (!existsSync(folder)) return [];
  if (!lstatSync(folder).isDirectory()) {
    problems.push({ file: folder, message: "must be a real folder, not a file or a symbolic link." });
    return [];
  }
  const found: Named<z.output<T>>[] = [];
  const fileById = new Map<string, string>();
  for (const name of readdirSync(folder).sort()) {
    if (isLitter(name)) continue;
    const file = join(folder, name);
    const id = idOf(name);
    const namesake = fileById.get(id.toLowerCase());
    fileById.set(id.toLowerCase(), file);
    if (!YAML_ENDING.test(name)) {
      problems.push({ file, message: "does not end in .yaml. Rename it, or move it out of this folder." });
    } else if (!ID.test(id)) {
      problems.push({ file, message: "has an unusable name. Use at most 120 letters, digits, dots and hyphens." });
    } else if (Buffer.byteLength(id) > MAX_ID_BYTES) {
      const message = `has a name of ${Buffer.byteLength(id)} bytes, and the limit is ${MAX_ID_BYTES}. Shorten it.`;
      problems.push({ file, message });
    } else if (namesake) {
      problems.push({ file, message: `has the same name as ${namesake}. Rename or delete one of the two.` });
    } else {
      const { value, lineOf, problems: own } = readYamlFile(file, schema);
      problems.push(...own);
      if (value) found.push({ ...value, id, file, lineOf });
    }
  }
  return found;
}

/** What operating systems and editors leave behind, and a folder's own description. */
export function isLitter(name: string): boolean {
  return /^\.|~$|^(thumbs\.db|desktop\.ini|readme(\.md|\.txt)?)$/i.test(name);
}

/** The text of a plain file within the size limit, or what is wrong with the file. */
export function readTextFile(file: string, maxBytes: number): string | Problem {
  const stats = lstatSync(file);
  if (stats.isDirectory()) return { file, message: "is a folder. Move its files up beside it." };
  if (!stats.isFile()) return { file, message: "is a symbolic link or a special file. Put the file itself here." };
  if (stats.size > maxBytes)
    return { file, message: `has ${stats.size} bytes, and the limit is ${maxBytes}. Shorten it.` };
  const bytes = readFileSync(file);
  const encoding = encodingOf(bytes);
  const text = decodeText(bytes, encoding);
  // UTF-8 with a line added in Windows-1252 is read as the latter, which would turn an excluded /müller into /mÃ¼ller.
  const garbled = text.search(encoding === "windows-1252" ? /\0|Ã[^\p{ASCII}]/u : /[\0\ufffd]/);
  if (garbled < 0) return text;
  return { file, line: lineAt(text, garbled), message: "has damaged characters. Save it with the encoding UTF-8." };
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** YAML in which every text stays text, also for a reader that takes `no` for a boolean or `1:30` for a number. */
export function yamlText(value: object): string {
  const document = new Document(value, { compat: "yaml-1.1" });
  visit(document, {
    Seq(_key, list) {
      list.flow = list.items.length <= 20;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
