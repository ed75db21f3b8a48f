/** Fills the Mustache placeholders of a Markdown file. */
import Mustache from "mustache";
import { messageOf } from "../errors.ts";
import { lineAt } from "../registry/files.ts";
import { likelyMeant, type Problem, quote } from "../registry/problems.ts";
import type { TextValues } from "./text-values.ts";

type Tokens = ReturnType<typeof Mustache.parse>;

/** A value stays plain text, and keeps its lines. */
function escapeMarkdown(value: unknown): string {
  return String(value)
    .replace(/[!-/:-@[-`{-~]/g, "\\$&")
    .replaceAll("\n", "<br>");
}

/** Inside the section of a list, `{{.}}` stands for each item. */
function* placeholders(tokens: Tokens): Iterable<[name: string, offset: number]> {
  for (const [type, name, offset, , inner] of tokens) {
    if (["name", "&", "#", "^", ">"].includes(type) && name !== ".") yield [name, offset];
    if (Array.isArray(inner)) yield* placeholders(inner);
  }
}

export function fillPlaceholders(file: string, template: string, values: TextValues): string | Problem {
  let tokens: Tokens;
  try {
    tokens = Mustache.parse(template);
  } catch (error) {
    const cause = messageOf(error).replace(/ at \d+$/, "");
    return { file, message: `a placeholder is broken: ${cause}. Write {{name}}, or {{#name}} … {{/name}}.` };
  }
  for (const [name, offset] of placeholders(tokens)) {
    if (Object.hasOwn(values, name)) continue;
    const meant = likelyMeant(name, Object.keys(values));
    const help = meant ? `Did you mean "${meant}"?` : `Known: ${Object.keys(values).join(", ")}.`;
    return { file, line: lineAt(template, offset), message: `unknown placeholder ${quote(name)}. ${help}` };
  }
  return Mustache.render(template, values, {}, { escape: escapeMarkdown });
}
