import { createInterface } from "node:readline";
import { openBuiltSite } from "../publish/index/open.ts";
import type { SearchAnswer, TextPart } from "../search/types.ts";

/** Control and direction characters, with which a crawled page could steer a terminal. */
const CONTROL = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const textOf = (parts: TextPart[]): string => parts.map(({ text }) => text).join("");

function printJson(query: string, answer: SearchAnswer): void {
  const results = answer.results.map(({ url, title, excerpt }) => ({
    url,
    title: textOf(title),
    excerpt: textOf(excerpt),
  }));
  const line = JSON.stringify({ query, corrected: answer.corrected, results });
  console.log(line.replace(CONTROL, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`));
}

function printText(query: string, { results, total, corrected, unknown }: SearchAnswer): void {
  const clean = (line: string): string => line.replace(CONTROL, "");
  if (corrected) console.error(clean(`Showing results for: ${corrected}`));
  if (unknown.length > 0) console.error(clean(`On no page: ${unknown.join(", ")}`));
  for (const [position, { title, url, excerpt, machineWritten, missing }] of results.entries()) {
    const details = [
      url,
      (machineWritten ? "Machine-written summary: " : "") + textOf(excerpt),
      missing.length > 0 ? `Missing: ${missing.join(", ")}` : "",
    ];
    const lines = [`${position + 1}. ${textOf(title)}`, ...details.filter(Boolean).map((line) => `   ${line}`)];
    console.log(`${lines.map(clean).join("\n")}\n`);
  }
  console.error(clean(`${total} ${total === 1 ? "result" : "results"} for: ${corrected ?? query}`));
}

/** Searches the built site for the words, or without any for each line of standard input. */
export async function search(words: string[], options: { out: string; json?: boolean }): Promise<void> {
  const ask = await openBuiltSite(options.out);
  const print = options.json ? printJson : printText;
  const queries = words.length > 0 ? [words.join(" ")] : createInterface({ input: process.stdin, crlfDelay: Infinity });
  for await (const query of queries) print(query, await ask({ query }));
}
