import { createHash } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { DATA_EXTENSION } from "../../search/files.ts";

export type DataFolder = {
  /** Writes a file, compressed: static hosts do not compress types that they do not know. */
  write(name: string, content: string | Uint8Array): void;
  /** Names the folder after its content, so that files of two builds can never be mixed up, and returns that name. */
  seal(): string;
};

/** Most files are smaller than the buffer that zlib would set aside for each. */
const OUTPUT_CHUNK = 4096;

export function createDataFolder(parent: string): DataFolder {
  const draft = join(parent, "draft");
  const hash = createHash("sha256");
  return {
    write(name, content) {
      const packed = gzipSync(content, { chunkSize: OUTPUT_CHUNK });
      hash.update(name).update(packed);
      mkdirSync(dirname(join(draft, name)), { recursive: true });
      writeFileSync(join(draft, name + DATA_EXTENSION), packed);
    },
    seal() {
      const version = hash.digest("hex").slice(0, 12);
      renameSync(draft, join(parent, version));
      return version;
    },
  };
}
