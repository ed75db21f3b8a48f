import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { stemmerSource } from "../analysis/stemmers.ts";
import type { Manifest } from "./format.ts";

const CREDITS =
  "/*! Findling, with Pagefind, porter2 and fastest-levenshtein (MIT), and Orama's stemmers and stop words (Apache-2.0) */";

/** The path of a search module as a string literal. In the packed package, the modules are compiled to .js. */
function searchModule(name: string): string {
  return JSON.stringify(fileURLToPath(new URL(`../${name}${extname(import.meta.url)}`, import.meta.url)));
}

function entrySource(manifest: Manifest): string {
  const stemmers = manifest.fields.flatMap((field) => {
    const source = stemmerSource(field);
    return source ? [{ field, name: source.name, path: fileURLToPath(import.meta.resolve(source.module)) }] : [];
  });
  return [
    `import { createInstance } from "findling:pagefind";`,
    `import { start } from ${searchModule("search/worker")};`,
    ...stemmers.map(({ field, name, path }) => `import { ${name} as ${field} } from ${JSON.stringify(path)};`),
    `const stemmers = { ${stemmers.map(({ field }) => field).join(", ")} };`,
    `export const compiled = { manifest: ${JSON.stringify(manifest)}, stemmers, pagefind: { createInstance } };`,
    "export const connect = start(compiled);",
  ].join("\n");
}

/**
 * Writes the engine file: the search code, Pagefind's search API, the manifest and the stemmers of the languages that
 * occur.
 */
export async function writeEngine(file: string, manifest: Manifest, pagefindScript: string): Promise<void> {
  const standIns = `import { fetchMounted as fetch, pollAtOnce as setTimeout, withoutSegmenter as Intl } from ${searchModule("index/pagefind")};`;
  const modules: Record<string, string> = {
    "findling:entry": entrySource(manifest),
    "findling:pagefind": standIns + pagefindScript,
  };
  await build({
    input: "findling:entry",
    platform: "browser",
    tsconfig: false,
    plugins: [{ name: "findling", resolveId: (id) => (id in modules ? id : null), load: (id) => modules[id] }],
    output: { file, format: "esm", minify: true, postBanner: CREDITS },
  });
}
