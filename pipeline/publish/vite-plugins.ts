/** Keep Vite from work that a build does not need. None of them changes what a browser gets. */
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { ViteUserConfig } from "astro";

type Plugin = Extract<NonNullable<ViteUserConfig["plugins"]>[number], { name: string; enforce?: unknown }>;

const PIPELINE = new URL("../../pipeline/", import.meta.url).href;

/** Vite would compile the pipeline twice. In the packed package, Node gets the compiled copies beside this file. */
export const pipelineInNode: Plugin = {
  name: "findling:pipeline-in-node",
  enforce: "pre",
  applyToEnvironment: ({ name }) => name !== "client",
  load: {
    filter: { id: /\/pipeline\/.*\.ts$/ },
    async handler(id) {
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
  },
};

/** Node has loaded these for Astro already. Vite would bundle them, since they cannot be found from a scratch folder. */
export const librariesInNode: Plugin = {
  name: "findling:libraries-in-node",
  enforce: "pre",
  applyToEnvironment: ({ name }) => name === "prerender",
  resolveId: {
    filter: { id: /^(zod|devalue|@astrojs\/runtime)(\/|$)/ },
    async handler(source, importer) {
      const resolved = await this.resolve(source, importer);
      return resolved && !resolved.external ? { id: pathToFileURL(resolved.id).href, external: true } : resolved;
    },
  },
};

/** Astro reads the content config through a development server, which would bundle the developer's toolbar for nobody. */
export const noPrebundling: Plugin = {
  name: "findling:no-prebundling",
  configEnvironment: {
    order: "post",
    handler(_name, { optimizeDeps }) {
      if (optimizeDeps) optimizeDeps.include = [];
    },
  },
};
