/** Reads the data folder for the content collections. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkWording } from "../../pipeline/publish/check-wording.ts";
import { loadUsableRegistry } from "../../pipeline/registry/registry.ts";
import type { LanguageWording } from "../../pipeline/wording/types.ts";
import { type Catalog, readCatalog } from "./catalog.ts";

export type Source = Catalog & { wordings: LanguageWording[] };

/** Page lists and images need no rendering, so they go straight to `publicDir`, which Astro publishes as it is. */
export async function readSource(dataDir: string, publicDir: string): Promise<Source> {
  function publish(path: string, content: string | Buffer): void {
    const file = join(publicDir, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }

  const registry = loadUsableRegistry(dataDir);
  // Its problems must not hold up a removal. `build` names them once the site is written.
  const { languages, files } = await checkWording(dataDir, registry.config);
  for (const [path, image] of files) publish(path, image);
  const catalog = readCatalog(registry, (path, file) => publish(path, JSON.stringify(file)));
  return { ...catalog, wordings: languages };
}
