/** The first step of a build: analyses a batch of sites, and writes their segments and their files of results. */

import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { openCatalog } from "../../catalog/catalog.ts";
import type { PublishedPage, PublishedSite } from "../../catalog/types.ts";
import { decodeRegistry, encodeRegistry } from "../../registry/portable.ts";
import type { Registry } from "../../registry/registry.ts";
import { openStore } from "../../store/store.ts";
import { toDateNumber } from "../dates.ts";
import { DATA_FILE } from "../files.ts";
import { forEachPageValue, forEachSiteValue, labelOf, OFFERED_VALUES, type ValueName } from "../labels.ts";
import { pagesPerFile, type StoredPage, toStoredPage } from "../stored-pages.ts";
import { type DataFolder, openDataFolder } from "./data-folder.ts";
import { createAnalyser } from "./page-terms.ts";
import { createSegmentWriter, type Segment } from "./segments.ts";
import type { FieldTally } from "./vocabulary.ts";
import { withinWordBudget } from "./word-budget.ts";

// Writes what results show. A search downloads ten of these files, and pages with much text are found most often. So a
// group of pages is cut into more files the more bytes it takes.

/** A batch may have `filesPerGroup` files for each group that its pages are expected to fill. */
export type ResultLayout = { pagesPerGroup: number; filesPerGroup: number };

type ResultWriter = {
  add(page: StoredPage): void;
  /** Writes the last group, and gives each group's number of files. */
  end(): number[];
};

export function createResultWriter(
  folder: DataFolder,
  batch: { number: number; expectedPages: number },
  { pagesPerGroup, filesPerGroup }: ResultLayout,
): ResultWriter {
  const groups = Math.ceil(batch.expectedPages / pagesPerGroup);
  const fileCounts: number[] = [];
  const unwritten: string[] = [];
  let [filesLeft, allBytes] = [groups * filesPerGroup, 0];

  /** The group's share of the files that are left, supposing that further groups are of the mean size so far. */
  function filesFor(pages: string[]): number {
    const bytes = (deflateRawSync(pages.join(), { level: 1 }).length * pagesPerGroup) / pages.length;
    allBytes += bytes;
    const furtherBytes = (Math.max(groups - fileCounts.length - 1, 0) * allBytes) / (fileCounts.length + 1);
    return Math.min(Math.max(Math.round((filesLeft * bytes) / (bytes + furtherBytes)), 1), pagesPerGroup);
  }

  function writeGroup(): void {
    const files = filesFor(unwritten);
    for (let file = 0; unwritten.length > 0; file++) {
      const pages = unwritten.splice(0, pagesPerFile(pagesPerGroup, files));
      folder.write(DATA_FILE.pages(batch.number, fileCounts.length, file), `[${pages.join()}]`);
    }
    fileCounts.push(files);
    filesLeft -= files;
  }

  return {
    add(page) {
      if (unwritten.push(JSON.stringify(page)) === pagesPerGroup) writeGroup();
    },
    end() {
      if (unwritten.length > 0) writeGroup();
      return fileCounts;
    },
  };
}

// Where a build gets its sites from.

export type SiteSource = PublishedSite[] | Registry;

/** A site before it is read. It may turn out to have fewer pages, or not to be published at all. */
export type ExpectedSite = { id: string; pageCount: number };

export const totalPages = (sites: ExpectedSite[]): number => sites.reduce((sum, { pageCount }) => sum + pageCount, 0);

/** A source that can be sent to another thread. A registry goes as bytes. */
type PortableSource = SiteSource | Uint8Array;

export const toPortable = (source: SiteSource): PortableSource =>
  Array.isArray(source) ? source : encodeRegistry(source);

export function expectedSites(source: SiteSource): ExpectedSite[] {
  if (Array.isArray(source)) return source.map(({ id, pages }) => ({ id, pageCount: pages.length }));
  const store = openStore(source.dataDir);
  return openCatalog(source).sites.map(({ id }) => ({ id, pageCount: store.summary(id).indexed }));
}

/** Reads these sites, one at a time. */
function* readSites(source: PortableSource, ids: Set<string>): Generator<PublishedSite> {
  if (Array.isArray(source)) return yield* source.filter(({ id }) => ids.has(id));
  const catalog = openCatalog(source instanceof Uint8Array ? decodeRegistry(source) : source);
  for (const site of catalog.sites) {
    const published = ids.has(site.id) && catalog.publish(site);
    if (published) yield published;
  }
}

