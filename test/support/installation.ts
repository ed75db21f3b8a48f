import { join } from "node:path";
import { afterAll } from "vitest";
import { openCatalog, publishedSites } from "../../pipeline/catalog/catalog.ts";
import { type CrawlOptions, crawl } from "../../pipeline/crawl/crawl.ts";
import { DAY } from "../../pipeline/policy/limits.ts";
import { createReader } from "../../pipeline/read/pool.ts";
import { loadUsableRegistry } from "../../pipeline/registry/registry.ts";
import { buildReport } from "../../pipeline/report/report.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { fastClock } from "./clock.ts";
import { dataFolder, readFiles, writeFiles } from "./data.ts";
import { type Routes, startWeb } from "./web.ts";

// Starting a worker takes longer than most of these crawls, so the tests of a file share one.
const reader = createReader();
afterAll(() => reader[Symbol.asyncDispose]());

/** A data folder and a local web, with the real crawler between them on a clock that does not wait. */
export async function installation(
  routes: Routes,
  files: Record<string, string | Uint8Array> = { "sites/a.example.yaml": "url: http://a.example/" },
  tls?: { key: string; cert: string },
) {
  const clock = fastClock();
  const web = await startWeb(routes, { now: clock.now, tls });
  const dataDir = dataFolder(files);
  const store = openStore(dataDir);
  const records = () => store.ids().flatMap((id) => store.read(id).records);

  /** Each crawl starts with an empty log. */
  function run(options: Partial<CrawlOptions> = {}) {
    web.log.length = 0;
    clock.advance(1);
    return crawl({ registry: loadUsableRegistry(dataDir), network: web.network, clock, reader, ...options });
  }

  return {
    web,
    clock,
    dataDir,
    store,
    records,
    crawl: run,
    crawlAfter(days: number, options?: Partial<CrawlOptions>) {
      clock.advance(days * DAY);
      return run(options);
    },
    write: (more: Record<string, string | Uint8Array>) => writeFiles(dataDir, more),
    /** The addresses of all entries, without http://. */
    indexed: () =>
      records()
        .flatMap(({ url, entry }) => (entry ? [url.replace("http://", "")] : []))
        .sort(),
    entry: (address: string) => records().find(({ url }) => url === `http://${address}`)?.entry,
    /** The page as the built site has it. */
    shown(address: string) {
      const { sites, publish } = openCatalog(loadUsableRegistry(dataDir), clock.now());
      return sites.flatMap((site) => publish(site)?.pages ?? []).find(({ url }) => url === `http://${address}`);
    },
    stored: () => Object.values(readFiles(join(dataDir, "crawl"))).join("\n"),
    report: (id = "a.example") => buildReport(loadUsableRegistry(dataDir)).sites.find((site) => site.id === id),
    published: () => Array.fromAsync(publishedSites(loadUsableRegistry(dataDir), clock.now())),
  };
}
