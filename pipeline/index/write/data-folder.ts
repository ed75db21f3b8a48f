/** Writes the data files of an index. Each is gzip: static hosts do not compress types that they do not know. */
import { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { constants, crc32, deflateRawSync } from "node:zlib";

export type DataFolder = {
  write(name: string, content: string | Uint8Array[], strategy?: number): void;
  /** A hash of each file that was written. */
  digests: string[];
};

/** RFC 1952: deflated, with no name and no time. */
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);

function deflate(section: Uint8Array, strategy: number): Uint8Array {
  // Most sections are smaller than the buffer that zlib would set aside for each.
  return deflateRawSync(section, { strategy, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 4096 });
}

/** RFC 1951: an empty block that is marked as the last. */
const LAST_BLOCK = Uint8Array.of(3, 0);

/** Where bytes repeat only by chance, looking for repeats makes a file larger and takes five times as long. */
export function strategyFor(sample: Uint8Array): number {
  const [plain, withRepeats] = [constants.Z_RLE, constants.Z_DEFAULT_STRATEGY];
  return deflate(sample, withRepeats).length < 0.95 * deflate(sample, plain).length ? withRepeats : plain;
}

/** Compresses each section on its own, so that each gets the Huffman codes that suit its kind of bytes. */
export function gzipSections(sections: Uint8Array[], strategy: number = constants.Z_DEFAULT_STRATEGY): Uint8Array {
  const deflated = sections.map((section) => deflate(section, strategy));
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(sections.reduce((checksum, section) => crc32(section, checksum), 0));
  trailer.writeUInt32LE(
    sections.reduce((length, section) => length + section.length, 0),
    4,
  );
  return Buffer.concat([GZIP_HEADER, ...deflated, LAST_BLOCK, trailer]);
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