type BatchTask = {
  source: PortableSource;
  /** The number of the batch, and its sites. */
  number: number;
  sites: ExpectedSite[];
  results: ResultLayout;
  segmentPostings: number;
  dataDir: string;
  scratch: string;
};

export type IndexedSite = Pick<PublishedSite, "id" | "logo" | "header" | "linksTo"> & {
  pageCount: number;
  /** It has more different words than a site may have, and some were left out. */
  overBudget: boolean;
};

type WrittenBatch = {
  sites: IndexedSite[];
  dates: number[];
  filesOfGroups: number[];
  segments: Segment[];
  tallies: FieldTally[];
  values: Map<ValueName, Set<string>>;
  digests: string[];
};

/** An analyser remembers every word that it has met, so past this many terms a new one takes over. */
const MAX_TERMS = 1_100_000;

/** The start page leads. Then come dated pages from the newest, and the others by language and address. */
function inOrder(pages: PublishedPage[]): PublishedPage[] {
  const text = ({ language, url }: PublishedPage): string => `${language} ${url}`;
  return pages
    .map((page) => ({
      page,
      date: page.isStartPage ? Number.MAX_SAFE_INTEGER : toDateNumber(page.date),
      text: text(page),
    }))
    .sort((a, b) => b.date - a.date || (a.text < b.text ? -1 : 1))
    .map(({ page }) => page);
}

function createTermNumbers() {
  const terms: string[] = [];
  const [ofTerms, ofValues] = [new Map<string, number>(), new Map<string, number>()];
  function ofTerm(term: string): number {
    const number = ofTerms.get(term) ?? terms.length;
    if (number === terms.length) ofTerms.set(term, terms.push(term) - 1);
    return number;
  }
  function ofValue(name: ValueName, value: string): number {
    const key = `${name} ${value}`;
    const number = ofValues.get(key) ?? ofTerm(labelOf(name, value));
    ofValues.set(key, number);
    return number;
  }
  return { terms, ofTerm, ofValue };
}

export async function writeBatch(task: BatchTask): Promise<WrittenBatch> {
  const folder = openDataFolder(task.dataDir);
  const written: Omit<WrittenBatch, "filesOfGroups"> = {
    sites: [],
    dates: [],
    segments: [],
    tallies: [],
    values: new Map(OFFERED_VALUES.map((name) => [name, new Set()])),
    digests: folder.digests,
  };
  const segment = createSegmentWriter(task.segmentPostings);
  let numbers = createTermNumbers();
  let analyser = createAnalyser(numbers.ofTerm);
  const results = createResultWriter(
    folder,
    { number: task.number, expectedPages: totalPages(task.sites) },
    task.results,
  );

  function flushSegment(): void {
    const file = join(task.scratch, `segment-${task.number}-${written.segments.length}`);
    written.segments.push(segment.flush(file, numbers.terms, numbers.ofTerm));
  }

  function labelNumber(name: ValueName, value: string): number {
    written.values.get(name)?.add(value);
    return numbers.ofValue(name, value);
  }

  async function addSite(site: PublishedSite): Promise<void> {
    const analyse = await analyser.forSite(site);
    const siteLabels: number[] = [];
    forEachSiteValue(site, (name, value) => siteLabels.push(labelNumber(name, value)));
    for (const page of inOrder(site.pages)) {
      analyse(page, segment.add);
      for (const label of siteLabels) segment.add(label, 0);
      forEachPageValue(page, (name, value) => segment.add(labelNumber(name, value), 0));
      segment.endPage();
      if (segment.isFull()) flushSegment();
      written.dates.push(toDateNumber(page.date));
      results.add(toStoredPage(page, site));
    }
  }

  for (const site of readSites(task.source, new Set(task.sites.map(({ id }) => id)))) {
    if (numbers.terms.length > MAX_TERMS) {
      flushSegment();
      written.tallies.push(...analyser.tally());
      numbers = createTermNumbers();
      analyser = createAnalyser(numbers.ofTerm);
    }
    const pages = withinWordBudget(site.pages);
    await addSite({ ...site, pages });
    const { id, logo, header, linksTo } = site;
    written.sites.push({ id, logo, header, linksTo, pageCount: pages.length, overBudget: pages !== site.pages });
  }
  flushSegment();
  written.tallies.push(...analyser.tally());
  return { ...written, filesOfGroups: results.end() };
}
