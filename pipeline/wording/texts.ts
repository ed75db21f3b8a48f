/** The long texts: site/texts/PAGE.LANGUAGE.md, or the file of that name in data/pages/. */
import { existsSync, lstatSync } from "node:fs";
import { join, relative } from "node:path";
import { unescape as decodeEscapes } from "node:querystring";
import { userAgent } from "../net/identity.ts";
import { shortHash } from "../policy/hash.ts";
import { lineAt, namesIn, readTextFile } from "../registry/files.ts";
import { InvalidData, type Problem, quote } from "../registry/problems.ts";
import type { Config } from "../registry/schemas.ts";
import { readSynonyms } from "../registry/synonyms.ts";
import { POLICY_FIGURES, RANKING_FIGURES, RANKING_SHARES } from "./figures.ts";
import { homePath, type LongText, languageName, shippedLanguageFor, TEXT_PAGES, type TextPage } from "./languages.ts";
import { fillPlaceholders, renderMarkdown, type TextValues } from "./markdown.ts";
import { shippedPath } from "./messages.ts";

/** An image in one of the operator's texts: its file, its path in the built site, and the line that names it. */
export type TextImage = { source: string; path: string; file: string; line?: number };

/** `images` and `problems` collect what the texts bring up. */
export type TextContext = { dataDir: string; config: Config; images: TextImage[]; problems: Problem[] };

const MAX_TEXT_BYTES = 512 * 1024;
const IMAGE_ENDING = /\.(png|jpe?g|webp)$/i;

/** A misnamed file is a problem, since its page would silently keep the shipped text. */
export function checkTextNames(folder: string, languages: string[], problems: Problem[], isTop = true): void {
  const known = isTop ? TEXT_PAGES.flatMap((page) => languages.map((language) => `${page}.${language}.md`)) : [];
  for (const name of namesIn(folder, problems)) {
    const file = join(folder, name);
    if (known.includes(name) || IMAGE_ENDING.test(name)) continue;
    if (lstatSync(file).isDirectory()) checkTextNames(file, languages, problems, false);
    else {
      const message = `replaces no page, and is no PNG, JPEG or WebP image. A text belongs in pages/PAGE.LANGUAGE.md, with one of ${TEXT_PAGES.join(", ")} and one of ${languages.join(", ")}.`;
      problems.push({ file, message });
    }
  }
}

/** What the placeholders stand for, in a text that is written in `language` and shown below the path `home`. */
function textValues({ dataDir, config }: TextContext, language: string, home: string): TextValues {
  const { name, url, bot, operator, repository, daily } = config;
  const spoken = (operator?.languages ?? config.languages).map((code) => languageName(code, language));
  const formatted = (figures: Record<string, number>, style: "decimal" | "percent"): Record<string, string> => {
    const { format } = new Intl.NumberFormat(language, { style });
    return Object.fromEntries(Object.entries(figures).map(([key, figure]) => [key, format(figure)]));
  };
  // A bad line is left out here as it is in the index, and `check` reports it.
  const synonyms = readSynonyms(dataDir, []).map((group) => group.join(", "));
  return {
    name,
    url,
    home,
    searchUrl: new URL(home, url).href,
    bot,
    userAgent: userAgent(config),
    daily,
    repository: repository && `https://github.com/${repository}`,
    operator: operator?.name,
    address: operator?.address,
    email: operator?.email,
    contactLanguages: new Intl.ListFormat(language, { type: "disjunction" }).format(spoken),
    model: config.summaries?.model,
    synonyms,
    hasSynonyms: synonyms.length > 0,
    ...formatted({ ...POLICY_FIGURES, defaultPages: config.maxPages, ...RANKING_FIGURES }, "decimal"),
    ...formatted(RANKING_SHARES, "percent"),
  };
}

function publishImage(written: string, file: string, template: string, context: TextContext): string {
  const { dataDir, config, images, problems } = context;
  const name = decodeEscapes(written);
  const line = template.includes(name) ? lineAt(template, template.indexOf(name)) : undefined;
  const source = join(dataDir, "pages", name);
  if (/^(\w+:|\/|$)/.test(name) || relative(dataDir, source).startsWith("..")) {
    const message = `the image ${quote(name)} cannot be shown. Put it beside this file and name it alone, as in ![Town hall](hall.jpg).`;
    problems.push({ file, line, message });
    return "";
  }
  const path = `images/${shortHash(relative(dataDir, source))}.webp`;
  images.push({ source, path, file, line });
  return new URL(config.url).pathname + path;
}

function readText(file: string, values: TextValues, context: TextContext): Omit<LongText, "language"> | Problem {
  const template = readTextFile(file, MAX_TEXT_BYTES);
  if (typeof template !== "string") return template;
  const markdown = fillPlaceholders(file, template, values);
  if (typeof markdown !== "string") return markdown;
  const { title, html } = renderMarkdown(markdown, (source) => publishImage(source, file, template, context));
  return title ? { title, html } : { file, message: 'has no title. Begin it with a line such as "# Imprint".' };
}

/** Of each page, the first text that can be read: the operator's in this or the nearest shipped language, or the shipped. */
export function readTexts(language: string, context: TextContext): Record<TextPage, LongText> {
  const nearest = shippedLanguageFor(language);
  const home = homePath(context.config, language);
  const [ownValues, nearestValues] = [textValues(context, language, home), textValues(context, nearest, home)];

  function readPage(page: TextPage): LongText {
    for (const written of new Set([language, nearest])) {
      const file = join(context.dataDir, "pages", `${page}.${written}.md`);
      if (!existsSync(file)) continue;
      const own = readText(file, written === language ? ownValues : nearestValues, context);
      if ("html" in own) return { ...own, language: written };
      context.problems.push(own);
    }
    const shipped = readText(shippedPath(`texts/${page}.${nearest}.md`), nearestValues, context);
    if (!("html" in shipped)) throw new InvalidData([shipped]);
    return { ...shipped, language: nearest };
  }
  return Object.fromEntries(TEXT_PAGES.map((page) => [page, readPage(page)])) as Record<TextPage, LongText>;
}
