/** Bodies wait as they came over the wire and are unpacked in the worker, so few lie in memory at their full size. */
import { brotliDecompressSync, unzipSync, zstdDecompressSync } from "node:zlib";
import { codeOf } from "../errors.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";

/** `encoding` is the value of Content-Encoding. */
export type Packed = { bytes: Uint8Array; encoding?: string };

type Decoder = (bytes: Uint8Array, options: { maxOutputLength: number; chunkSize: number }) => Uint8Array;

const DECODERS = new Map<string, Decoder>([
  ["gzip", unzipSync],
  ["x-gzip", unzipSync],
  ["deflate", unzipSync],
  ["br", brotliDecompressSync],
  ["zstd", zstdDecompressSync],
]);
const MAX_LAYERS = 2;

export function unpack({ bytes, encoding = "" }: Packed, maxBytes: number): Uint8Array | Refusal {
  const layers = bytes.length > 0 ? encoding.toLowerCase().split(",") : [];
  const decoders = layers.flatMap((name) => DECODERS.get(name.trim()) ?? []);
  if (decoders.length > MAX_LAYERS) return refuse("bad-response", "compressed too many times");
  try {
    return decoders.reduceRight(
      (packed, decode) => decode(packed, { maxOutputLength: maxBytes, chunkSize: 65_536 }),
      bytes,
    );
  } catch (error) {
    const code = codeOf(error);
    return code === "ERR_BUFFER_TOO_LARGE"
      ? refuse("too-large", `over ${maxBytes} bytes`)
      : refuse("bad-response", code);
  }
}
