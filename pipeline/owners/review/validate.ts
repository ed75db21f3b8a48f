/** Everything that is wrong with a data folder by itself, at once and without the network. */
import { join } from "node:path";
import { BadImage, type ImageShape, reencode, siteImageFile } from "../../publish/images.ts";
import { InvalidData, type Problem } from "../../registry/problems.ts";
import { configFile, loadConfig, type Registry, readRemovals, readSites } from "../../registry/registry.ts";
import type { Config } from "../../registry/schemas.ts";

/** What could be read of a data folder. A file with a problem is left out. */
export type Reading = Omit<Registry, "config"> & { config?: Config; problems: Problem[] };

/** An image, and the line that names it. */
export type NamedImage = { path: string; shape: ImageShape; file: string; line?: number };

export function readData(dataDir: string): Reading {
  const problems: Problem[] = [];
  let config: Config | undefined;
  try {
    config = loadConfig(dataDir);
  } catch (error) {
    if (!(error instanceof InvalidData)) throw error;
    problems.push(...error.problems);
  }
  return { dataDir, config, sites: readSites(dataDir, problems), removals: readRemovals(dataDir, problems), problems };
}

export function namedImages({ dataDir, config, sites }: Reading): NamedImage[] {
  const images = sites.flatMap((site) =>
    (["logo", "header"] as const).flatMap((shape): NamedImage[] => {
      const path = siteImageFile(dataDir, site, shape);
      return path ? [{ path, shape, file: site.file, line: site.lineOf([shape]) }] : [];
    }),
  );
  if (config?.logo) images.push({ path: join(dataDir, config.logo), shape: "operatorLogo", file: configFile(dataDir) });
  return images;
}

/** Each image is decoded as the build would, so that what passes here cannot stop a build. */
export async function imageProblems(images: NamedImage[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { path, shape, file, line } of images) {
    try {
      await reencode(path, shape);
    } catch (error) {
      if (!(error instanceof BadImage)) throw error;
      problems.push({ file, line, message: error.message });
    }
  }
  return problems;
}
