/** Writes the search index. See docs/index-format.md. */
import { hash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { PublishedSite } from "../catalog/types.ts";
import { openDataFolder } from "./data-folder.ts";
import { INDEX_FOLDER, MANIFEST_FILE, WASM_FILE } from "./files.ts";
import { encodeManifest, INDEX_FORMAT } from "./manifest.ts";
import { readWasm } from "./pagefind/indexer.ts";
import { countUpTo, startsOf } from "./sorted.ts";
import { writeDates } from "./write/dates.ts";
import { type IndexLayout, layoutFor } from "./write/layout.ts";
import { planRanges } from "./write/merge.ts";
import type { IndexedSite } from "./write/series.ts";
import { type ExpectedSite, expectedSites, type SiteSource, toPortable, totalPages } from "./write/source.ts";
import { startThreads } from "./write/threads.ts";

export type IndexOptions = {
  sites: SiteSource | AsyncIterable<PublishedSite>;
  outDir: string;
  synonyms?: string[][];
  /** How many files the built site has outside the index. */
  otherFiles?: number;
  /** In place of what suits the number of pages. */
  layout?: Partial<IndexLayout>;
};

type BuiltIndex = { pages: number; sites: IndexedSite[]; fields: string[] };

/** Cuts the sites into so many series of about equally many pages. */
function cutSeries(sites: ExpectedSite[], count: number): ExpectedSite[][] {
  const firstPages = startsOf(sites.map(({ pageCount }) => pageCount));
  const edge = (at: number): number => at && countUpTo(firstPages, ((firstPages.at(-1) ?? 0) * at) / count) - 1;
  return Array.from({ length: count }, (_, at) => sites.slice(edge(at), edge(at + 1)));
}

function countLinkingSites(sites: IndexedSite[]): number[] {
  const counts = new Map<string, number>();
  for (const { id, linksTo } of sites) {
    for (const target of new Set(linksTo)) if (target !== id) counts.set(target, (counts.get(target) ?? 0) + 1);
  }
  return sites.map(({ id }) => counts.get(id) ?? 0);
}

/** Replaces `outDir/pagefind/`. */
export async function buildIndex(options: IndexOptions): Promise<BuiltIndex> {
  const root = join(options.outDir, INDEX_FOLDER);
  const [dataDir, scratch] = [join(root, "draft"), join(root, "scratch")];
  rmSync(root, { recursive: true, force: true });
  for (const folder of [dataDir, scratch]) mkdirSync(folder, { recursive: true });

  const source = Symbol.asyncIterator in options.sites ? await Array.fromAsync(options.sites) : options.sites;
  const expected = expectedSites(source);
  const layout = { ...layoutFor(totalPages(expected), options.otherFiles ?? 0), ...options.layout };
  const { results, segmentPostings, tiers } = layout;
  await using threads = await startThreads(layout.threads);

  writeFileSync(join(root, WASM_FILE), gzipSync(await readWasm(scratch), { level: 9 }));
  const shared = {
    source: layout.threads > 1 ? toPortable(source) : source,
    results,
    segmentPostings,
    dataDir,
    scratch,
  };
  const series = await Promise.all(
    cutSeries(expected, layout.threads).map((sites, number) => threads.run("series", { ...shared, number, sites })),
  );

  const ranges = planRanges(
    series.flatMap(({ segments }) => segments),
    layout.rangeBytes,
  );
  const tallies = series.flatMap(({ tallies }) => tallies);
  const [wordLists, ...parts] = await Promise.all([
    threads.run("wordLists", { tallies, files: layout.wordListFiles, dataDir }),
    ...ranges.map((range) =>
      threads.run("parts", { range, files: layout.termFiles * range.share, tiers, dataDir, scratch }),
    ),
  ]);

  const folder = openDataFolder(dataDir);
  const sites = series.flatMap(({ sites }) => sites);
  const dates = series.flatMap(({ dates }) => dates);
  const facts = {
    format: INDEX_FORMAT,
    sitePages: sites.map(({ pageCount }) => pageCount),
    siteLinks: countLinkingSites(sites),
    resultFiles: {
      pagesPerGroup: results.pagesPerGroup,
      series: series.map(({ dates, filesOfGroups }) => ({ pages: dates.length, filesOfGroups })),
    },
    years: writeDates(folder, dates),
    fields: [...new Set(tallies.map(({ field }) => field))].sort(),
    analysis: { synonyms: options.synonyms ?? [] },
    starts: { terms: parts.flatMap(({ starts }) => starts), ...wordLists.starts },
  };
  // With the folder named after its content, files of two builds can never be mixed up.
  const digests = [folder, wordLists, ...series, ...parts].flatMap(({ digests }) => digests).sort();
  const version = hash("sha256", JSON.stringify([facts, digests])).slice(0, 12);
  renameSync(dataDir, join(root, version));
  rmSync(scratch, { recursive: true });
  writeFileSync(join(root, MANIFEST_FILE), encodeManifest({ ...facts, version }));
  return { pages: dates.length, sites, fields: facts.fields };
}
