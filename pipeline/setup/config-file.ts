/** Writes the config of a new data folder, or changes keys of one that is there. */
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { configFile } from "../registry/registry.ts";
import { writeAtomically } from "../store/atomic.ts";
import { yamlText } from "./yaml-text.ts";

/** Other keys and the comments of an existing file stay. */
export function writeConfig(dataDir: string, values: Record<string, unknown>): void {
  const file = configFile(dataDir);
  let text = yamlText(values);
  if (existsSync(file)) {
    const [document, changes] = [parseDocument(readFileSync(file, "utf8")), parseDocument(text)];
    for (const key of Object.keys(values)) document.set(key, changes.get(key, true));
    text = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  }
  writeAtomically(file, text);
  for (const folder of ["sites", "removals"]) mkdirSync(join(dataDir, folder), { recursive: true });
}
