import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { PublishedSite } from "../catalog/types.ts";
import { writeEngine } from "./bundle.ts";
import { type Corpus, readCorpus } from "./corpus.ts";
import { createDataFolder, type DataFolder } from "./data-folder.ts";
import { ENGINE_FILE, INDEX_FOLDER, WASM_FILE } from "./files.ts";
import { encodePart, type Manifest, type SiteFacts } from "./format.ts";
import { indexRecords } from "./indexer.ts";
import { toRecords } from "./records.ts";
import { toVocabulary } from "./vocabulary.ts";
import { writeWordLists } from "./word-lists.ts";

/** Ten results download up to ten of these files, so they are small; they grow where there would be too many. */
const RESULT_FILES = { minPages: 8, files: 4000 };

async function writePages(folder: DataFolder, { stored, dates, sites }: Corpus): Promise<number> {
  const pagesPerFile = Math.max(RESULT_FILES.minPages, Math.ceil(stored.length / RESULT_FILES.files));
  for (let first = 0; first < stored.length; first += pagesPerFile) {
    await folder.writeAll([
      [`pages/${first / pagesPerFile}`, `[${stored.slice(first, first + pagesPerFile).join(",")}]`],
    ]);
  }
  const facts = sites.map(({ id, url, tags, languages }): SiteFacts => ({ id, url, tags, languages }));
  folder.write("sites", JSON.stringify(facts));
  folder.write("dates", JSON.stringify(dates));
  return pagesPerFile;
}

function countLinkingSites({ sites }: Corpus): number[] {
  const counts = new Map<string, number>();
  for (const { id, linksTo } of sites) {
    for (const target of new Set(linksTo)) if (target !== id) counts.set(target, (counts.get(target) ?? 0) + 1);
  }
  return sites.map(({ id }) => counts.get(id) ?? 0);
}

/** Writes the search index and the engine that reads it into `outDir/pagefind/`. */
export async function buildIndex(options: {
  sites: AsyncIterable<PublishedSite>;
  outDir: string;
}): Promise<{ pages: number }> {
  const corpus = await readCorpus(options.sites);
  const root = join(options.outDir, INDEX_FOLDER);
  await rm(root, { recursive: true, force: true });
  const folder = createDataFolder(root);

  const records = toRecords(corpus, toVocabulary(corpus));
  let parts = 0;
  const indexing = indexRecords(records, (part) => folder.write(`terms/${parts++}`, Buffer.concat(encodePart(part))));
  // Pagefind works in a process of its own, and the other files are written while it does.
  const writing = Promise.all([writePages(folder, corpus), writeWordLists(folder, corpus)]);
  await Promise.allSettled([indexing, writing]);
  const [runtime, [pagesPerFile, listStarts]] = [await indexing, await writing];

  const manifest: Manifest = {
    sitePages: corpus.sites.map(({ pages }) => pages),
    siteLinks: countLinkingSites(corpus),
    fields: [...new Set(corpus.words.map(({ field }) => field))],
    pagesPerFile,
    starts: { terms: records.map(({ start }) => start), ...listStarts },
    version: folder.seal(),
  };
  await writeEngine(join(root, ENGINE_FILE), manifest, runtime.script);
  await writeFile(join(root, WASM_FILE), runtime.wasm);
  return { pages: corpus.pages.length };
}
