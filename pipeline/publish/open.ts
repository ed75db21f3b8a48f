/** Searches a built site from the command line, with the same code as a browser. Nothing in the site is executed. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { importStemmers } from "../analysis/stemmers.ts";
import { messageOf, UserError } from "../errors.ts";
import { INDEX_FOLDER, MANIFEST_FILE } from "../index/files.ts";
import { decodeManifest } from "../index/manifest.ts";
import { type Index, openIndex, type ReadFile } from "../index/reader.ts";
import { answer } from "../search/engine.ts";
import type { Search } from "../search/types.ts";

function readWith<Content>(file: string, decode: (bytes: Buffer) => Content): Content {
  try {
    return decode(readFileSync(file));
  } catch (cause) {
    throw new UserError(`${file}: cannot be read (${messageOf(cause)}). Run "findling build" again.`, { cause });
  }
}

export function openBuiltIndex(outDir: string): Index {
  const root = join(outDir, INDEX_FOLDER);
  if (!existsSync(root)) {
    throw new UserError(`${outDir}: no built site here. Run "findling build" first, or name its folder with --out.`);
  }
  const file = join(root, MANIFEST_FILE);
  const manifest = existsSync(file) && readWith(file, (bytes) => decodeManifest(bytes.toString()));
  if (!manifest)
    throw new UserError(`${outDir}: another release of Findling built this site. Run "findling build" again.`);
  const readFile: ReadFile = async (path) => readWith(join(root, path), (bytes) => gunzipSync(bytes));
  return openIndex(manifest, readFile, { atHand: {}, load: importStemmers });
}

export async function openBuiltSite(outDir: string): Promise<Search> {
  const index = openBuiltIndex(outDir);
  return (request) => answer(index, request);
}
