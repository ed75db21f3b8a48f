import { existsSync, readFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { splitWords } from "../../analysis/words.ts";
import { UserError } from "../../errors.ts";
import { parseAddress } from "../../policy/address.ts";
import { asFolder } from "../../registry/fields.ts";
import { InvalidData } from "../../registry/problems.ts";
import { configFile, readRegistry } from "../../registry/registry.ts";
import { damagedFiles } from "../../removal/erase.ts";
import { wordsOfName } from "../../removal/names.ts";
import { entriesWith } from "../../removal/preview.ts";
import { planRemoval, remove } from "../../removal/remove.ts";
import type { RemovalRequest } from "../../removal/write.ts";
import { counted } from "../../text.ts";
import type { DataOption } from "../options.ts";
import { print, say, warnOf } from "../output.ts";
import { describePlan, describeResult, discreetly, warningsAbout } from "../removal-outcome.ts";

type Flags = DataOption & { site?: boolean; private?: boolean; words?: string[]; find?: string[]; dryRun?: boolean };

const MAX_WORDS = 20;
const REMOVING = ["site", "private", "words", "dryRun"];

/** A dash reads the words from standard input, which keeps them out of the shell's history and npm's log. */
const textOf = (typed: string[]): string => (typed.join() === "-" ? readFileSync(0, "utf8") : typed.join(" "));

function find(typed: string[], dataDir: string, command: Command): void {
  const words = splitWords(textOf(typed));
  if (words.length === 0) command.error("error: --find needs at least one word");
  const found = [...entriesWith(words, dataDir)];
  for (const { url, title } of found) print(`${url}\t${title}`);
  warnOf(damagedFiles(dataDir));
  say(`Found ${counted(found.length, "entry", "entries")} with all of these words. Nothing was removed or stored.`);
}

/** No message repeats what was typed, since a log may be public. */
function requestOf(typed: string, flags: Flags, command: Command): RemovalRequest {
  const url = parseAddress(typed);
  if (!url) command.error("error: expected a web address, such as https://garten.example/kontakt/");
  if (flags.site && asFolder(url)) command.error("error: --site takes a host or a folder, and this is a single page");
  const words = flags.words && wordsOfName(textOf(flags.words));
  if (words && (words.length === 0 || words.length > MAX_WORDS)) {
    command.error(`error: --words needs a name of 1 to ${MAX_WORDS} words, not counting initials`);
  }
  return { url, wholeSite: flags.site ?? false, hashed: flags.private ?? words !== undefined, words };
}

function run(typed: string, flags: Flags, command: Command): void {
  const request = requestOf(typed, flags, command);
  const registry = readRegistry(flags.data);
  // Without a config this is no data folder, and a removal in it would never take effect.
  if (!existsSync(configFile(flags.data))) throw new InvalidData(registry.problems);

  if (flags.dryRun) {
    const planned = planRemoval(registry, request);
    if (planned.problems.length > 0) throw new UserError(planned.problems.join("\n"));
    for (const line of describePlan(planned)) print(line);
    for (const warning of warningsAbout(planned, request, registry, true)) say(`Warning: ${warning}`);
    say("Nothing was written or erased.");
    return;
  }

  const removed = remove(registry, request);
  const isNew = removed.files.length > 0;
  for (const line of describeResult(removed, request, flags.private ?? false)) print(line);
  for (const warning of warningsAbout(removed, request, registry, isNew)) say(`Warning: ${warning}`);
  if (isNew) say("Commit the removal. The next build takes it off the search site.");
  const problems = new Set(removed.problems.map((problem) => discreetly(problem, request)));
  if (problems.size > 0) {
    throw new UserError(
      `The removal stands, but something of it may still be stored. Mend this, and run the command again:\n${[...problems].join("\n")}`,
    );
  }
}

export default function define(command: Command): void {
  command
    .description("write a removal and erase what is stored")
    .argument("[url]", "the address of a page, or with --site of a host or folder")
    .option("--site", "remove everything at and below the address")
    .option("--private", "store only a hash, for a request about a person")
    .option("--words <words...>", "keep the page or site, and remove only this name from it; - reads standard input")
    .option("--dry-run", "only list every entry or word that would go")
    .addOption(new Option("--find <words...>", "only list the entries that hold all these words").conflicts(REMOVING))
    .action((typed: string | undefined, flags: Flags) => {
      if (flags.find && typed === undefined) return find(flags.find, flags.data, command);
      if (!flags.find && typed !== undefined) return run(typed, flags, command);
      command.error("error: give either an address or --find. The address comes before --words");
    });
}
