import { createInterface } from "node:readline";
import type { Command } from "commander";
import { openBuiltSite } from "../../publish/open.ts";
import type { SearchAnswer, TextPart } from "../../search/types.ts";
import { counted } from "../../text.ts";
import { outOption } from "../options.ts";
import { print, printJson, say } from "../output.ts";

type Flags = { out: string; json?: boolean };

const textOf = (parts: TextPart[]): string => parts.map(({ text }) => text).join("");

function showJson(query: string, { results, corrected, suggestion }: SearchAnswer): void {
  const shown = results.map(({ url, title, excerpt }) => ({ url, title: textOf(title), excerpt: textOf(excerpt) }));
  printJson({ query, corrected, suggestion, results: shown });
}

function showText(query: string, answer: SearchAnswer): void {
  const { results, total, totalIsMinimum, corrected, suggestion, unknown, unknownFilters } = answer;
  if (corrected) say(`Showing results for: ${corrected}`);
  if (unknown.length > 0) say(`On no page: ${unknown.join(", ")}`);
  for (const { filter, offers } of unknownFilters) {
    say(`No page has ${filter}${offers.length > 0 ? `. Try ${offers.map((offer) => offer.filter).join(", ")}` : ""}`);
  }
  for (const [position, { title, url, excerpt, machineWritten, missing, onlyParts, alsoOnPage }] of results.entries()) {
    const details = [
      url,
      (machineWritten ? "Machine-written summary: " : "") + textOf(excerpt),
      alsoOnPage.length > 0 ? `Also on the page: ${alsoOnPage.join(", ")}` : "",
      missing.length > 0 ? `Missing: ${missing.join(", ")}` : "",
      onlyParts.length > 0 ? `Only a part: ${onlyParts.join(", ")}` : "",
    ];
    print(`${[`${position + 1}. ${textOf(title)}`, ...details.filter(Boolean)].join("\n   ")}\n`);
  }
  say(`${totalIsMinimum ? "At least " : ""}${counted(total, "result")} for: ${corrected ?? query}`);
  if (suggestion) say(`Did you mean: ${suggestion}`);
}

async function search(words: string[], { out, json }: Flags, command: Command): Promise<void> {
  const unknown = words.find((word) => /^--[\w-]+$/.test(word));
  if (unknown) command.error(`error: unknown option '${unknown}'`);
  const ask = await openBuiltSite(out);
  const queries = words.length > 0 ? [words.join(" ")] : createInterface({ input: process.stdin, crlfDelay: Infinity });
  for await (const query of queries) (json ? showJson : showText)(query, await ask({ query }));
}

export default function define(command: Command): void {
  command
    .description("search the built site as a visitor does")
    .argument("[query...]", "without one, a query per line of standard input")
    .addOption(outOption)
    .option("--json", "print a line of JSON per query")
    // "-word" leaves a word out, and is no option.
    .allowUnknownOption()
    .action(search);
}
