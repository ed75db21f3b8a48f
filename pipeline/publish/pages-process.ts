/** The process that `buildPages` starts. A failure that the operator can mend goes to standard output, alone. */
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "astro";
import { messageOf, UserError } from "../errors.ts";
import { loadConfig } from "../registry/registry.ts";

const PROJECT = new URL("../../", import.meta.url);

const PIPELINE = new URL("pipeline/", PROJECT).href;

/**
 * Has Node load the pipeline's modules wherever they do not run in a browser. Vite would compile all of them twice for
 * each build. In the packed package, Node gets the compiled copies beside this file.
 */
const pipelineInNode = {
  name: "findling:pipeline-in-node",
  enforce: "pre",
  applyToEnvironment: ({ name }: { name: string }): boolean => name !== "client",
  async load(id: string): Promise<string | undefined> {
    const source = pathToFileURL(id).href;
    if (!source.startsWith(PIPELINE)) return undefined;
    const url = new URL(
      `../${source.slice(PIPELINE.length, -".ts".length)}${extname(import.meta.url)}`,
      import.meta.url,
    );
    const file = JSON.stringify(fileURLToPath(url));
    return `import { createRequire } from "node:module";
      export const { ${Object.keys(await import(url.href))} } = createRequire(${file})(${file});`;
  },
};

try {
  process.env.FINDLING_URL = loadConfig(process.env.FINDLING_DATA ?? "").url;
  const { default: config } = await import(new URL("astro.config.mjs", PROJECT).href);
  await build({
    ...config,
    configFile: false,
    srcDir: fileURLToPath(new URL("site", PROJECT)),
    logLevel: "silent",
    vite: { ...config.vite, plugins: [pipelineInNode, ...config.vite.plugins] },
  });
} catch (error) {
  if (error instanceof UserError) console.log(messageOf(error));
  else console.error(error);
  process.exitCode = 1;
}
