import { readdirSync } from "node:fs";
import { parse } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { codeOf, UserError } from "../errors.ts";
import { VERSION } from "../net/identity.ts";
import { say } from "./output.ts";

// Left alone on a large machine, V8 lets each heap grow to four times its content before it collects.
setFlagsFromString("--heap-growing-percent=40");

const folder = new URL("./commands/", import.meta.url);
const files = readdirSync(folder).filter((file) => /^[\w-]+\.[jt]s$/.test(file));
const named = files.filter((file) => parse(file).name === process.argv[2]);

const program = new Command("findling")
  .description("A web search engine for a chosen set of websites that needs no server.")
  .version(VERSION)
  // Otherwise "search -Verein" would print the version.
  .enablePositionalOptions()
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

// Each file of commands/ is the command of its name. Only the one that was asked for is loaded.
for (const file of named.length > 0 ? named : files) {
  const command = program.command(parse(file).name).option("--data <dir>", "the data folder", "./data");
  const { default: define } = await import(new URL(file, folder).href);
  define(command);
}

// A reader such as `head` may go away before everything is printed.
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  const isSystemError = error instanceof Error && "syscall" in error;
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof UserError || isSystemError) {
    say(error.message);
    process.exitCode = 1;
  } else throw error;
}
