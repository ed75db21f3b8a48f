/** The stemmers of the index's languages, as code for the browser. They have much in common, and compress well together. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { ANY_LETTER, type StemmerGroup, stemmerGroups } from "../analysis/stemmers.ts";
import { stemmerScript } from "../index/files.ts";
import { writeInto } from "./out-folder.ts";

const require = createRequire(import.meta.url);

/** An expression for an object with each language's stemmer, made from their CommonJS modules. */
function toCode(modules: StemmerGroup["modules"]): string {
  const properties = Object.entries(modules).map(([language, specifier]) => {
    const source = readFileSync(require.resolve(specifier), "utf8");
    return `${language}: ((exports) => {${source}\nreturn exports.stemmer})({})`;
  });
  return `{${properties.join(",\n")}}`;
}

/** These come with the search page. */
export function stemmersForEveryQuery(languages: string[]): string {
  return toCode(stemmerGroups(languages).find(({ letters }) => letters === ANY_LETTER)?.modules ?? {});
}

/** A file for each group, also for that in the page: an open tab may meet a newer index with more languages. */
export function writeStemmerScripts(fields: string[], outDir: string): void {
  for (const { modules } of stemmerGroups(fields)) {
    writeInto(outDir, stemmerScript(Object.keys(modules)), `export default ${toCode(modules)};\n`);
  }
}
