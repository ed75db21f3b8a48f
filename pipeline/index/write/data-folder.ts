/** Writes the data files of an index. Each is gzip: static hosts do not compress types that they do not know. */
import { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { constants, gzipSync } from "node:zlib";

export type DataFolder = {
  write(name: string, content: string | Uint8Array[], strategy?: number): void;
  /** A hash of each file that was written. */
  digests: string[];
};

/** With less memory zlib ends its blocks sooner, so that each section gets Huffman codes that suit its bytes. It saves 3%. */
const MEMORY_LEVEL = 5;

export function gzipSections(sections: Uint8Array[], strategy: number = constants.Z_DEFAULT_STRATEGY): Uint8Array {
  return gzipSync(Buffer.concat(sections), { strategy, memLevel: MEMORY_LEVEL });
}

/** Where bytes repeat only by chance, looking for repeats makes a file larger and takes five times as long. */
export function strategyFor(sample: Uint8Array): number {
  const [plain, withRepeats] = [constants.Z_RLE, constants.Z_DEFAULT_STRATEGY];
  return gzipSections([sample], withRepeats).length < 0.95 * gzipSections([sample], plain).length ? withRepeats : plain;
}

export function openDataFolder(path: string): DataFolder {
  const digests: string[] = [];
  const folders = new Set<string>();
  return {
    digests,
    write(name, content, strategy) {
      const packed = gzipSections(typeof content === "string" ? [Buffer.from(content)] : content, strategy);
      digests.push(`${name} ${hash("sha256", packed, "base64")}`);
      const folder = dirname(join(path, name));
      if (!folders.has(folder)) mkdirSync(folder, { recursive: true });
      folders.add(folder);
      writeFileSync(join(path, name), packed);
    },
  };
}
