#!/usr/bin/env node
import { existsSync } from "node:fs";
import module from "node:module";

if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(`Findling needs Node 24, and this is ${process.version}. "npx findling" brings its own.`);
  process.exit(1);
}
module.enableCompileCache();

// Node runs TypeScript in a checkout, but not below node_modules, where the compiled copy in lib/ serves.
const inCheckout = !import.meta.url.includes("/node_modules/") && existsSync(new URL("../pipeline", import.meta.url));
await import(inCheckout ? "../pipeline/cli/main.ts" : "../lib/cli/main.js");
