#!/usr/bin/env node
// Plain JavaScript, since it may start on the system's older Node.
import { spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import module from "node:module";
import { join } from "node:path";

const OLDEST_NODE = "24.4";

/** The Node that npm installs beside Findling. Under npx and npm scripts it is running already. */
function ownNode() {
  const folders = module.createRequire(import.meta.url).resolve.paths("node/package.json") ?? [];
  return folders
    .map((folder) => join(folder, "node", "bin", process.platform === "win32" ? "node.exe" : "node"))
    .find((file) => existsSync(file));
}

function startAgain() {
  const node = ownNode();
  if (!node || realpathSync(node) === realpathSync(process.execPath)) {
    console.error(
      `Findling needs Node ${OLDEST_NODE} or later, and this is ${process.version}. Install that, or let npm bring it:\n  npm pkg set --json allowScripts.node=true && npm rebuild node`,
    );
    process.exit(1);
  }
  const child = spawn(node, process.argv.slice(1), { stdio: "inherit" });
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const signal of signals) process.on(signal, () => child.kill(signal));
  child.on("exit", (status, signal) => {
    for (const name of signals) process.removeAllListeners(name);
    if (signal) process.kill(process.pid, signal);
    else process.exit(status);
  });
}

if (process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0) startAgain();
else {
  module.enableCompileCache();
  // Node runs TypeScript in a checkout, but not below node_modules, where the compiled copy in lib/ serves.
  const inCheckout = !import.meta.url.includes("/node_modules/") && existsSync(new URL("../pipeline", import.meta.url));
  await import(inCheckout ? "../pipeline/cli/main.ts" : "../lib/cli/main.js");
}
