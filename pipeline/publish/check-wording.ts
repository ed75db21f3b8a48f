/** The wording together with the images in the operator's texts. */
import { formatProblem, type Problem } from "../registry/problems.ts";
import type { Config } from "../registry/schemas.ts";
import type { LanguageWording } from "../wording/types.ts";
import { readWording } from "../wording/wording.ts";
import { BadImage, reencode } from "./images.ts";

/** `files` holds the images by their path in the built site. */
type CheckedWording = { languages: LanguageWording[]; files: Map<string, Buffer>; problems: Problem[] };

export async function checkWording(dataDir: string, config: Config): Promise<CheckedWording> {
  const { languages, images, problems } = readWording(dataDir, config);
  const files = new Map<string, Buffer>();
  for (const { source, path, file, line } of images) {
    try {
      if (!files.has(path)) files.set(path, await reencode(source, "textImage"));
    } catch (error) {
      if (!(error instanceof BadImage)) throw error;
      problems.push({ file, line, message: error.message });
    }
  }
  // One file may serve several languages.
  const distinct = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return { languages, files, problems: [...distinct.values()] };
}

export async function wordingProblems(dataDir: string, config: Config): Promise<Problem[]> {
  return (await checkWording(dataDir, config)).problems;
}
