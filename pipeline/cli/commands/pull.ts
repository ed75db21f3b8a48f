import type { Command } from "commander";
import { DATA_BRANCH, pull } from "../../deploy/data-branch.ts";
import { failOnProblems, loadUsableRegistry } from "../../registry/registry.ts";
import { damagedFiles } from "../../removal/erase.ts";
import { counted } from "../../text.ts";
import type { DataOption } from "../options.ts";
import { print, say, warnOf } from "../output.ts";

export default function define(command: Command): void {
  command
    .description(`bring the branch ${DATA_BRANCH} into the data folder`)
    .option("--remote <name|url>", "the git remote, or the repository's address", "origin")
    .action(async ({ data, remote }: DataOption & { remote: string }) => {
      const registry = loadUsableRegistry(data);
      const { folder, sites, erased, kept } = await pull(registry, remote);
      for (const id of kept) say(`Warning: the file of ${id} on the branch is damaged, so the one here stays.`);
      warnOf(damagedFiles(data));
      if (erased > 0)
        say(`Left out ${counted(erased, "entry", "entries")} that this data folder removes or does not list.`);
      print(`${folder}: ${counted(sites, "site")}`);
      failOnProblems(registry);
    });
}
