import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { splitWords } from "../../analysis/words.ts";
import { UserError } from "../../errors.ts";
import { parseAddress, plainAddress } from "../../policy/address.ts";
import { asFolder } from "../../registry/fields.ts";
import { formatProblem, InvalidData } from "../../registry/problems.ts";
import { configFile, type Reading, readRegistry } from "../../registry/registry.ts";
import { createScope } from "../../registry/scope.ts";
import { entriesWith } from "../../removal/find.ts";
import { givesAway, mentionsOf } from "../../removal/mentions.ts";
import { type RemovalRequest, type Removed, remove } from "../../removal/remove.ts";
import { openStore } from "../../store/store.ts";
import { counted } from "../../text.ts";
import type { DataOption } from "../options.ts";
import { print, say } from "../output.ts";

type Flags = DataOption & { site?: boolean; private?: boolean; find?: string[] };

const entries = (count: number): string => counted(count, "entry", "entries");

function find(words: string[], dataDir: string): void {
  const { folder } = openStore(dataDir);
  if (!existsSync(folder)) throw new UserError(`${folder}: does not exist. Run "findling pull" or a crawl first.`);
  let count = 0;
  for (const { url, title } of entriesWith(words, dataDir)) {
    print(`${url}\t${title}`);
    count++;
  }
  say(`Found ${entries(count)} with all of these words. Nothing was removed or stored.`);
}

function report({ addresses, erased, problems }: Removed, { hashed, wholeSite }: RemovalRequest): void {
  for (const [index, { url, files }] of addresses.entries()) {
    const what = index > 0 ? "another address of the same page" : `the ${wholeSite ? "site" : "page"}`;
    const subject = hashed ? what : `${what}, ${url.href}`;
    if (files.length === 0) print(`A removal already covers ${subject}`);
    for (const file of files)
      print(`${file}: removes ${subject}${file === files[0] ? "" : ", in its other spellings"}`);
  }
  if (problems.length > 0) return;
  print(erased === undefined ? "A crawl is running, and erases what is stored itself." : `Erased ${entries(erased)}.`);
}

function discreet(problem: string, { url, hashed }: RemovalRequest): string {
  return hashed && givesAway(problem, url)
    ? 'A file that names the address has a problem. "findling check" or "findling build" shows it.'
    : problem;
}

function warnings(removed: Removed, request: RemovalRequest, registry: Reading): string[] {
  const { url, wholeSite, hashed } = request;
  const holder = createScope(registry.sites, []).siteOf(url);
  const isStartPage = holder && plainAddress(url) === plainAddress(new URL(holder.url));
  const mentions = mentionsOf(
    request,
    removed.addresses.map((address) => address.url),
    registry,
  );
  const { folder } = openStore(registry.dataDir);
  const hasStore = existsSync(folder);
  return [
    ...registry.duplicates.map((duplicate) => discreet(formatProblem(duplicate), request)),
    !hasStore &&
      `${folder} does not exist, so the address was not compared with what is stored. If GitHub crawls, run "findling pull" first, and then this command again.`,
    !wholeSite &&
      !holder &&
      removed.problems.length === 0 &&
      "No listed site holds this page. Check the address; the removal stands all the same.",
    holder &&
      hasStore &&
      removed.erased === 0 &&
      removed.addresses[0]?.files[0] &&
      "No entry was stored for it. If you expected one, check the spelling, or look for it with --find.",
    !wholeSite && isStartPage && "This removes only the start page. Add --site to remove the whole site.",
    removed.leadsToStartPage && "The address leads to the site's start page, which was left in the index.",
    ...mentions.map(({ file, line, isNamedAfterIt }) =>
      hashed && isNamedAfterIt
        ? `A file in ${dirname(file)} still names the address. Delete it, and any images that belong to it.`
        : `${file}:${line} still names the address.`,
    ),
  ].filter((warning) => typeof warning === "string");
}

/** No message repeats what was typed, since a log may be public. */
function run(typed: string | undefined, flags: Flags, command: Command): void {
  if ((typed === undefined) === (flags.find === undefined)) command.error("error: give either an address or --find");
  if (flags.find) {
    const words = splitWords(flags.find.join(" "));
    if (words.length === 0) command.error("error: --find needs at least one word");
    find(words, flags.data);
    return;
  }
  const url = parseAddress(typed ?? "");
  if (!url) command.error("error: expected a web address, such as https://garten.example/kontakt/");
  if (flags.site && asFolder(url)) command.error("error: --site takes a host or a folder, and this is a single page");

  const registry = readRegistry(flags.data);
  // Without a config this is no data folder, and a removal in it would never take effect.
  if (!existsSync(configFile(flags.data))) throw new InvalidData(registry.problems);
  const request = { url, wholeSite: flags.site ?? false, hashed: flags.private ?? false };
  const removed = remove(registry, request);
  report(removed, request);
  for (const warning of new Set(warnings(removed, request, registry))) say(`Warning: ${warning}`);
  if (removed.addresses.some(({ files }) => files.length > 0))
    say("Commit the removal. The next build takes it off the search site.");
  if (removed.problems.length === 0) return;
  const problems = new Set(removed.problems.map((problem) => discreet(problem, request)));
  throw new UserError(
    `The removal stands, but something of it may still be stored. Mend this, and run the command again:\n${[...problems].join("\n")}`,
  );
}

export default function define(command: Command): void {
  command
    .description("write a removal and erase what is stored")
    .argument("[url]", "the address of a page, or with --site of a host or folder")
    .option("--site", "remove everything at and below the address")
    .option("--private", "store only a hash, for a request about a person")
    .addOption(
      new Option("--find <words...>", "only list the entries that hold all these words").conflicts(["site", "private"]),
    )
    .action(run);
}
