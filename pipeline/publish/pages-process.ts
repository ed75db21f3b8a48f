/** The process that `buildPages` starts. A failure that the operator can mend goes to standard output, alone. */
import { build } from "astro";
import { messageOf, UserError } from "../errors.ts";
import { readYamlFile } from "../registry/files.ts";
import { InvalidData } from "../registry/problems.ts";
import { configFile } from "../registry/registry.ts";
import { configSchema } from "../registry/schemas.ts";

// Vite loads its own copy of the site's modules, so their errors are known only by the name of their class.
function isUserError(error: unknown): boolean {
  return error instanceof Error && [UserError.name, InvalidData.name].includes(error.constructor.name);
}

try {
  const { value: config, problems } = readYamlFile(configFile(process.env.FINDLING_DATA ?? ""), configSchema);
  if (!config) throw new InvalidData(problems);
  process.env.FINDLING_URL = config.url;
  await build({ logLevel: "silent" });
} catch (error) {
  if (isUserError(error)) console.log(messageOf(error));
  else console.error(error);
  process.exitCode = 1;
}
