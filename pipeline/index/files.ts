/** The names of all files of an index. See docs/index-format.md. */
import { hashText } from "../policy/fnv.ts";

/** The release whose files and WebAssembly the folder pagefind/ relies on. */
export const PAGEFIND_VERSION = "1.6.0";

export const INDEX_FOLDER = "pagefind";
export const MANIFEST_FILE = "manifest.json";
export const WASM_FILE = `pagefind-${PAGEFIND_VERSION}.bin`;

/** The script with the stemmers of these languages, from the site's root. It is code, and so no part of the index. */
export const stemmerScript = (languages: string[]): string => `stemmers/${languages.join("-")}.js`;

/** Some 14 letters and digits that stand for a text. With one hash of 32 bits, two names in an index could be the same. */
export const shortName = (text: string): string => hashText(text).toString(36) + hashText(`/${text}`).toString(36);

/** The files in the folder of an index's version. Hosts pass files of the type .bin on unchanged. */
export const DATA_FILE = {
  /** A part is named after its start key, so that threads can write parts without knowing how many come before. */
  part: (start: string) => `terms/${shortName(start)}.bin`,
  block: (start: string, number: number) => `blocks/${shortName(start)}-${number}.bin`,
  pages: (batch: number, group: number, file: number) => `pages/${batch}-${group}-${file}.bin`,
  dates: "dates.bin",
  roughDates: "rough-dates.bin",
  wordList: (list: string, number: number) => `${list}/${number}.bin`,
  commonWords: "common.bin",
  related: (number: number) => `related/${number}.bin`,
  filterValues: "filter-values.bin",
  dictionary: (language: string, number: number) => `dictionary/${language}${number}.bin`,
};
