/** Where the wording is: shipped in site/, and the operator's own in the data folder. */
import { readdirSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isLitter } from "../registry/files.ts";
import type { Problem } from "../registry/problems.ts";

export function shippedPath(path: string): string {
  return fileURLToPath(new URL(`../../site/${path}`, import.meta.url));
}

/** The names in a folder that may be missing. */
export function namesIn(folder: string, problems: Problem[]): string[] {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return readdirSync(folder).filter((name) => !isLitter(name));
  if (stats) problems.push({ file: folder, message: "must be a folder." });
  return [];
}
