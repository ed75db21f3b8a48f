import type { Command } from "commander";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { findCandidates } from "../../report/candidates.ts";
import { plainTable } from "../../text.ts";
import { type DataOption, wholeNumber } from "../options.ts";
import { print, printJson, say } from "../output.ts";

const NAMED_LINKERS = 3;

export default function define(command: Command): void {
  command
    .description("rank unlisted sites by how many listed sites link to them")
    .option("--limit <count>", "how many to show", wholeNumber(1, 1_000_000), 50)
    .option("--json", "print a line of JSON per candidate")
    .action(({ data, limit, json }: DataOption & { limit: number; json?: boolean }) => {
      const all = findCandidates(loadUsableRegistry(data));
      const shown = all.slice(0, limit);
      const rows = shown.map(({ host, linkedFrom, onEveryPageOf = [] }) => [
        String(linkedFrom.length - onEveryPageOf.length),
        String(onEveryPageOf.length),
        host,
        linkedFrom.slice(0, NAMED_LINKERS).join(", ") + (linkedFrom.length > NAMED_LINKERS ? ", …" : ""),
      ]);
      if (json) shown.forEach(printJson);
      else if (rows.length > 0)
        print(
          plainTable({
            rows: [["Sites", "On every page", "Candidate", "Linked from"], ...rows],
            figures: (column) => column < 2,
          }),
        );
      if (all.length === 0) say("No listed site links to an unlisted one.");
      else
        say(
          `${shown.length} of ${all.length}. "findling add" lists one; "declined" in the config keeps one off this list.`,
        );
    });
}
