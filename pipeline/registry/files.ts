/** Finds and reads the YAML files of a data folder. */
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { type Parsed, parseYaml } from "./parse.ts";
import type { Problem } from "./problems.ts";

export const MAX_FILE_BYTES = 64 * 1024;

const YAML_ENDING = /\.ya?ml$/i;
const ID = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._~+ -]{0,119}$/u;
// What operating systems and editors leave behind, and a folder's own description.
const LITTER = /^\.|~$|^(thumbs\.db|desktop\.ini|readme(\.md|\.txt)?)$/i;
const NOT_PLAIN = "is a symbolic link or a special file. Put the file itself here.";

/** Where a value stands. */
export type Origin = { file: string; lineOf: Parsed<unknown>["lineOf"] };
export type Named<T> = T & Origin & { id: string };

export function readYamlFile<T extends z.ZodType>(file: string, schema: T): Parsed<z.output<T>> {
  const fail = (message: string): Parsed<never> => ({ problems: [{ file, message }], lineOf: () => 1 });
  const stats = lstatSync(file);
  if (!stats.isFile()) return fail(stats.isDirectory() ? "is a folder. Move its files up beside it." : NOT_PLAIN);
  if (stats.size > MAX_FILE_BYTES)
    return fail(`has ${stats.size} bytes, and the limit is ${MAX_FILE_BYTES}. Shorten it.`);
  const source = new TextDecoder().decode(readFileSync(file));
  const garbled = source.search(/[\ufffd\0]/);
  if (garbled >= 0) {
    const line = source.slice(0, garbled).split("\n").length;
    return {
      problems: [{ file, line, message: "is not UTF-8 text. Save it with the encoding UTF-8." }],
      lineOf: () => 1,
    };
  }
  return parseYaml(file, source, schema);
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
    if (LITTER.test(name)) continue;
    const file = join(folder, name);
    const id = name.replace(YAML_ENDING, "").normalize("NFC");
    const twin = fileById.get(id.toLowerCase());
    fileById.set(id.toLowerCase(), file);
    if (!YAML_ENDING.test(name)) {
      problems.push({ file, message: "does not end in .yaml. Rename it, or move it out of this folder." });
    } else if (!ID.test(id)) {
      problems.push({ file, message: "has an unusable name. Use at most 120 letters, digits, dots and hyphens." });
    } else if (twin) {
      problems.push({ file, message: `has the same name as ${twin}. Rename or delete one of the two.` });
    } else {
      const { value, lineOf, problems: own } = readYamlFile(file, schema);
      problems.push(...own);
      if (value) found.push({ ...value, id, file, lineOf });
    }
  }
  return found;
}
