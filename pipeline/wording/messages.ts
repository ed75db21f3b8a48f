/** The message catalogue: site/i18n/LANGUAGE/GROUP.json, overlaid with the same files in data/i18n/. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Refusal } from "../policy/reasons.ts";
import { lineAt, MAX_FILE_BYTES, namesIn, readTextFile } from "../registry/files.ts";
import { didYouMean, type Problem, quote } from "../registry/problems.ts";
import { primaryOf, shippedLanguageFor } from "./languages.ts";
import { fillMessage, type MessageTree, type Values } from "./translate.ts";

/** Fills in the message at a path of file and keys, such as "reasons.gone". */
export type Say = (path: string, values?: Values) => string;

type Branch = string | MessageTree;
/** An operator's file while it is read. `brokenLines` have a syntax error, so their values cannot be trusted. */
type OwnFile = { text: string; brokenLines: Set<number>; report: (offset: number, message: string) => void };

const MAX_BRACKETS = 500;
const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"];

export function shippedPath(path: string): string {
  return fileURLToPath(new URL(`../../site/${path}`, import.meta.url));
}

const isPlural = (branch: Branch): boolean => typeof branch !== "string" && "one" in branch && "other" in branch;
const isMessage = (branch: Branch): boolean => typeof branch === "string" || isPlural(branch);
const placeholdersOf = (branch: Branch): string[] => JSON.stringify(branch).match(/\{\w+\}/g) ?? [];

/** The forms that counts take in a language. Further ones serve only fractions or millions. */
function neededForms(language: string): string[] {
  const rules = new Intl.PluralRules(language);
  const used = new Set<string>(Array.from({ length: 200 }, (_, count) => rules.select(count)));
  return PLURAL_FORMS.filter((form) => used.has(form));
}

function mistakeIn(own: unknown, shipped: Branch, language: string): string | undefined {
  const known = new Set([...placeholdersOf(shipped), ...(isPlural(shipped) ? ["{count}"] : [])]);
  const forms = typeof own === "string" ? { other: own } : Object(own);
  if (typeof own !== "string") {
    if (!known.has("{count}")) return "must be text in double quotes";
    const needed = neededForms(language);
    if (Object.keys(forms).some((form) => !PLURAL_FORMS.includes(form)) || needed.some((form) => !(form in forms))) {
      return `must be text, or have this language's plural forms: ${needed.join(", ")}`;
    }
  }
  if (Object.values(forms).some((text) => typeof text !== "string" || !text.trim())) return "must hold some text";
  const unknown = Object.values(forms)
    .flatMap((text) => String(text).match(/\{+[^{}]*\}+/g) ?? [])
    .find((placeholder) => !known.has(placeholder));
  return unknown && `has the unknown placeholder ${unknown}. It can use ${[...known].join(", ") || "none"}`;
}

/** The sound messages below `node`. Each mistake is reported, and costs only its own message. */
function soundMessages(node: Node, shipped: MessageTree, language: string, file: OwnFile): MessageTree {
  if (node.type !== "object") {
    file.report(node.offset, 'must consist of "key": "text" pairs between { and }.');
    return {};
  }
  const sound: MessageTree = {};
  for (const { children: [name, value] = [] } of node.children ?? []) {
    if (!name || !value) continue;
    const key: string = name.value;
    const original = Object.hasOwn(shipped, key) ? shipped[key] : undefined;
    const [first, last] = [lineAt(file.text, name.offset), lineAt(file.text, value.offset + value.length)];
    if (original !== undefined && !isMessage(original)) {
      sound[key] = soundMessages(value, original as MessageTree, language, file);
    } else if ([...file.brokenLines].some((line) => line >= first && line <= last)) {
      delete sound[key];
    } else if (original === undefined) {
      file.report(name.offset, `unknown key ${quote(key)}. ${didYouMean(key, Object.keys(shipped), "Remove it.")}`);
    } else {
      const mistake = key in sound ? "is already set above" : mistakeIn(getNodeValue(value), original, language);
      if (mistake) file.report(name.offset, `${quote(key)} ${mistake}.`);
      else sound[key] = getNodeValue(value);
    }
  }
  return sound;
}

