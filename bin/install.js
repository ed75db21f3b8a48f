// Installs the dependencies of the given folders (default: the project) where they are missing or out of date.
// Plain JavaScript, since it runs on the system's Node before Node 24 is there.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const changed = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
// npm writes the two lockfiles in either order.
const SLACK_MS = 10_000;

for (const name of process.argv.length > 2 ? process.argv.slice(2) : ["."]) {
  const cwd = join(root, name);
  if (changed(join(cwd, "node_modules/.package-lock.json")) + SLACK_MS >= changed(join(cwd, "package-lock.json"))) {
    continue;
  }
  console.error("Installing dependencies …");
  // An older Node would be warned of each package's engine, though the packages run on the Node that is being installed.
  const { status } = spawnSync("npm ci --include=dev --no-audit --no-fund --loglevel=error", {
    cwd,
    shell: true,
    stdio: [0, 2, 2],
  });
  if (status !== 0) process.exit(1);
}
