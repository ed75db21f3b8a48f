/**
 * The process that `startAstro` starts. It loads Astro, and builds once a line on standard input says that its input is
 * written. A failure that the operator can mend goes to standard output, alone.
 */
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { build } from "astro";
import { mergeConfig } from "astro/config";
import { messageOf, UserError } from "../errors.ts";
import { readPagesInput } from "./pages-input.ts";
import { librariesInNode, noPrebundling, pipelineInNode } from "./vite-plugins.ts";

const PROJECT = new URL("../../", import.meta.url);

await once(process.stdin, "data");
process.stdin.destroy();

try {
  process.env.FINDLING_URL = readPagesInput(process.env.FINDLING_INPUT ?? "").registry.config.url;
  const { default: config } = await import(new URL("astro.config.mjs", PROJECT).href);
  await build(
    mergeConfig(config, {
      configFile: false,
      srcDir: fileURLToPath(new URL("site", PROJECT)),
      logLevel: "silent",
      vite: {
        plugins: [pipelineInNode, librariesInNode, noPrebundling],
        // What site/content.config.ts imports.
        environments: { astro: { resolve: { external: ["astro/content/config", "astro/zod"] } } },
      },
    }),
  );
} catch (error) {
  if (error instanceof UserError) console.log(messageOf(error));
  else console.error(error);
  process.exitCode = 1;
}
