import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { close, createIndex } from "pagefind";
import { buildIndex } from "../../pipeline/index/build.ts";
import { openBuiltSite } from "../../pipeline/publish/open.ts";
import { shippedSynonyms } from "../../pipeline/registry/synonyms.ts";
import type { Search } from "../../pipeline/search/types.ts";
import type { BenchQuery, BenchSite } from "./pages.ts";

/** Gives the addresses of the first ten results. */
export type Engine = (task: BenchQuery) => Promise<string[]>;

export async function openFindling(sites: BenchSite[], outDir: string): Promise<Search> {
  await buildIndex({ sites: ReadableStream.from(sites), outDir, synonyms: shippedSynonyms() });
  return openBuiltSite(outDir);
}

export async function findling(sites: BenchSite[], outDir: string): Promise<Engine> {
  const search = await openFindling(sites, outDir);
  return async ({ query }) => (await search({ query })).results.map(({ url }) => url);
}

type Stock = { search(query: string): Promise<{ results: { data(): Promise<{ url: string }> }[] }> };

/** Pagefind with its default settings on the same text. It searches one language, so it is told that of each query. */
export async function stockPagefind(sites: BenchSite[], outDir: string): Promise<Engine> {
  // Its search API reads the index with fetch, which in Node knows no files.
  globalThis.fetch = async (address) => new Response(await readFile(new URL(String(address))));
  const pages = sites.flatMap((site) => site.pages);
  const byLanguage = new Map<string, Stock>();
  for (const [language, ofLanguage] of Map.groupBy(pages, (page) => page.language)) {
    const { index, errors } = await createIndex();
    if (!index) throw new Error(errors.join("; "));
    for (const { url, title, text } of ofLanguage) {
      await index.addCustomRecord({ url, language, content: `${title}. ${text}`, meta: { title } });
    }
    const outputPath = join(outDir, language);
    await index.writeFiles({ outputPath });
    byLanguage.set(language, await import(pathToFileURL(join(outputPath, "pagefind.js")).href));
  }
  await close();
  return async ({ query, language }) => {
    const results = (await byLanguage.get(language)?.search(query))?.results.slice(0, 10) ?? [];
    return Promise.all(results.map(async (result) => (await result.data()).url));
  };
}
