/** The short messages: site/i18n/LANGUAGE/GROUP.json, overlaid with the same files in data/i18n/. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readYamlFile } from "../registry/files.ts";
import { likelyMeant, type Problem } from "../registry/problems.ts";
import { namesIn, shippedPath } from "./folders.ts";
import { primaryOf, shippedLanguageFor } from "./languages.ts";
import type { MessageTree } from "./types.ts";

const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"];

const isPlural = (node: string | MessageTree): boolean => typeof node !== "string" && "one" in node && "other" in node;
const placeholdersOf = (node: string | MessageTree): string[] => JSON.stringify(node).match(/\{\w+\}/g) ?? [];

/** The forms that counts take in a language. Further ones serve only fractions or millions. */
function neededForms(language: string): string[] {
  const rules = new Intl.PluralRules(language);
  const used = new Set<string>(Array.from({ length: 200 }, (_, count) => rules.select(count)));
  return PLURAL_FORMS.filter((form) => used.has(form));
}

function messageSchema(shipped: string | MessageTree, needed: string[]): z.ZodType {
  const known = new Set([...placeholdersOf(shipped), ...(isPlural(shipped) ? ["{count}"] : [])]);
  const faultOf = (message: unknown): string | undefined => {
    const forms = typeof message === "string" ? { other: message } : (message as Record<string, unknown>);
    if (typeof message !== "string") {
      if (!known.has("{count}")) return "must be text in double quotes";
      const stray = Object.keys(forms).find((form) => !PLURAL_FORMS.includes(form));
      if (stray !== undefined || needed.some((form) => !(form in forms))) {
        return `must be text, or have this language's plural forms: ${needed.join(", ")}`;
      }
    }
    if (Object.values(forms).some((text) => typeof text !== "string" || !text.trim())) return "must hold some text";
    const unknown = Object.values(forms)
      .flatMap((text) => String(text).match(/\{+[^{}]*\}+/g) ?? [])
      .find((placeholder) => !known.has(placeholder));
    return unknown && `has the unknown placeholder ${unknown}. It can use ${[...known].join(", ") || "none"}`;
  };
  return z.unknown().superRefine((message, context) => {
    const fault = faultOf(message);
    if (fault) context.addIssue({ code: "custom", message: fault });
  });
}

/** Any part of the shipped messages, with the same keys and placeholders. */
function treeSchema(shipped: MessageTree, needed: string[]): z.ZodObject {
  const fields = Object.entries(shipped).map(([key, node]) => {
    const schema = typeof node === "string" || isPlural(node) ? messageSchema(node, needed) : treeSchema(node, needed);
    return [key, schema.optional()];
  });
  return z.strictObject(Object.fromEntries(fields));
}

function overlay(shipped: MessageTree, own: MessageTree, rulesOf: string | undefined): MessageTree {
  const merged = Object.entries(shipped).map(([key, node]) => {
    if (typeof node === "string") return [key, own[key] ?? node];
    if (isPlural(node)) return [key, own[key] ?? { ...node, ...(rulesOf && { rulesOf }) }];
    return [key, overlay(node, (own[key] ?? {}) as MessageTree, rulesOf)];
  });
  return Object.fromEntries(merged);
}

/** All messages of a language, by group. `ownFolder` need not exist. */
export function readMessages(language: string, ownFolder: string, problems: Problem[]): MessageTree {
  const base = shippedLanguageFor(language);
  const groups = readdirSync(shippedPath(`i18n/${base}`));
  const ownNames = namesIn(ownFolder, problems);
  for (const name of ownNames.filter((name) => !groups.includes(name))) {
    const meant = likelyMeant(name, groups);
    const help = meant ? `Did you mean ${meant}?` : `Name it one of ${groups.join(", ")}.`;
    problems.push({ file: join(ownFolder, name), message: `is no file of messages. ${help}` });
  }

  const readGroup = (name: string): MessageTree => {
    const shipped: MessageTree = JSON.parse(readFileSync(shippedPath(`i18n/${base}/${name}`), "utf8"));
    const own = ownNames.includes(name)
      ? readYamlFile(join(ownFolder, name), treeSchema(shipped, neededForms(language)))
      : undefined;
    problems.push(...(own?.problems ?? []));
    return overlay(shipped, (own?.value ?? {}) as MessageTree, primaryOf(language) === base ? undefined : base);
  };
  return Object.fromEntries(groups.map((name) => [name.replace(".json", ""), readGroup(name)]));
}
