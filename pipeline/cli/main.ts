import { readdirSync } from "node:fs";
import { extname, parse } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { codeOf, UserError } from "../errors.ts";
import { VERSION } from "../net/identity.ts";
import { say } from "./output.ts";

// Left alone on a large machine, V8 lets each heap grow to four times its content before it collects.
setFlagsFromString("--heap-growing-percent=40");

/** A command is the default export of the file of its name. These are named exports of a related command's file. */
const IN_FILE_OF: Record<string, string> = {
  start: "run",
  candidates: "report",
  schemas: "init",
  doctor: "workflow",
  issue: "request",
};

const folder = new URL("./commands/", import.meta.url);
const files = readdirSync(folder).filter((file) => /^[\w-]+\.[jt]s$/.test(file));
const names = [...files.map((file) => parse(file).name), ...Object.keys(IN_FILE_OF)].sort();
const asked = names.filter((name) => name === process.argv[2]);

const program = new Command("findling")
  .description("A web search engine for a chosen set of websites that needs no server.")
  .version(VERSION)
  // Otherwise "search -Verein" would print the version.
  .enablePositionalOptions()
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

// Only the command that was asked for is loaded.
for (const name of asked.length > 0 ? asked : names) {
  const exported = await import(new URL((IN_FILE_OF[name] ?? name) + extname(import.meta.url), folder).href);
  const define = name in IN_FILE_OF ? exported[name] : exported.default;
  define(program.command(name).option("--data <dir>", "the data folder", "./data"));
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
