import { type Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../../errors.ts";
import { createClient } from "../../net/client.ts";
import { createReader } from "../../read/pool.ts";
import { formatProblem } from "../../registry/problems.ts";
import { contactFault, loadRegistry } from "../../registry/registry.ts";
import { planAdditions, writeSites } from "../../setup/add.ts";
import { type ListOptions, readGivenSites } from "../../setup/lists/read.ts";
import { splitTags } from "../../setup/lists/rows.ts";
import { counted } from "../../text.ts";
import { type ConnectOption, connectOption, networkFor } from "../fetching.ts";
import type { DataOption } from "../options.ts";
import { print, say } from "../output.ts";

type Flags = DataOption &
  ConnectOption &
  Omit<ListOptions, "tags"> & { tag?: string[]; exact?: boolean; offline?: boolean; dryRun?: boolean };

const PROGRESS_EVERY = 100;

const addTags = (typed: string, tags: string[] = []): string[] => [...tags, ...splitTags(typed)];

function parseEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError("Expected the name of an encoding, such as windows-1252 or macintosh.");
  }
}

async function add(args: string[], flags: Flags, command: Command): Promise<void> {
  const registry = loadRegistry(flags.data);
  const { given: list, problems, notes } = await readGivenSites(args, { ...flags, tags: flags.tag });
  if (flags.name && list.length > 1) command.error("error: --name is for a single site.");
  const fault = !flags.offline && !flags.connectTo && contactFault(registry);
  if (fault) throw new UserError(`${fault} With --offline, sites are listed without a request.`);
  const network = flags.offline ? undefined : networkFor(registry, flags);
  for (const note of notes) say(formatProblem(note));
  if (network) say(`Looking at ${counted(list.length, "address", "addresses")} …`);

  await using reader = createReader();
  await using client = network && createClient({ identity: registry.config, network });
  let checked = 0;
  const { added, skipped } = await planAdditions(registry, list, {
    exact: flags.exact,
    fetching: client && { client, reader, bot: registry.config.bot },
    onChecked: () => client && ++checked % PROGRESS_EVERY === 0 && say(`${checked} of ${list.length} done`),
  });
  if (!flags.dryRun) writeSites(registry, added);

  // Names come from lists that were not made to be published, so each is shown.
  for (const { file, url, name } of added) print(`${file}: ${url}${name ? ` ${JSON.stringify(name)}` : ""}`);
  for (const { url, warnings } of added) for (const warning of warnings) say(`Warning: ${url}: ${warning}`);
  for (const { given, kind, why } of skipped)
    say(`${given.address} ${kind === "known" ? "" : "is not listed: "}${why}`);
  for (const problem of problems) say(formatProblem(problem));
  const count = (kind: string): number => skipped.filter((other) => other.kind === kind).length;
  const failed = problems.length + count("refused");
  const rest = failed > 0 ? ` ${failed} could not be used, as named above.` : "";
  say(`${flags.dryRun ? "Would list" : "Listed"} ${counted(added.length, "new site")}.${rest}`);
  if (failed > 0 || count("unreachable") === list.length) process.exitCode = 1;
  await client?.rest();
}

export default function define(command: Command): void {
  command
    .description("list sites, after finding their real start addresses")
    .argument(
      "<url|file...>",
      "addresses, or lists as text, CSV, OPML, JSON, YAML, HTML or Markdown; - is standard input",
    )
    .option("--name <name>", "the name of the site")
    .option("--tag <tag>", "a tag for all of them; may be repeated", addTags)
    .option("--exact", "keep each path as it is given")
    .addOption(new Option("--offline", "send no request, and go by the addresses alone").conflicts("connectTo"))
    .option("--dry-run", "write nothing")
    .option("--column <heading|number>", "the column or key that holds the addresses")
    .option("--name-column <heading|number|none>", "the one that holds the names")
    .option("--description-column <heading|number|none>", "the one that holds the descriptions")
    .option("--tag-column <heading|number|none>", "the one that holds the tags")
    .option("--encoding <name>", "the encoding of a file that is neither UTF-8 nor Windows-1252", parseEncoding)
    .addOption(connectOption)
    .action(add);
}
