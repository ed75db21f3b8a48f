/** Writes the data files of an index. Each is gzip: static hosts do not compress types that they do not know. */
import { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { constants, crc32, deflateRawSync } from "node:zlib";
import { DATA_EXTENSION } from "./files.ts";

/** Where bytes repeat only by chance, looking for repeats makes a file larger and takes five times as long. */
type Packing = { hasRepeats: boolean };

export type DataFolder = {
  write(name: string, content: string | Uint8Array[], packing?: Packing): void;
  /** A hash of each file that was written. */
  digests: string[];
};

/** RFC 1952: deflated, with no name and no time. */
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);

/** Compresses each section on its own, so that each gets the Huffman codes that suit its kind of bytes. */
export function gzipSections(sections: Uint8Array[], { hasRepeats }: Packing = { hasRepeats: true }): Uint8Array {
  const deflated = sections.map((section, at) =>
    deflateRawSync(section, {
      strategy: hasRepeats ? constants.Z_DEFAULT_STRATEGY : constants.Z_RLE,
      finishFlush: at === sections.length - 1 ? constants.Z_FINISH : constants.Z_SYNC_FLUSH,
      // Most sections are smaller than the buffer that zlib would set aside for each.
      chunkSize: 4096,
    }),
  );
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(sections.reduce((checksum, section) => crc32(section, checksum), 0));
  trailer.writeUInt32LE(
    sections.reduce((length, section) => length + section.length, 0),
    4,
  );
  return Buffer.concat([GZIP_HEADER, ...deflated, trailer]);
}

export function openDataFolder(path: string): DataFolder {
  const digests: string[] = [];
  const folders = new Set<string>();
  return {
    digests,
    write(name, content, packing) {
      const packed = gzipSections(typeof content === "string" ? [Buffer.from(content)] : content, packing);
      digests.push(`${name} ${hash("sha256", packed, "base64")}`);
      const folder = dirname(join(path, name));
      if (!folders.has(folder)) mkdirSync(folder, { recursive: true });
      folders.add(folder);
      writeFileSync(join(path, name + DATA_EXTENSION), packed);
    },
  };
}
