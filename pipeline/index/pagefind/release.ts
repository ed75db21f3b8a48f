/** The release whose files and WebAssembly this folder relies on. */
export const PAGEFIND_VERSION = "1.6.0";
