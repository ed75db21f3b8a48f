// Type-checks the site. No input is named, so the content collections stay empty.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const manifest = new URL(import.meta.resolve("astro/package.json"));
const astro = fileURLToPath(new URL(JSON.parse(readFileSync(manifest, "utf8")).bin.astro, manifest));
const { status } = spawnSync(process.execPath, [astro, "check", "--tsconfig", "site/tsconfig.json"], {
  cwd: new URL("..", import.meta.url),
  env: { ...process.env, ASTRO_TELEMETRY_DISABLED: "1", FINDLING_INPUT: "" },
  stdio: "inherit",
});
process.exit(status ?? 1);
