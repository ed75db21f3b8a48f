import { defineConfig } from "astro/config";
import { build } from "rolldown";

// `findling build` sets this, and FINDLING_CONTENT for the content collections.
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

/** An import of `module.ts?bundled` gives the text of a script: the module with all that it imports. */
const bundledText = {
  name: "findling:bundled-text",
  async load(id) {
    if (!id.endsWith("?bundled")) return null;
    const { output } = await build({ input: id.replace("?bundled", ""), write: false, output: { minify: true } });
    return `export default ${JSON.stringify(output[0].code)};`;
  },
};

export default defineConfig({
  srcDir: "./site",
  cacheDir: "./.astro/cache",
  // Not `base`, which Astro fails to take off its routes where the path holds a space or an umlaut.
  build: { assetsPrefix: url.pathname, assets: "assets", concurrency: 16 },
  devToolbar: { enabled: false },
  vite: {
    cacheDir: ".astro/vite",
    css: { postcss: {} },
    plugins: [oneSearchScript, bundledText],
    build: {
      // An inlined script would need a hash in the Content-Security-Policy.
      assetsInlineLimit: 0,
      reportCompressedSize: false,
    },
    environments: {
      client: { build: { rolldownOptions: { output: { entryFileNames: "assets/[hash].js" } } } },
    },
  },
});
