import type { Command } from "commander";
import { build } from "../../publish/build.ts";
import { failOnProblems, loadUsableRegistry, type Registry } from "../../registry/registry.ts";
import { counted, size } from "../../text.ts";
import { type DataOption, outOption } from "../options.ts";
import { print, say } from "../output.ts";

export type BuildFlags = DataOption & { out: string };

/** Gives the registry with the problems of all files that the site was built without. */
export async function buildSite({ data, out }: BuildFlags): Promise<Registry> {
  const registry = loadUsableRegistry(data);
  say("Building the site …");
  const built = await build(registry, out);
  if (built.erased > 0) say(`Erased ${counted(built.erased, "entry", "entries")} that may no longer be kept.`);
  for (const warning of built.warnings) say(`Warning: ${warning}`);
  const files = `${counted(built.files, "file")}, ${size(built.bytes)}`;
  print(`${out}: ${counted(built.pages, "page")} of ${counted(built.sites, "site")}; ${files}`);
  return { ...registry, problems: [...(registry.problems ?? []), ...built.problems] };
}

export const runBuild = (flags: BuildFlags): Promise<void> => buildSite(flags).then(failOnProblems);

export default function define(command: Command): void {
  command.description("write the static search site, with no network").addOption(outOption).action(runBuild);
}
