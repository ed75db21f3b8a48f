import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { operatorLogoPath } from "../catalog/media-paths.ts";
import type { PublishedSite } from "../catalog/types.ts";
import type { Problem } from "../registry/problems.ts";
import { configFile, type Registry } from "../registry/registry.ts";
import { BadImage, blankImage, type ImageShape, reencode, siteImageFile } from "./images.ts";

export type ShownImages = Pick<PublishedSite, "id" | "logo" | "header">;

export async function writeImage(outDir: string, path: string, content: Buffer): Promise<void> {
  await mkdir(dirname(join(outDir, path)), { recursive: true });
  await writeFile(join(outDir, path), content);
}

/**
 * Writes the operator's logo, and the images of those sites that may show them. Resolves to the problems of those that
 * cannot be read. Pages and index already name them, so a blank image takes their place.
 */
export async function writeMedia(
  { dataDir, config, sites }: Registry,
  shown: ShownImages[],
  outDir: string,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  async function write(
    path: string,
    source: string,
    shape: ImageShape,
    namedAt: Omit<Problem, "message">,
  ): Promise<void> {
    const content = await reencode(source, shape).catch((error) => {
      if (!(error instanceof BadImage)) throw error;
      problems.push({ ...namedAt, message: error.message });
      return blankImage(shape);
    });
    await writeImage(outDir, path, content);
  }

  const logoPath = operatorLogoPath(config);
  if (logoPath && config.logo)
    await write(logoPath, join(dataDir, config.logo), "operatorLogo", { file: configFile(dataDir) });
  const byId = new Map(sites.map((site) => [site.id, site]));
  for (const images of shown) {
    for (const image of ["logo", "header"] as const) {
      const [path, site] = [images[image], byId.get(images.id)];
      const file = site && siteImageFile(dataDir, site, image);
      if (path && file) await write(path, file, image, { file: site.file, line: site.lineOf([image]) });
    }
  }
  return problems;
}
