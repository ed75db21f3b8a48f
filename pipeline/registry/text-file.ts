/** Reads a text file that a person wrote. */
import { lstatSync, readFileSync } from "node:fs";
import type { Problem } from "./problems.ts";

/** What operating systems and editors leave behind, and a folder's own description. */
export function isLitter(name: string): boolean {
  return /^\.|~$|^(thumbs\.db|desktop\.ini|readme(\.md|\.txt)?)$/i.test(name);
}

/** The text of a plain UTF-8 file within the size limit, or what is wrong with the file. */
export function readTextFile(file: string, maxBytes: number): string | Problem {
  const stats = lstatSync(file);
  if (stats.isDirectory()) return { file, message: "is a folder. Move its files up beside it." };
  if (!stats.isFile()) return { file, message: "is a symbolic link or a special file. Put the file itself here." };
  if (stats.size > maxBytes)
    return { file, message: `has ${stats.size} bytes, and the limit is ${maxBytes}. Shorten it.` };
  const text = new TextDecoder().decode(readFileSync(file));
  const garbled = text.search(/[\ufffd\0]/);
  if (garbled < 0) return text;
  return { file, line: lineAt(text, garbled), message: "is not UTF-8 text. Save it with the encoding UTF-8." };
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
