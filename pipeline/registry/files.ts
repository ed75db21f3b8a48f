/** Finds, reads and writes the files that people write in a data folder. */
import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Document, visit } from "yaml";
import type { z } from "zod";
import { decodeText, encodingOf } from "../text.ts";
import { type Parsed, parseYaml } from "./parse.ts";
import type { Problem } from "./problems.ts";

export const MAX_FILE_BYTES = 64 * 1024;

const YAML_ENDING = /\.ya?ml$/i;
/** What operating systems and editors leave behind, and a folder's own description. */
const LITTER = /^\.|~$|^(thumbs\.db|desktop\.ini|readme(\.md|\.txt)?)$/i;
const ID = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._~+ -]{0,119}$/u;
// File systems allow 255 bytes for a name, and the store adds up to 11 to a site's id.
const MAX_ID_BYTES = 244;

/** Where a value stands. */
export type Origin = { file: string; lineOf: Parsed<unknown>["lineOf"] };
export type Named<T> = T & Origin & { id: string };
/** The files of a folder that could be read, and what is wrong with the others. */
export type Folder<T> = { files: Named<T>[]; problems: Problem[] };

export function idOf(fileName: string): string {
  return fileName.replace(YAML_ENDING, "").normalize("NFC");
}

const unread = (problem: Problem): Parsed<never> => ({ problems: [problem], lineOf: () => 1 });

export function readYamlFile<T extends z.ZodType>(file: string, schema: T): Parsed<z.output<T>> {
  const source = readTextFile(file, MAX_FILE_BYTES);
  return typeof source === "string" ? parseYaml(file, source, schema) : unread(source);
}

/** `namesake` is an earlier file with the same id. */
function faultOfName(name: string, namesake: string | undefined): string | undefined {
  const id = idOf(name);
  const bytes = Buffer.byteLength(id);
  if (!YAML_ENDING.test(name)) return "does not end in .yaml. Rename it, or move it out of this folder.";
  if (!ID.test(id)) return "has an unusable name. Use at most 120 letters, digits, dots and hyphens.";
  if (bytes > MAX_ID_BYTES) return `has a name of ${bytes} bytes, and the limit is ${MAX_ID_BYTES}. Shorten it.`;
  return namesake && `has the same name as ${namesake}. Rename or delete one of the two.`;
}

/** Reads every file of a folder, in the order of their names. Nothing in it is passed over in silence. */
export function readYamlFolder<T extends z.ZodType<object>>(folder: string, schema: T): Folder<z.output<T>> {
  if (existsSync(folder) && !lstatSync(folder).isDirectory())
    return {
      files: [],
      problems: [{ file: folder, message: "must be a real folder, not a file or a symbolic link." }],
    };
  const { files, problems }: Folder<z.output<T>> = { files: [], problems: [] };
  const fileById = new Map<string, string>();
  for (const name of namesIn(folder, problems).sort()) {
    const [file, id] = [join(folder, name), idOf(name)];
    const message = faultOfName(name, fileById.get(id.toLowerCase()));
    fileById.set(id.toLowerCase(), file);
    const { value, lineOf, problems: own } = message ? unread({ file, message }) : readYamlFile(file, schema);
    problems.push(...own);
    if (value) files.push({ ...value, id, file, lineOf });
  }
  return { files, problems };
}

/** The names in a folder that may be missing. */
export function namesIn(folder: string, problems: Problem[]): string[] {
  if (!existsSync(folder)) return [];
  if (statSync(folder).isDirectory()) return readdirSync(folder).filter((name) => !LITTER.test(name));
  problems.push({ file: folder, message: "must be a folder." });
  return [];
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
