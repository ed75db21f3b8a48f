import { checkWording } from "../../pipeline/publish/check-wording.ts";
import { startAstro } from "../../pipeline/publish/pages.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";

/** Builds the pages without an index. */
export async function buildPages({ dataDir, outDir }: { dataDir: string; outDir: string }): Promise<void> {
  await using astro = startAstro();
  const registry = loadRegistry(dataDir);
  const { languages } = await checkWording(dataDir, registry.config);
  await astro.buildPages({ registry, wordings: languages }, outDir);
}
