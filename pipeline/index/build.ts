/** Writes the search index. See docs/index-format.md. */

import { hash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { PublishedSite } from "../catalog/types.ts";
import { countUpTo, startsOf } from "./bytes.ts";
import { DATE_UNIT, encodeDates } from "./dates.ts";
import { DATA_FILE, INDEX_FOLDER, MANIFEST_FILE, WASM_FILE } from "./files.ts";
import { OFFERED_VALUES } from "./labels.ts";
import { encodeManifest, INDEX_FORMAT, type Manifest } from "./manifest.ts";
import { readWasm } from "./pagefind/indexer.ts";
import { DICTIONARY_FILES } from "./word-lists.ts";
import {
  type ExpectedSite,
  expectedSites,
  type IndexedSite,
  type ResultLayout,
  type SiteSource,
  toPortable,
  totalPages,
} from "./write/batch.ts";
import { type DataFolder, gzipSections, openDataFolder } from "./write/data-folder.ts";
import type { TierSizes } from "./write/parts.ts";
import { planRanges } from "./write/segments.ts";
import { startThreads } from "./write/threads.ts";
import { RELATED_FILES } from "./write/word-lists.ts";

// How large the files of an index are. Small files make a search fast, but a host takes only so many.

type IndexLayout = {
  threads: number;
  results: ResultLayout;
  /** The most files for parts and blocks, and for the word lists. */
  termFiles: number;
  wordListFiles: number;
  tiers: TierSizes;
  /** Larger segments take more memory, but each term has to be sorted and merged less often. */
  segmentPostings: number;
  /** How many bytes of segments are merged at a time. */
  rangeBytes: number;
};

/** Below this many pages for each, threads take longer to start than they save. */
const PAGES_PER_THREAD = 5000;
const MAX_THREADS = 4;

/** A figure for 100,000 pages and one for a million, and the same rate of growth for any other number. */
function scaled(pages: number, atHundredThousand: number, atMillion: number): number {
  return Math.ceil(atHundredThousand * (atMillion / atHundredThousand) ** Math.log10(Math.max(pages, 1) / 100_000));
}

/** Where the rest of a site has very many files, the index still gets this share of all that were planned. */
const LEAST_SHARE = 0.45;
/** Of the files for results and terms. A search downloads ten files of results, and about two parts. */
const SHARE = { results: 0.475, terms: 0.525 };
const WORD_LIST_FILES = 560;
/** The word lists, the dictionaries and a few single files. */
const FIXED_FILES = WORD_LIST_FILES + DICTIONARY_FILES.de + DICTIONARY_FILES.en + RELATED_FILES.most + 10;

const LEAST_PAGES_PER_FILE = 8;
/** On average. The manifest has a number for each group, so smaller groups would make every first search slower. */
const FILES_PER_GROUP = 4;

/** `otherFiles` is the number of files that the built site has outside the index. */
function layoutFor(pages: number, otherFiles: number): IndexLayout {
  const allFiles = scaled(pages, 10_000, 30_000);
  const files = Math.max(allFiles - otherFiles - FIXED_FILES, allFiles * LEAST_SHARE);
  const large = Math.max(pages, 100_000);
  return {
    threads: Math.max(1, Math.min(Math.floor(pages / PAGES_PER_THREAD), availableParallelism(), MAX_THREADS)),
    results: {
      pagesPerGroup: Math.ceil(FILES_PER_GROUP * Math.max(LEAST_PAGES_PER_FILE, pages / (files * SHARE.results))),
      filesPerGroup: FILES_PER_GROUP,
    },
    // A small site can still have the words of a dictionary.
    termFiles: Math.max(files * SHARE.terms, 1000),
    wordListFiles: WORD_LIST_FILES,
    tiers: {
      whole: scaled(large, 6000, 20_000),
      head: 2000,
      firstTier: scaled(large, 12_000, 24_000),
      block: 64_000,
    },
    segmentPostings: pages < 300_000 ? 4_000_000 : 16_000_000,
    rangeBytes: 8_000_000,
  };
}

/** What the rough dates may add to every first search. */
const ROUGH_BYTES = 4000;

function writeDates(folder: DataFolder, dates: number[]): Manifest["years"] {
  const known = Uint32Array.from(new Set(dates)).filter(Boolean).sort();
  if (known.length === 0) return undefined;
  const encodings = Object.values(DATE_UNIT).map((unit) => encodeDates(dates, unit));
  const rough = encodings.find((sections) => gzipSections(sections).length <= ROUGH_BYTES) ?? encodings.at(-1);
  folder.write(DATA_FILE.dates, encodings[0] ?? []);
  folder.write(DATA_FILE.roughDates, rough ?? []);
  const yearOf = (date = 0): number => Math.floor(date / DATE_UNIT.year);
  return [yearOf(known[0]), yearOf(known.at(-1))];
}

type IndexOptions = {
  sites: SiteSource | AsyncIterable<PublishedSite>;
  outDir: string;
  synonyms?: string[][];
  /** How many files the built site has outside the index. */
  otherFiles?: number;
  /** In place of what suits the number of pages. */
  layout?: Partial<IndexLayout>;
};

type BuiltIndex = { pages: number; sites: IndexedSite[]; fields: string[] };

/** Cuts the sites into so many batches of about equally many pages. */
function cutBatches(sites: ExpectedSite[], count: number): ExpectedSite[][] {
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
  const batches = await Promise.all(
    cutBatches(expected, layout.threads).map((sites, number) => threads.run("batch", { ...shared, number, sites })),
  );

  const ranges = planRanges(
    batches.flatMap(({ segments }) => segments),
    layout.rangeBytes,
  );
  const tallies = batches.flatMap(({ tallies }) => tallies);
  const [wordLists, ...parts] = await Promise.all([
    threads.run("wordLists", { tallies, synonyms: options.synonyms ?? [], files: layout.wordListFiles, dataDir }),
    ...ranges.map((range) =>
      threads.run("parts", { range, files: layout.termFiles * range.share, tiers, dataDir, scratch }),
    ),
  ]);

  const folder = openDataFolder(dataDir);
  const sites = batches.flatMap(({ sites }) => sites);
  const dates = batches.flatMap(({ dates }) => dates);
  const offered = OFFERED_VALUES.map((name) => [
    name,
    [...new Set(batches.flatMap(({ values }) => [...(values.get(name) ?? [])]))].sort(),
  ]);
  folder.write(DATA_FILE.filterValues, JSON.stringify(Object.fromEntries(offered)));
  const facts = {
    format: INDEX_FORMAT,
    sitePages: sites.map(({ pageCount }) => pageCount),
    siteLinks: countLinkingSites(sites),
    resultFiles: {
      pagesPerGroup: results.pagesPerGroup,
      batches: batches.map(({ dates, filesOfGroups }) => ({ pages: dates.length, filesOfGroups })),
    },
    years: writeDates(folder, dates),
    fields: [...new Set(tallies.map(({ field }) => field))].sort(),
    relatedFiles: wordLists.relatedFiles,
    starts: { terms: parts.flatMap(({ starts }) => starts), ...wordLists.starts },
  };
  // With the folder named after its content, files of two builds can never be mixed up.
  const digests = [folder, wordLists, ...batches, ...parts].flatMap(({ digests }) => digests).sort();
  const version = hash("sha256", JSON.stringify([facts, digests])).slice(0, 12);
  renameSync(dataDir, join(root, version));
  rmSync(scratch, { recursive: true });
  writeFileSync(join(root, MANIFEST_FILE), encodeManifest({ ...facts, version }));
  return { pages: dates.length, sites, fields: facts.fields };
}
