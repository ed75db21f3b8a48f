import { existsSync } from "node:fs";
import type { Command } from "commander";
import pLimit from "p-limit";
import { type Inspection, inspectFile, inspectUrl } from "../../crawl/inspect.ts";
import { createClient } from "../../net/client.ts";
import { parseAddress } from "../../policy/address.ts";
import { createReader } from "../../read/pool.ts";
import { configFile, loadConfig, loadUsableRegistry } from "../../registry/registry.ts";
import { DEFAULT_BOT } from "../../registry/schemas.ts";
import { plainTable } from "../../text.ts";
import { type ConnectOption, connectOption, networkFor } from "../fetching.ts";
import type { DataOption } from "../options.ts";
import { print, printJson, say } from "../output.ts";

type Flags = DataOption & ConnectOption & { json?: boolean };

const AT_ONCE = 200;

/** Without a scheme, a name that ends like a file's is a file, even a missing one. */
function addressOf(target: string): URL | undefined {
  const isFile =
    !/^https?:\/\//i.test(target) && (existsSync(target) || /^[./]|^[^.]*\/|^[^/]*\.x?html?$/i.test(target));
  return isFile ? undefined : parseAddress(target);
}

function asText(target: string, page: Inspection): string {
  const facts = [
    ["Indexed", page.indexable ? (page.waiting ? "not yet, see the note" : "yes") : `no: ${page.why}`],
    ["Redirected to", page.redirects?.length ? page.url : ""],
    ["Site", page.site],
    ["Title", page.title],
    ["Type", page.type],
    ["Excerpt", page.excerpt],
    ["Description", page.description],
    ["Language", page.title && page.language],
    ["Published", page.date],
    ["Headings", page.headings.join(" · ")],
    ["Links", page.title && String(page.links)],
    ...page.notes.map((note) => ["Note", note]),
  ];
  const rows = facts.flatMap(([name, value]) => (value ? [[`  ${name}`, value]] : []));
  return [target, plainTable({ rows, figures: () => false }), page.text && `\n${page.text}`, ""].join("\n");
}

async function inspect(targets: string[], flags: Flags): Promise<void> {
  const addresses = targets.map(addressOf);
  const registry = addresses.some(Boolean) ? loadUsableRegistry(flags.data) : undefined;
  const bot = registry?.config.bot ?? (existsSync(configFile(flags.data)) ? loadConfig(flags.data).bot : DEFAULT_BOT);
  await using reader = createReader();
  await using client = registry && createClient({ identity: registry.config, network: networkFor(registry, flags) });

  function inspectOne(target: string, url: URL | undefined): Promise<Inspection> {
    return url && registry && client ? inspectUrl(url, registry, client, reader) : inspectFile(target, reader, bot);
  }
  const limit = pLimit(AT_ONCE);
  const results = targets.map((target, index) => ({ target, result: limit(inspectOne, target, addresses[index]) }));
  for (const { target, result } of results) {
    const page = await result;
    if (flags.json) printJson({ target, ...page });
    else if (!page.error) print(asText(target, page));
    if (page.error) {
      say(page.error);
      process.exitCode = 1;
    }
  }
}

export default function define(command: Command): void {
  command
    .description("show what the crawler makes of a page, and which rule decided")
    .argument("<url|file...>", "web addresses or HTML files")
    .option("--json", "print a line of JSON per argument")
    .addOption(connectOption)
    .action(inspect);
}
