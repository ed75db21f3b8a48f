import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { close, createIndex } from "pagefind";
import { PAGEFIND_VERSION } from "./files.ts";
import type { Part } from "./format.ts";
import type { TermRecord } from "./records.ts";

/** Runs Pagefind's indexer, and is the only module that knows the files it writes. */

/** Pagefind's search API and the WebAssembly behind it, compressed as Pagefind ships it. */
export type Runtime = { script: string; wasm: Uint8Array };

/** Pagefind holds a whole index in memory, so it gets this many words at a time. */
const BATCH_SIZE = 150_000;

function checked<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join("; ")}`);
  return response;
}

/** Pagefind builds a separate index for each language, so each record gets a language of its own. */
const languageOf = (position: number): string => `p${position}`;

async function writeBundle(contents: string[], outputPath: string): Promise<void> {
  const { index } = checked(await createIndex());
  if (!index) throw new Error("Pagefind failed to create an index.");
  const added = contents.map((content, at) =>
    index.addCustomRecord({ url: `/${at}`, content, language: languageOf(at) }),
  );
  (await Promise.all(added)).forEach(checked);
  checked(await index.writeFiles({ outputPath }));
  await index.deleteIndex();
}

function readParts(folder: string, records: TermRecord[]): Part[] {
  const unpack = (...path: string[]): Uint8Array => gunzipSync(readFileSync(join(folder, ...path)));
  const entry = JSON.parse(readFileSync(join(folder, "pagefind-entry.json"), "utf8"));
  if (entry.version !== PAGEFIND_VERSION) {
    throw new Error(`Findling needs Pagefind ${PAGEFIND_VERSION}, but ${entry.version} is installed.`);
  }
  const chunks = Map.groupBy(readdirSync(join(folder, "index")), (name) => name.split("_")[0]);
  return records.map(({ locations }, at) => {
    const [chunk, ...more] = chunks.get(languageOf(at)) ?? [];
    if (!chunk || more.length > 0) throw new Error("Pagefind did not write exactly one chunk for a part of the index.");
    const meta = unpack(`pagefind.${entry.languages[languageOf(at)].hash}.pf_meta`);
    return { meta, chunk: unpack("index", chunk), locations };
  });
}

function readRuntime(folder: string): Runtime {
  const read = (name: string): Buffer => readFileSync(join(folder, name));
  return { script: read("pagefind.js").toString(), wasm: read("wasm.unknown.pagefind") };
}

function inBatches(records: TermRecord[]): TermRecord[][] {
  let words = 0;
  const batchOf = (record: TermRecord): number => {
    words += record.locations.pages.length;
    return Math.floor(words / BATCH_SIZE);
  };
  return [...Map.groupBy(records, batchOf).values()];
}

let builds = 0;

/** Hands each record's index to `onPart`, in order. Pagefind works on one batch while the one before is read. */
export async function indexRecords(records: TermRecord[], onPart: (part: Part) => void): Promise<Runtime> {
  const scratch = mkdtempSync(join(tmpdir(), "findling-index-"));
  const folderOf = (batch: number): string => join(scratch, `${batch}`);
  const batches = inBatches(records);
  // Pagefind writes its runtime only beside an index, so the last bundle holds one word.
  const start = (batch: number): Promise<void> =>
    writeBundle(batches[batch]?.map((record) => record.content()) ?? ["runtime"], folderOf(batch));
  builds++;
  const removals: Promise<void>[] = [];
  let running = start(0);
  try {
    for (const [batch, ofBatch] of batches.entries()) {
      await running;
      running = start(batch + 1);
      readParts(folderOf(batch), ofBatch).forEach(onPart);
      removals.push(rm(folderOf(batch), { recursive: true }));
    }
    await running;
    return readRuntime(folderOf(batches.length));
  } finally {
    await Promise.allSettled([running, ...removals]);
    // All builds of a process share one Pagefind service.
    if (--builds === 0) await close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
