import { brotliDecompressSync, unzipSync, zstdDecompressSync } from "node:zlib";

type Decoder = (bytes: Buffer, options: { maxOutputLength: number; chunkSize: number }) => Buffer;

const DECODERS = new Map<string, Decoder>([
  ["gzip", unzipSync],
  ["x-gzip", unzipSync],
  ["deflate", unzipSync],
  ["br", brotliDecompressSync],
  ["zstd", zstdDecompressSync],
]);
const MAX_LAYERS = 2;

/** Undoes a Content-Encoding in one step, which is cheaper than a stream. Throws past `maxBytes`. */
export function decompress(body: Buffer, encodings: string[], maxBytes: number): Buffer {
  const layers = encodings.flatMap((header) => header.toLowerCase().split(","));
  const decoders = body.length > 0 ? layers.flatMap((name) => DECODERS.get(name.trim()) ?? []) : [];
  if (decoders.length > MAX_LAYERS) throw new Error("compressed too many times");
  return decoders.reduceRight((bytes, decode) => decode(bytes, { maxOutputLength: maxBytes, chunkSize: 65_536 }), body);
}
