/** The long pages: Markdown with Mustache placeholders, from site/texts/ or the operator's data/pages/. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Mustache from "mustache";
import { messageOf, UserError } from "../../pipeline/errors.ts";
import { INTERFACE_LANGUAGES } from "../../pipeline/registry/schemas.ts";
import { TEXT_PAGES } from "./types.ts";

type Values = Record<string, unknown>;
type Tokens = ReturnType<typeof Mustache.parse>;

const FILE_NAMES = TEXT_PAGES.flatMap((page) => INTERFACE_LANGUAGES.map((language) => `${page}.${language}.md`));

/** The operator's files by name. A misnamed one is refused, since the page would silently keep the template. */
export function ownTexts(dataDir: string): Map<string, string> {
  const folder = join(dataDir, "pages");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[^.].*\.md$/i.test(name)) : [];
  const stray = names.find((name) => !FILE_NAMES.includes(name));
  if (stray) {
    throw new UserError(
      `${join(folder, stray)}: replaces no page. Name it PAGE.LANGUAGE.md, with one of ${TEXT_PAGES.join(", ")} and one of ${INTERFACE_LANGUAGES.join(", ")}.`,
    );
  }
  return new Map(names.map((name) => [name, join(folder, name)]));
}

function escapeMarkdown(value: unknown): string {
  return String(value).replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

function* placeholders(tokens: Tokens): Iterable<[name: string, offset: number]> {
  for (const [type, name, offset, , inner] of tokens) {
    if (["name", "&", "#", "^"].includes(type)) yield [name, offset];
    if (Array.isArray(inner)) yield* placeholders(inner);
  }
}

/** The title of a file, which is its first heading, and its Markdown with the values filled in as plain text. */
export function fillText(file: string, values: Values): { title: string; markdown: string } {
  const template = new TextDecoder().decode(readFileSync(file));
  let tokens: Tokens;
  try {
    tokens = Mustache.parse(template);
  } catch (error) {
    throw new UserError(`${file}: a placeholder is broken: ${messageOf(error)}.`);
  }
  for (const [name, offset] of placeholders(tokens)) {
    if (Object.hasOwn(values, name)) continue;
    const line = template.slice(0, offset).split("\n").length;
    throw new UserError(`${file}:${line}: unknown placeholder "${name}". Known: ${Object.keys(values).join(", ")}.`);
  }
  const heading = /^# +(.+)$/m.exec(template)?.[1];
  if (!heading) throw new UserError(`${file}: has no title. Begin it with a line such as "# Imprint".`);
  return {
    title: Mustache.render(heading, values, {}, { escape: String }).trim(),
    markdown: Mustache.render(template, values, {}, { escape: escapeMarkdown }),
  };
}
