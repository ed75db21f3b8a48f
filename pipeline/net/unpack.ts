/** Bodies wait as they came over the wire and are unpacked in the worker, so few lie in memory at their full size. */
import { brotliDecompressSync, inflateRawSync, unzipSync, zstdDecompressSync } from "node:zlib";
import { codeOf } from "../errors.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";

/** `encoding` is the value of Content-Encoding. */
export type Packed = { bytes: Uint8Array; encoding?: string };

type Decoder = (bytes: Uint8Array, options: { maxOutputLength: number; chunkSize: number }) => Uint8Array;

/** RFC 1952 §2.3: ten bytes, and then the optional fields that the flags announce. */
function gzipHeaderLength(bytes: Uint8Array): number {
  const [extra, name, comment, checksum] = [4, 8, 16, 2].map((flag) => (bytes[3] ?? 0) & flag);
  let length = extra ? 12 + (bytes[10] ?? 0) + 256 * (bytes[11] ?? 0) : 10;
  for (const hasText of [name, comment]) if (hasText) length = bytes.indexOf(0, length) + 1;
  return checksum ? length + 2 : length;
}

/** Caches append a comment to a packed page. Browsers ignore it, and Node takes it for a damaged second part. */
const gunzip: Decoder = (bytes, options) => {
  try {
    return unzipSync(bytes, options);
  } catch (error) {
    if (!isGzip(bytes) || codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw error;
    return inflateRawSync(bytes.subarray(gzipHeaderLength(bytes)), options);
  }
};

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

const DECODERS = new Map<string, Decoder>([
  ["gzip", gunzip],
  ["x-gzip", gunzip],
  ["deflate", unzipSync],
  ["br", brotliDecompressSync],
  ["zstd", zstdDecompressSync],
]);
const MAX_LAYERS = 2;

export function unpack({ bytes, encoding = "" }: Packed, maxBytes: number): Uint8Array | Refusal {
  const layers = bytes.length > 0 ? encoding.toLowerCase().split(",") : [];
  const decoders = layers.flatMap((name) => DECODERS.get(name.trim()) ?? []);
  if (decoders.length > MAX_LAYERS) return refuse("bad-response", "compressed too many times");
  const options = { maxOutputLength: maxBytes, chunkSize: 65_536 };
  try {
    return decoders.reduceRight((packed, decode) => decode(packed, options), bytes);
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") return refuse("too-large", `over ${maxBytes} bytes`);
    return refuse("bad-response", codeOf(error));
  }
}
