/** Runs Pagefind's indexer, and picks what the search needs from the files that it writes. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { close, createIndex } from "pagefind";
import { PAGEFIND_VERSION } from "../files.ts";
import { type Dictionary, toPagefindWord } from "./look-up.ts";

/** Every file of Pagefind's begins with this, once it is unpacked. */
const SIGNATURE = "pagefind_dcd";

/** Pagefind builds a separate index for each language, so each dictionary gets a language of its own. */
const languageOf = (position: number): string => `p${position}`;

function checked<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join("; ")}`);
  return response;
}

const unpack = (...path: string[]): Uint8Array => gunzipSync(readFileSync(join(...path))).subarray(SIGNATURE.length);

function readDictionaries(folder: string, count: number): Dictionary[] {
  const entry = JSON.parse(readFileSync(join(folder, "pagefind-entry.json"), "utf8"));
  if (entry.version !== PAGEFIND_VERSION) {
    throw new Error(`Findling needs Pagefind ${PAGEFIND_VERSION}, but ${entry.version} is installed.`);
  }
  const chunks = Map.groupBy(readdirSync(join(folder, "index")), (name) => name.split("_")[0]);
  return Array.from({ length: count }, (_, position) => {
    const language = languageOf(position);
    const [chunk, ...more] = chunks.get(language) ?? [];
    if (!chunk || more.length > 0) throw new Error("Pagefind did not write exactly one chunk for a dictionary.");
    return {
      meta: unpack(folder, `pagefind.${entry.languages[language].hash}.pf_meta`),
      chunk: unpack(folder, "index", chunk),
    };
  });
}

/** All calls in a thread share one Pagefind process, which ends with the last of them. */
let running = 0;

async function runIndexer<Result>(
  termLists: string[][],
  scratch: string,
  read: (folder: string) => Result,
): Promise<Result> {
  const outputPath = mkdtempSync(join(scratch, "pagefind-"));
  running++;
  try {
    const { index } = checked(await createIndex());
    if (!index) throw new Error("Pagefind failed to create an index.");
    const added = termLists.map((terms, position) =>
      index.addCustomRecord({
        url: `/${position}`,
        content: terms.map(toPagefindWord).join(" "),
        language: languageOf(position),
      }),
    );
    (await Promise.all(added)).forEach(checked);
    checked(await index.writeFiles({ outputPath }));
    await index.deleteIndex();
    return read(outputPath);
  } finally {
    if (--running === 0) await close();
    rmSync(outputPath, { recursive: true });
  }
}

/** A dictionary for each list of terms. Pagefind holds all of them in memory, and writes below `scratch`. */
export function buildDictionaries(termLists: string[][], scratch: string): Promise<Dictionary[]> {
  return runIndexer(termLists, scratch, (folder) => readDictionaries(folder, termLists.length));
}

/** Pagefind's WebAssembly, in the version without a stemmer. Pagefind hands it out only beside an index. */
export function readWasm(scratch: string): Promise<Uint8Array> {
  return runIndexer([["word"]], scratch, (folder) => unpack(folder, "wasm.unknown.pagefind"));
}
