/** Builds the site's pages with Astro, in a process and a folder of their own. */
import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { cp, mkdir, readdir, rename } from "node:fs/promises";
import { createRequire, getCompileCacheDir } from "node:module";
import { dirname, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { codeOf, messageOf, UserError } from "../errors.ts";
import { type PagesInput, writePagesInput } from "./pages-input.ts";
import { inScratchFolder } from "./scratch.ts";

const PROCESS = fileURLToPath(new URL(`pages-process${extname(import.meta.url)}`, import.meta.url));
const SITE = fileURLToPath(new URL("../../site", import.meta.url));

/** Astro writes caches into its root and looks for itself there, so the root is a scratch folder with a link to it. */
function prepareRoot(root: string): void {
  mkdirSync(join(root, "node_modules"));
  const astro = dirname(createRequire(import.meta.url).resolve("astro/package.json"));
  symlinkSync(astro, join(root, "node_modules", "astro"), "junction");
  // Where a path and the root lie in different top folders, as /home and /tmp, Astro looks for the path below the root.
  if (SITE.startsWith("/")) {
    mkdirSync(join(root, dirname(SITE)), { recursive: true });
    symlinkSync(SITE, join(root, SITE));
  }
  // Tools look upwards until they find one.
  writeFileSync(join(root, "tsconfig.json"), "{}");
}

/** Starts the process at once, and has it build when `input` has come. */
async function runAstro(root: string, input: Promise<PagesInput>, stopped: AbortSignal): Promise<void> {
  const inputFile = join(root, "input.bin");
  // Inside a test runner, NODE_ENV and Vite's own variables would change what is built.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VITEST.*|BASE_URL|MODE|DEV|PROD|SSR)$/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    NODE_ENV: "production",
    NO_COLOR: "1",
    NODE_COMPILE_CACHE: getCompileCacheDir(),
    ASTRO_TELEMETRY_DISABLED: "1",
    FINDLING_INPUT: inputFile,
    // The index is built at the same time. This and the small young generation keep the peak of memory down.
    MIMALLOC_PURGE_DELAY: "0",
  };
  const command = ["--max-semi-space-size=8", PROCESS];
  const running = promisify(execFile)(process.execPath, command, { cwd: root, env });
  // With execFile's own `signal`, the promise would settle while the process is still writing.
  stopped.addEventListener("abort", () => running.child.kill("SIGKILL"));
  // If the process has ended early, `running` says why.
  running.child.stdin?.on("error", () => {});
  try {
    await Promise.race([running, input]);
    writePagesInput(inputFile, await input);
    running.child.stdin?.write("\n");
    await running;
  } catch (error) {
    running.child.kill("SIGKILL");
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

async function movePages(built: string, outDir: string): Promise<void> {
  // The User-Agent names /bot. GitHub Pages answers that from bot.html; other servers redirect to the folder.
  await cp(join(built, "bot", "index.html"), join(built, "bot.html"));
  await mkdir(outDir, { recursive: true });
  for (const name of await readdir(built)) await move(join(built, name), join(outDir, name));
}

export type Astro = {
  /** Writes the pages into `outDir`, an empty folder. It can be called once. */
  buildPages(input: PagesInput, outDir: string): Promise<void>;
} & AsyncDisposable;

/**
 * Astro takes half a second to load, which the caller can use to read the input. No cache outlives the build, so none can
 * keep a removed page.
 */
export function startAstro(): Astro {
  const [input, outDir] = [Promise.withResolvers<PagesInput>(), Promise.withResolvers<string>()];
  const disposed = new AbortController();
  const written = inScratchFolder("findling-pages-", async (root, stopped) => {
    prepareRoot(root);
    await runAstro(root, input.promise, AbortSignal.any([stopped, disposed.signal]));
    await movePages(join(root, "dist"), await outDir.promise);
  });
  const ended = Promise.allSettled([written]);
  return {
    buildPages({ registry, wordings }, folder) {
      // The process works in another folder.
      input.resolve({ registry: { ...registry, dataDir: resolve(registry.dataDir) }, wordings });
      outDir.resolve(folder);
      return written;
    },
    async [Symbol.asyncDispose]() {
      disposed.abort();
      await ended;
    },
  };
}
