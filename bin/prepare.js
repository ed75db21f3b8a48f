// Compiles pipeline/ into lib/ for `npm pack` and for an install from a git URL. Runs on the system's Node.
import { spawnSync } from "node:child_process";
import { realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

const root = realpathSync(fileURLToPath(new URL("..", import.meta.url)));
const { npm_command: command = "", INIT_CWD: startedIn = root } = process.env;

// npm also runs this after installing a checkout's own dependencies, and a checkout needs no lib/.
const isForCheckout =
  !["pack", "publish", "run", "run-script"].includes(command) &&
  join(realpathSync(startedIn), sep).startsWith(join(root, sep));

if (!isForCheckout) {
  rmSync(join(root, "lib"), { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const { status } = spawnSync(process.execPath, [tsc, "--project", "tsconfig.build.json"], {
    cwd: root,
    stdio: [0, 2, 2],
  });
  process.exitCode = status ?? 1;
}
