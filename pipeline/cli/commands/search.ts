import type { Command } from "commander";
import { outOption } from "../options.ts";
import { search } from "../search.ts";

export default function define(command: Command): void {
  command
    .description("search the built site as a visitor does")
    .argument("[query...]", "without one, a query per line of standard input")
    .addOption(outOption())
    .option("--json", "print a line of JSON per query")
    // "-word" leaves a word out, and is no option.
    .allowUnknownOption()
    .action((words: string[], options: { out: string; json?: boolean }) => {
      const unknown = words.find((word) => /^--\w/.test(word));
      if (unknown) command.error(`error: unknown option '${unknown}'`);
      return search(words, options);
    });
}
