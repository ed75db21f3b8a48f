import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { operatorLogoPath } from "../catalog/media-paths.ts";
import type { PublishedSite } from "../catalog/types.ts";
import type { Registry } from "../registry/registry.ts";
import { reencode, siteImageFile } from "./images.ts";

export type ShownImages = Pick<PublishedSite, "id" | "logo" | "header">;

/** Writes the operator's logo, and the images of those sites that may show them. */
export async function writeMedia(
  { dataDir, config, sites }: Registry,
  shown: ShownImages[],
  outDir: string,
): Promise<void> {
  async function write(path: string, content: Buffer): Promise<void> {
    await mkdir(dirname(join(outDir, path)), { recursive: true });
    await writeFile(join(outDir, path), content);
  }

  const logoPath = operatorLogoPath(config);
  if (logoPath && config.logo) await write(logoPath, await reencode(join(dataDir, config.logo), "operatorLogo"));
  const byId = new Map(sites.map((site) => [site.id, site]));
  for (const images of shown) {
    for (const image of ["logo", "header"] as const) {
      const [path, site] = [images[image], byId.get(images.id)];
      const file = site && siteImageFile(dataDir, site, image);
      if (path && file) await write(path, await reencode(file, image));
    }
  }
}
