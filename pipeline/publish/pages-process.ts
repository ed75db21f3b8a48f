/**
 * The process that `buildPages` starts in its scratch folder. It reads the catalog, and has Astro write the pages.
 * A failure that the operator can mend goes to standard output, alone.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { build } from "astro";
import { messageOf, UserError } from "../errors.ts";
import { decodeRegistry } from "../registry/portable.ts";
import { readContent } from "./content.ts";
import { writeInto } from "./out-folder.ts";
import type { PagesInput } from "./pages.ts";

const PROJECT = new URL("../../", import.meta.url);

try {
  const input: PagesInput = deserialize(readFileSync(process.argv[2] ?? ""));
  const registry = decodeRegistry(input.registry);
  const content = readContent(registry, (path, details) => writeInto(input.outDir, path, JSON.stringify(details)));
  process.env.FINDLING_URL = registry.config.url;
  process.env.FINDLING_CONTENT = resolve("content.bin");
  writeFileSync(process.env.FINDLING_CONTENT, serialize({ ...content, wordings: input.wordings }));

  const { default: config } = await import(new URL("astro.config.mjs", PROJECT).href);
  await build({ ...config, configFile: false, srcDir: fileURLToPath(new URL("site", PROJECT)), logLevel: "silent" });
} catch (error) {
  if (error instanceof UserError) console.log(messageOf(error));
  else console.error(error);
  process.exitCode = 1;
}
