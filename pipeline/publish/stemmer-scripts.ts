/** Writes the stemmers of the index's languages for the browser. They have much code in common, so a group is one file. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { stemmerGroups } from "../analysis/stemmers.ts";
import { stemmerScript } from "../index/files.ts";

const require = createRequire(import.meta.url);

/** An expression for the stemmer that a CommonJS module exports. */
function stemmerIn(specifier: string): string {
  return `((exports) => {${readFileSync(require.resolve(specifier), "utf8")}\nreturn exports.stemmer})({})`;
}

export function writeStemmerScripts(fields: string[], outDir: string): void {
  for (const { modules } of stemmerGroups(fields)) {
    const file = join(outDir, stemmerScript(Object.keys(modules)));
    const stemmers = Object.entries(modules).map(([language, specifier]) => `${language}: ${stemmerIn(specifier)}`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `export default {\n${stemmers.join(",\n")}\n};\n`);
  }
}
