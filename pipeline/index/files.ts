/** The files whose names are known before the index is built. The search page imports this and nothing more. */

/** The release whose file names and formats the index relies on. */
export const PAGEFIND_VERSION = "1.6.0";

export const INDEX_FOLDER = "pagefind";
export const ENGINE_FILE = "engine.js";
export const WASM_FILE = `pagefind-${PAGEFIND_VERSION}.bin`;

/** A download that takes longer counts as failed, so that the next query can try again. */
export const TIMEOUT_MS = 30_000;

/** A type that every host passes on unchanged. */
export const DATA_EXTENSION = ".bin";
