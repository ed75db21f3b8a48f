import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { codeOf, messageOf, UserError } from "../errors.ts";
import { ENGINE_FILE, INDEX_FOLDER } from "../index/files.ts";
import type { Search } from "./types.ts";
import type { Connect } from "./worker.ts";

/** Searches a built site with the very engine file that its visitors' browsers load. */
export async function openBuiltSite(outDir: string): Promise<Search> {
  const root = join(outDir, INDEX_FOLDER);
  const code = await readFile(join(root, ENGINE_FILE)).catch((error: unknown) => {
    if (!["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "")) throw error;
    throw new UserError(`${outDir}: no built site here. Run "findling build" first, or name its folder with --out.`);
  });
  // Node would cache a file by its path, and take it for CommonJS outside a package.
  const engine: { connect: Connect } = await import(`data:text/javascript;base64,${code.toString("base64")}`);
  return engine.connect(async (path) => {
    try {
      return gunzipSync(await readFile(join(root, path)));
    } catch (cause) {
      const message = `${join(root, path)}: cannot be read (${messageOf(cause)}). Run "findling build" again.`;
      throw new UserError(message, { cause });
    }
  });
}
