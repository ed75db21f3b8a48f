import { defineConfig } from "astro/config";

// `findling build` sets this, and FINDLING_INPUT for the content collections.
const url = new URL(process.env.FINDLING_URL ?? "http://localhost:4321/");

/**
 * Gives the search page its own copy of the modules that it shares with other pages. As a shared chunk they would cost
 * a round trip before the first search.
 */
const oneSearchScript = {
  name: "findling:one-search-script",
  enforce: "pre",
  applyToEnvironment: ({ name }) => name === "client",
  async resolveId(source, importer) {
    if (!importer || !/\/site\/client\/search\/|\?search$/.test(importer)) return null;
    const resolved = await this.resolve(source, importer);
    return resolved &&
      /\/site\/(client|lib)\/[\w-]+\.ts$|\/wording\/translate\.ts$|\/punycode\.es6\.js$/.test(resolved.id)
      ? `${resolved.id}?search`
      : resolved;
  },
};

/** Lets a page have a bundled worker's code as text. Vite keeps that in a constant, but exports only a constructor. */
const workerCode = {
  name: "findling:worker-code",
  transform: { filter: { id: /\?worker&inline$/ }, handler: (source) => `${source}\nexport const code = jsContent;` },
};

export default defineConfig({
  site: url.origin,
  base: url.pathname,
  srcDir: "./site",
  cacheDir: "./.astro/cache",
  build: { assets: "assets", concurrency: 16 },
  devToolbar: { enabled: false },
  vite: {
    cacheDir: ".astro/vite",
    css: { postcss: {} },
    worker: { format: "es" },
    plugins: [oneSearchScript, workerCode],
    build: {
      // An inlined script would need a hash in the Content-Security-Policy.
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      // The folder is new, and the content loader has written into it.
      emptyOutDir: false,
    },
    environments: {
      client: { build: { rolldownOptions: { output: { entryFileNames: "assets/[hash].js" } } } },
    },
  },
});
