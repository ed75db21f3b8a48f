import { isUtf8 } from "node:buffer";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { detect } from "chardet";
import { ResultType, Sniffer } from "encoding-sniffer/sniffer";
import type { PageSource } from "./types.ts";

/** How far into a page its charset is looked for. */
const SAMPLE_BYTES = 65_536;
const PIECE_BYTES = 512;

/** The encoding that the header or the page declares. Where neither does, Node tells UTF-8 and chardet the others. */
export function encodingOf({ bytes, charset }: Pick<PageSource, "bytes" | "charset">): string {
  const sniffer = new Sniffer({ transportLayerEncodingLabel: charset, maxBytes: SAMPLE_BYTES });
  // The sniffer reads on behind a declaration, so it is given a piece at a time.
  for (let start = 0; start < Math.min(bytes.length, SAMPLE_BYTES); start += PIECE_BYTES) {
    sniffer.write(bytes.subarray(start, start + PIECE_BYTES));
    if (sniffer.resultType <= ResultType.META_TAG) break;
  }
  if (sniffer.resultType !== ResultType.DEFAULT) return sniffer.encoding;
  // chardet takes one in twenty-five short UTF-8 pages for Latin-1, and needs longer than all the rest of extraction.
  if (isUtf8(bytes)) return "UTF-8";
  return new Sniffer({ defaultEncoding: detect(bytes.subarray(0, SAMPLE_BYTES)) ?? undefined }).encoding;
}

export function decodePage(source: Pick<PageSource, "bytes" | "charset">, encoding = encodingOf(source)): string {
  return new TextDecoder(encoding).decode(source.bytes);
}