function readOwnMessages(file: string, shipped: MessageTree, language: string, problems: Problem[]): MessageTree {
  const text = readTextFile(file, MAX_FILE_BYTES);
  if (typeof text !== "string") {
    problems.push(text);
    return {};
  }
  // The parser takes stack for each level, and a file of messages has few brackets.
  if (text.replace(/\{\w+\}/g, "").split(/[[{]/).length > MAX_BRACKETS) {
    problems.push({ file, message: `has over ${MAX_BRACKETS} opening brackets. It must be a file of messages.` });
    return {};
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const linesOf = (among: ParseError[]): Set<number> => new Set(among.map(({ offset }) => lineAt(text, offset)));
  // A missing comma is noticed on the next line, whose message is sound.
  const brokenLines = linesOf(errors.filter(({ error }) => printParseErrorCode(error) !== "CommaExpected"));
  const message = 'is not valid JSON. Check the commas and "straight double quotes" here and on the line above.';
  for (const line of [...linesOf(errors)].slice(0, 20)) problems.push({ file, line, message });
  const report: OwnFile["report"] = (offset, message) => problems.push({ file, line: lineAt(text, offset), message });
  return root ? soundMessages(root, shipped, language, { text, brokenLines, report }) : {};
}

/** `foreign` is the language of the shipped messages, where it is not the reader's. */
function overlay(shipped: MessageTree, own: MessageTree, foreign: string | undefined): MessageTree {
  const merge = (branch: Branch, ownBranch: Branch | undefined): Branch => {
    if (!isMessage(branch)) return overlay(branch as MessageTree, (ownBranch ?? {}) as MessageTree, foreign);
    if (ownBranch || !foreign || placeholdersOf(branch).length === 0) return ownBranch ?? branch;
    return { ...(typeof branch === "string" ? { other: branch } : branch), language: foreign };
  };
  return Object.fromEntries(Object.entries(shipped).map(([key, branch]) => [key, merge(branch, own[key])]));
}

/** All messages of a language, by group. Without `dataDir`, they are the shipped ones. */
export function readMessages(language: string, dataDir?: string, problems: Problem[] = []): MessageTree {
  const base = shippedLanguageFor(language);
  const groups = readdirSync(shippedPath(`i18n/${base}`));
  const ownFolder = join(dataDir ?? "", "i18n", language);
  const ownNames = dataDir === undefined ? [] : namesIn(ownFolder, problems);
  for (const name of ownNames.filter((name) => !groups.includes(name))) {
    const help = didYouMean(name, groups, `Name it one of ${groups.join(", ")}.`);
    problems.push({ file: join(ownFolder, name), message: `is no file of messages. ${help}` });
  }

  const readGroup = (name: string): MessageTree => {
    const shipped: MessageTree = JSON.parse(readFileSync(shippedPath(`i18n/${base}/${name}`), "utf8"));
    const own = ownNames.includes(name) ? readOwnMessages(join(ownFolder, name), shipped, language, problems) : {};
    return overlay(shipped, own, primaryOf(language) === base ? undefined : base);
  };
  return Object.fromEntries(groups.map((name) => [name.replace(".json", ""), readGroup(name)]));
}

/** The catalogue for a command. It is read at the first use. A path that names no message is given back as it is. */
export function openMessages(language: string, dataDir?: string): Say {
  let messages: MessageTree | undefined;
  return (path, values = {}) => {
    messages ??= readMessages(language, dataDir);
    const found = path.split(".").reduce<Branch | undefined>((branch, key) => Object(branch)[key], messages);
    return fillMessage(found ?? path, values, language);
  };
}

export const english: Say = openMessages("en");

export function explain({ reason, detail }: Pick<Refusal, "reason" | "detail">, say: Say = english): string {
  return say(`reasons.${reason}`) + (detail ? ` (${detail})` : "");
}
