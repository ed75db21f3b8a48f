/** Reads the crawl's data for the content collections. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readPagesInput } from "../../pipeline/publish/pages-input.ts";
import type { LanguageWording } from "../../pipeline/wording/languages.ts";
import { type Catalog, readCatalog } from "./catalog.ts";

export type Source = Catalog & { wordings: LanguageWording[] };

/** The lists of pages need no rendering, so they go straight to `outDir`. */
export function readSource(inputFile: string, outDir: string): Source {
  const { registry, wordings } = readPagesInput(inputFile);
  const catalog = readCatalog(registry, (path, details) => {
    const file = join(outDir, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(details));
  });
  return { ...catalog, wordings };
}
