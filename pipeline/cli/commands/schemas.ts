import { join } from "node:path";
import type { Command } from "commander";
import { jsonSchemas } from "../../registry/schemas.ts";
import { writeAtomically } from "../../store/atomic.ts";
import { print } from "../output.ts";

export default function define(command: Command): void {
  command
    .description("write JSON Schemas of the data files, for editors")
    .option("--out <dir>", "the folder to write to", "./schemas")
    .action(({ out }: { out: string }) => {
      for (const [name, schema] of Object.entries(jsonSchemas())) {
        writeAtomically(join(out, name), `${JSON.stringify(schema, null, 2)}\n`);
        print(join(out, name));
      }
    });
}
