/** The files whose names are known before the index is built. The search page imports this and nothing more. */
import { PAGEFIND_VERSION } from "./pagefind/release.ts";

export const INDEX_FOLDER = "pagefind";
export const MANIFEST_FILE = "manifest.json";
export const WASM_FILE = `pagefind-${PAGEFIND_VERSION}.bin`;

/** A type that every host passes on unchanged. */
export const DATA_EXTENSION = ".bin";
