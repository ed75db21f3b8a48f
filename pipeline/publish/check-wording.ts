/** Everything that the site says, in each interface language. `check` and the build read it the same way. */
import { join } from "node:path";
import { namesIn } from "../registry/files.ts";
import { formatProblem, type Problem } from "../registry/problems.ts";
import { configFile } from "../registry/registry.ts";
import { type Config, INTERFACE_LANGUAGES } from "../registry/schemas.ts";
import { type LanguageWording, primaryOf, shippedLanguageFor } from "../wording/languages.ts";
import { readMessages } from "../wording/messages.ts";
import { checkTextNames, readTexts, type TextImage } from "../wording/texts.ts";
import { reencodeNamed } from "./images.ts";

/** `files` holds the images by their path in the built site. */
type CheckedWording = { languages: LanguageWording[]; files: Map<string, Buffer>; problems: Problem[] };

function checkLanguageFolders(dataDir: string, languages: string[], problems: Problem[]): void {
  const folder = join(dataDir, "i18n");
  const names = namesIn(folder, problems);
  for (const name of names.filter((name) => !languages.includes(name))) {
    const message = `is not the folder of an interface language (${languages.join(", ")}). Messages belong in a file such as i18n/fr/common.json, and their language under "languages" in config.yaml.`;
    problems.push({ file: join(folder, name), message });
  }
  for (const language of languages) {
    if (names.includes(language) || shippedLanguageFor(language) === primaryOf(language)) continue;
    const message = `the language "${language}" has no messages. Copy site/i18n/en/ to ${join(folder, language)}/ and translate it.`;
    problems.push({ file: configFile(dataDir), message });
  }
}

/** The shipped wording stands in for each message and text that cannot be used. */
export async function checkWording(dataDir: string, config: Config): Promise<CheckedWording> {
  const [images, problems]: [TextImage[], Problem[]] = [[], []];
  const known = [...new Set([...config.languages, ...INTERFACE_LANGUAGES])];
  checkLanguageFolders(dataDir, known, problems);
  checkTextNames(join(dataDir, "pages"), known, problems);
  const languages = config.languages.map((language) => ({
    language,
    messages: readMessages(language, dataDir, problems),
    texts: readTexts(language, { dataDir, config, images, problems }),
  }));
  const files = new Map<string, Buffer>();
  for (const { path, ...image } of images) {
    const content = files.get(path) ?? (await reencodeNamed({ ...image, shape: "textImage" }, problems));
    if (content) files.set(path, content);
  }
  // One file may serve several languages.
  const distinct = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return { languages, files, problems: [...distinct.values()] };
}
