// The layers of pipeline/, from the lowest up. docs/architecture.md draws them.
const LAYERS = [
  "errors.ts text.ts",
  "policy",
  "analysis github",
  "extract",
  "registry",
  "store",
  "removal",
  "net",
  "read wording",
  "proofs summaries",
  "crawl",
  "catalog",
  "index",
  "search",
  "report",
  "publish",
  "review",
  "setup",
  "requests",
  "deploy",
  "cli",
].map((layer) => layer.split(" "));

const within = (names) => `^pipeline/(${names.join("|")})(/|$)`;

export default {
  forbidden: [
    ...LAYERS.flatMap((layer, level) =>
      layer.map((name) => ({
        name: `${name}-imports-only-lower-layers`,
        severity: "error",
        from: { path: within([name]) },
        to: { path: "^pipeline/", pathNot: within([name, ...LAYERS.slice(0, level).flat()]) },
      })),
    ),
    {
      name: "every-folder-has-a-layer",
      severity: "error",
      from: {},
      to: { path: "^pipeline/", pathNot: within(LAYERS.flat()) },
    },
    { name: "no-cycle", severity: "error", from: {}, to: { circular: true } },
    {
      name: "pipeline-stands-alone",
      severity: "error",
      from: { path: "^pipeline/" },
      to: { path: "^(site|test|bench)/" },
    },
    {
      name: "rules-touch-no-file",
      severity: "error",
      from: { path: within(["policy", "analysis", "extract", "search"]) },
      to: { path: "^(node:)?(fs|child_process|net|http)(/|$)" },
    },
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: "node_modules" } },
};
