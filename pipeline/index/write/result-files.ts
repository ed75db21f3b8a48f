/**
 * Writes what results show. A search downloads ten of these files, and pages with much text are found most often. So a
 * group of pages is cut into more files the more bytes it takes.
 */
import { deflateRawSync } from "node:zlib";
import { DATA_FILE } from "../files.ts";
import { pagesPerFile, type StoredPage } from "../stored-pages.ts";
import type { DataFolder } from "./data-folder.ts";

/** A batch may have `filesPerGroup` files for each group that its pages are expected to fill. */
export type ResultLayout = { pagesPerGroup: number; filesPerGroup: number };

export type ResultWriter = {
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
