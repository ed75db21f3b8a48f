/** The long texts: site/texts/PAGE.LANGUAGE.md, or the file of that name in data/pages/. */
import { existsSync, lstatSync } from "node:fs";
import { join, relative } from "node:path";
import { unescape as decodeEscapes } from "node:querystring";
import { shortHash } from "../policy/hash.ts";
import { lineAt, readTextFile } from "../registry/files.ts";
import { InvalidData, type Problem, quote } from "../registry/problems.ts";
import type { Config } from "../registry/schemas.ts";
import { namesIn, shippedPath } from "./folders.ts";
import { shippedLanguageFor } from "./languages.ts";
import { renderMarkdown } from "./markdown.ts";
import { fillPlaceholders } from "./placeholders.ts";
import { type TextValues, textValues } from "./text-values.ts";
import { type LongText, TEXT_PAGES, type TextPage } from "./types.ts";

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

/** The first text that can be read: the operator's in this language or in the nearest shipped one, then the shipped. */
function readPage(page: TextPage, language: string, values: TextValues, context: TextContext): LongText {
  const nearest = shippedLanguageFor(language);
  for (const written of new Set([language, nearest])) {
    const file = join(context.dataDir, "pages", `${page}.${written}.md`);
    if (!existsSync(file)) continue;
    const own = readText(file, values, context);
    if ("html" in own) return { ...own, language: written };
    context.problems.push(own);
  }
  const shipped = readText(shippedPath(`texts/${page}.${nearest}.md`), values, context);
  if (!("html" in shipped)) throw new InvalidData([shipped]);
  return { ...shipped, language: nearest };
}

export function readTexts(language: string, context: TextContext): Record<TextPage, LongText> {
  const values = textValues(context.dataDir, context.config, language);
  const texts = TEXT_PAGES.map((page) => [page, readPage(page, language, values, context)]);
  return Object.fromEntries(texts);
}
