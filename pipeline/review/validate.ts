/** Everything that is wrong with a data folder by itself, at once and without the network. */
import { join } from "node:path";
import { wordingProblems } from "../publish/check-wording.ts";
import { BadImage, type ImageShape, reencode, siteImageFile } from "../publish/images.ts";
import { InvalidData, type Problem } from "../registry/problems.ts";
import { configFile, type Reading, readRegistry } from "../registry/registry.ts";
import { readSynonyms } from "../registry/synonyms.ts";

/** An image, and the line that names it. */
export type NamedImage = { path: string; shape: ImageShape; file: string; line?: number };

/** Here a site that is listed twice is a problem like any other. */
export function readData(dataDir: string): Reading {
  const reading = readRegistry(dataDir);
  return { ...reading, problems: [...reading.problems, ...reading.duplicates] };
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

/** In the operator's own pages, messages and synonyms. */
export async function textProblems({ dataDir, config }: Reading): Promise<Problem[]> {
  const problems = config ? await wordingProblems(dataDir, config) : [];
  readSynonyms(dataDir, problems);
  return problems;
}

/** Throws `InvalidData` with every problem. */
export async function validateData(dataDir: string): Promise<Reading> {
  const reading = readData(dataDir);
  const problems = [
    ...reading.problems,
    ...(await textProblems(reading)),
    ...(await imageProblems(namedImages(reading))),
  ];
  if (problems.length > 0) throw new InvalidData(problems);
  return reading;
}

/** Each image is decoded as the build would. */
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
