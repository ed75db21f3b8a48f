/** Builds the site's pages with Astro, in a process and a folder of their own. */
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire, getCompileCacheDir } from "node:module";
import { dirname, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { serialize } from "node:v8";
import { messageOf, UserError } from "../errors.ts";
import { encodeRegistry } from "../registry/portable.ts";
import type { Registry } from "../registry/registry.ts";
import type { LanguageWording } from "../wording/languages.ts";
import { inScratchFolder } from "./scratch.ts";

/** What the process is handed, so that it need not read the registry and the wording again. */
export type PagesInput = { registry: Uint8Array; wordings: LanguageWording[]; outDir: string };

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

async function runAstro(root: string, input: PagesInput, stopped: AbortSignal): Promise<void> {
  const inputFile = join(root, "input.bin");
  writeFileSync(inputFile, serialize(input));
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
  };
  const running = promisify(execFile)(process.execPath, [PROCESS, inputFile], { cwd: root, env });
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

/** Writes the pages into `outDir`, an empty folder. No cache outlives the build, so none can keep a removed page. */
export function buildPages(registry: Registry, wordings: LanguageWording[], outDir: string): Promise<void> {
  // The process works in another folder.
  const portable = encodeRegistry({ ...registry, dataDir: resolve(registry.dataDir) });
  return inScratchFolder("findling-pages-", async (root, stopped) => {
    prepareRoot(root);
    await runAstro(root, { registry: portable, wordings, outDir: resolve(outDir) }, stopped);
    // Astro gives every language a folder. With the first one at the root, /directory/new/ would match two routes.
    const [built, first] = [join(root, "dist"), join(root, "first")];
    renameSync(join(built, registry.config.languages[0] ?? ""), first);
    // The User-Agent names /bot. GitHub Pages answers that from bot.html; other servers redirect to the folder.
    cpSync(join(first, "bot", "index.html"), join(first, "bot.html"));
    for (const folder of [first, built]) cpSync(folder, outDir, { recursive: true });
  });
}
