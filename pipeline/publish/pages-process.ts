/** The process that `buildPages` starts. A failure that the operator can mend goes to standard output, alone. */
import { fileURLToPath } from "node:url";
import { build } from "astro";
import { messageOf, UserError } from "../errors.ts";
import { InvalidData } from "../registry/problems.ts";
import { loadConfig } from "../registry/registry.ts";

const PROJECT = new URL("../../", import.meta.url);

// Vite loads its own copy of the site's modules, so their errors are known only by the name of their class.
function isUserError(error: unknown): boolean {
  return error instanceof Error && [UserError.name, InvalidData.name].includes(error.constructor.name);
}

try {
  process.env.FINDLING_URL = loadConfig(process.env.FINDLING_DATA ?? "").url;
  const { default: config } = await import(new URL("astro.config.mjs", PROJECT).href);
  await build({ ...config, configFile: false, srcDir: fileURLToPath(new URL("site", PROJECT)), logLevel: "silent" });
} catch (error) {
  if (isUserError(error)) console.log(messageOf(error));
  else console.error(error);
  process.exitCode = 1;
}
