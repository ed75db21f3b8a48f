import type { Command } from "commander";
import { build } from "../../publish/build.ts";
import { hostingWarnings } from "../../publish/hosting.ts";
import { loadRegistry } from "../../registry/registry.ts";
import { counted, size } from "../../text.ts";
import { type DataOption, outOption } from "../options.ts";
import { print, say } from "../output.ts";

export type BuildFlags = DataOption & { out: string };

export async function runBuild({ data, out }: BuildFlags): Promise<void> {
  const registry = loadRegistry(data);
  say("Building the site …");
  const built = await build(registry, out);
  if (built.erased > 0) say(`Erased ${counted(built.erased, "entry", "entries")} that may no longer be kept.`);
  for (const warning of hostingWarnings(built)) say(`Warning: ${warning}`);
  print(
    `${out}: ${counted(built.pages, "page")} of ${counted(built.sites, "site")}; ${counted(built.files, "file")}, ${size(built.bytes)}`,
  );
}

export default function define(command: Command): void {
  command.description("write the static search site, with no network").addOption(outOption()).action(runBuild);
}
