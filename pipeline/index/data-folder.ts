import { hash } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { DATA_EXTENSION } from "./files.ts";

export type DataFolder = {
  /** Writes a file, compressed: static hosts do not compress types that they do not know. */
  write(name: string, content: string | Uint8Array): void;
  /** Writes a series of files, and lets other work go on between them. */
  writeAll(files: Iterable<[name: string, content: string]>): Promise<void>;
  /** Names the folder after its content, so that files of two builds can never be mixed up, and returns that name. */
  seal(): string;
};

/** Most files are smaller than the buffer that zlib would set aside for each. */
const OUTPUT_CHUNK = 4096;

export function createDataFolder(parent: string): DataFolder {
  const draft = join(parent, "draft");
  const digests: string[] = [];
  const folders = new Set<string>();
  const data: DataFolder = {
    async writeAll(files) {
      for (const [name, content] of files) {
        data.write(name, content);
        await breathe();
      }
    },
    write(name, content) {
      const packed = gzipSync(content, { chunkSize: OUTPUT_CHUNK });
      digests.push(`${name} ${hash("sha256", packed)}`);
      const folder = dirname(join(draft, name));
      if (!folders.has(folder)) mkdirSync(folder, { recursive: true });
      folders.add(folder);
      writeFileSync(join(draft, name + DATA_EXTENSION), packed);
    },
    seal() {
      const version = hash("sha256", digests.sort().join()).slice(0, 12);
      renameSync(draft, join(parent, version));
      return version;
    },
  };
  return data;
}
