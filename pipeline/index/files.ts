/** The files whose names are known before the index is built. The search page imports this and nothing more. */
import { PAGEFIND_VERSION } from "./pagefind/release.ts";

export const INDEX_FOLDER = "pagefind";
export const MANIFEST_FILE = "manifest.json";
export const WASM_FILE = `pagefind-${PAGEFIND_VERSION}.bin`;

/** The script with the stemmers of these languages, from the site's root. It is code, and so no part of the index. */
export const stemmerScript = (languages: string[]): string => `stemmers/${languages.join("-")}.js`;

/** A type that every host passes on unchanged. */
export const DATA_EXTENSION = ".bin";
