/** The imports of an Astro file: those of its front matter and its scripts, and each script that it names by `src`. */
function importsOfAstro(source) {
  const code = [...source.matchAll(/^---\n([\s\S]*?)\n---|<script>([\s\S]*?)<\/script>/g)].map(
    (part) => part[1] ?? part[2],
  );
  const scripts = [...source.matchAll(/<script src="(\.[^"]+)"/g)].map(([, file]) => `import "${file}";`);
  return [...code, ...scripts].join("\n");
}

export default {
  compilers: { astro: importsOfAstro },
  ignoreExportsUsedInFile: { type: true },
  workspaces: {
    ".": {
      // Commands, workers and processes are loaded by their file's name.
      entry: [
        "bin/*.js",
        "pipeline/cli/main.ts",
        "pipeline/cli/commands/*.ts",
        "pipeline/**/*{worker,process}.ts",
        "site/pages/**/*.{astro,ts}",
      ],
      project: ["{bin,pipeline,site,test}/**/*.{js,ts,astro}"],
      // `astro check` loads the first, and site/tsconfig.browser.json names the second.
      ignoreDependencies: ["@astrojs/check", "@types/web"],
    },
    bench: { entry: ["*.ts", "speed/crawlee.ts"] },
  },
};
