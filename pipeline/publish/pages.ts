/** Builds the site's pages with Astro, in a process and a folder of their own. */
import { execFile } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { cp, mkdir, readdir, rename } from "node:fs/promises";
import { createRequire } from "node:module";
import { constants, getPriority, setPriority } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { codeOf, messageOf, UserError } from "../errors.ts";
import { inScratchFolder } from "./scratch.ts";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const SOURCES = ["astro.config.mjs", "package.json", "pipeline", "site"];

/**
 * Astro writes beside its sources, and Node runs no TypeScript below node_modules, so the sources are copied. Every
 * node_modules folder that the project sees is linked into a folder above the copy, in the same order.
 */
function copyProject(temporary: string): string {
  const moduleFolders = createRequire(join(PROJECT, "package.json")).resolve.paths("astro") ?? [];
  let root = temporary;
  for (const folder of moduleFolders.filter((folder) => existsSync(folder)).reverse()) {
    symlinkSync(folder, join(root, "node_modules"), "junction");
    root = join(root, "project");
    mkdirSync(root);
  }
  // Tools keep their scratch files in the nearest node_modules, and look upwards for a tsconfig.json.
  mkdirSync(join(root, "node_modules"));
  writeFileSync(join(root, "tsconfig.json"), "{}");
  for (const source of SOURCES) copy(join(PROJECT, source), join(root, source));
  return root;
}

/** Folders are made anew: copies of read-only ones could not be emptied again. */
function copy(from: string, to: string): void {
  if (statSync(from).isDirectory()) {
    mkdirSync(to);
    for (const name of readdirSync(from)) copy(join(from, name), join(to, name));
  } else if (basename(from) !== "tsconfig.json") copyFileSync(from, to);
}

async function runAstro(root: string, dataDir: string, stopped: AbortSignal): Promise<void> {
  // Inside a test runner, NODE_ENV and Vite's own variables would change what is built.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VITEST.*|BASE_URL|MODE|DEV|PROD|SSR)$/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    NODE_ENV: "production",
    NO_COLOR: "1",
    ASTRO_TELEMETRY_DISABLED: "1",
    FINDLING_DATA: resolve(dataDir),
    // The index is built at the same time. This and the small young generation keep the peak of memory down.
    MIMALLOC_PURGE_DELAY: "0",
  };
  const command = ["--max-semi-space-size=8", "pipeline/publish/pages-process.ts"];
  stopped.throwIfAborted();
  const running = promisify(execFile)(process.execPath, command, { cwd: root, env });
  // The index takes longer than the pages, so it goes first where the two compete for a core.
  if (running.child.pid)
    setPriority(running.child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  // With execFile's own `signal`, the promise would settle while the process is still writing.
  stopped.addEventListener("abort", () => running.child.kill("SIGKILL"));
  try {
    await running;
  } catch (error) {
    const refusal = (error as { stdout?: string }).stdout?.trim();
    if (refusal) throw new UserError(refusal);
    throw new Error(`Astro could not build the pages. ${messageOf(error)}`, { cause: error });
  }
}

async function move(from: string, to: string): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (codeOf(error) !== "EXDEV") throw error;
    await cp(from, to, { recursive: true });
  }
}

type PagesOptions = { dataDir: string; outDir: string /** Called once Astro is running. */; onStart?: () => void };

/** Writes the pages into `outDir`, an empty folder. No cache outlives the build, so none can keep a removed page. */
export async function buildPages({ dataDir, outDir, onStart }: PagesOptions): Promise<void> {
  await inScratchFolder("findling-pages-", async (temporary, stopped) => {
    const root = copyProject(temporary);
    const running = runAstro(root, dataDir, stopped);
    onStart?.();
    await running;
    const built = join(root, "dist");
    // The User-Agent names /bot. GitHub Pages answers that from bot.html; other servers redirect to the folder.
    await cp(join(built, "bot", "index.html"), join(built, "bot.html"));
    await mkdir(outDir, { recursive: true });
    for (const name of await readdir(built)) await move(join(built, name), join(outDir, name));
  });
}
