import { checkWording } from "../publish/check-wording.ts";
import { imageProblems, namedImages } from "../publish/images.ts";
import { InvalidData, type Problem } from "../registry/problems.ts";
import { type Reading, readRegistry } from "../registry/registry.ts";
import { readSynonyms } from "../registry/synonyms.ts";
import { damagedFiles } from "../removal/erase.ts";

/** Here a site that is listed twice is a problem like any other. */
export function readData(dataDir: string): Reading {
  const reading = readRegistry(dataDir);
  return { ...reading, problems: [...reading.problems, ...reading.duplicates] };
}

/** In the operator's own pages, messages and synonyms. */
export async function textProblems({ dataDir, config }: Reading): Promise<Problem[]> {
  const problems = config ? (await checkWording(dataDir, config)).problems : [];
  readSynonyms(dataDir, problems);
  return problems;
}

/** Throws `InvalidData` with every problem. */
export async function validateData(dataDir: string): Promise<Reading> {
  const reading = readData(dataDir);
  const [texts, images] = [await textProblems(reading), await imageProblems(namedImages(reading))];
  const problems = [...reading.problems, ...texts, ...images, ...damagedFiles(dataDir)];
  if (problems.length > 0) throw new InvalidData(problems);
  return reading;
}
