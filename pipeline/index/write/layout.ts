/** How large the files of an index are. Small files make a search fast, but a host takes only so many. */
import { availableParallelism } from "node:os";
import { DICTIONARY_FILES } from "../word-lists.ts";
import { RELATED_FILES } from "./related-words.ts";
import type { ResultLayout } from "./result-files.ts";
import type { TierSizes } from "./tiers.ts";

export type IndexLayout = {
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
export function layoutFor(pages: number, otherFiles: number): IndexLayout {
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
