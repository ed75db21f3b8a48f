/** Everything that the site says, in each interface language. `check` and the build read it the same way. */
import { join } from "node:path";
import type { Problem } from "../registry/problems.ts";
import { configFile } from "../registry/registry.ts";
import { type Config, INTERFACE_LANGUAGES } from "../registry/schemas.ts";
import { namesIn } from "./folders.ts";
import { primaryOf, shippedLanguageFor } from "./languages.ts";
import { readMessages } from "./messages.ts";
import { checkTextNames, readTexts, type TextImage } from "./texts.ts";
import type { LanguageWording } from "./types.ts";

/** The shipped wording stands in for each file that cannot be used. */
export type Wording = { languages: LanguageWording[]; images: TextImage[]; problems: Problem[] };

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

export function readWording(dataDir: string, config: Config): Wording {
  const [images, problems]: [TextImage[], Problem[]] = [[], []];
  const known = [...new Set([...config.languages, ...INTERFACE_LANGUAGES])];
  checkLanguageFolders(dataDir, known, problems);
  checkTextNames(join(dataDir, "pages"), known, problems);
  const languages = config.languages.map((language) => ({
    language,
    messages: readMessages(language, join(dataDir, "i18n", language), problems),
    texts: readTexts(language, { dataDir, config, images, problems }),
  }));
  return { languages, images, problems };
}
