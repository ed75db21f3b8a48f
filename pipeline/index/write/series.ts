/** The first step of a build: analyses a series of sites, and writes their segments and their files of results. */
import { join } from "node:path";
import type { PublishedPage, PublishedSite } from "../../catalog/types.ts";
import { openDataFolder } from "../data-folder.ts";
import { toDateNumber } from "../dates.ts";
import { forEachPageValue, forEachSiteValue, labelOf, type ValueName } from "../labels.ts";
import { createAnalyser } from "../page-terms.ts";
import { toStoredPage } from "../stored-pages.ts";
import type { FieldTally } from "../vocabulary.ts";
import { createResultWriter, type ResultLayout } from "./result-files.ts";
import { createSegmentWriter, type Segment } from "./segment.ts";
import { type ExpectedSite, type PortableSource, readSites, totalPages } from "./source.ts";
import { withinWordBudget } from "./word-budget.ts";

export type SeriesTask = {
  source: PortableSource;
  /** The number of the series, and its sites. */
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

export type WrittenSeries = {
  sites: IndexedSite[];
  dates: number[];
  filesOfGroups: number[];
  segments: Segment[];
  tallies: FieldTally[];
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

export async function writeSeries(task: SeriesTask): Promise<WrittenSeries> {
  const folder = openDataFolder(task.dataDir);
  const written: Omit<WrittenSeries, "filesOfGroups"> = {
    sites: [],
    dates: [],
    segments: [],
    tallies: [],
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

  async function addSite(site: PublishedSite): Promise<void> {
    const analyse = await analyser.forSite(site);
    const siteLabels: number[] = [];
    forEachSiteValue(site, (name, value) => siteLabels.push(numbers.ofValue(name, value)));
    for (const page of inOrder(site.pages)) {
      analyse(page, segment.add);
      for (const label of siteLabels) segment.add(label, 0);
      forEachPageValue(page, (name, value) => segment.add(numbers.ofValue(name, value), 0));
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
