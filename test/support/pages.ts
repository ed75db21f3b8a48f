import { checkWording } from "../../pipeline/publish/check-wording.ts";
import { buildPages as buildWithAstro } from "../../pipeline/publish/pages.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";

/** Builds the pages without an index. */
export async function buildPages({ dataDir, outDir }: { dataDir: string; outDir: string }): Promise<void> {
  const registry = loadRegistry(dataDir);
  const { languages } = await checkWording(dataDir, registry.config);
  await buildWithAstro(registry, languages, outDir);
}
